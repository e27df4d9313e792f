#pragma once

// What the properties of an element mean, by the names that programs give them. Each function takes the properties
// that it uses out of the element.

#include <osgserial/meaning/array_view.h>

#include "elements.h"

namespace osgserial::ply {

/// The values of one property.
struct Column {
    Ref<Array> array;
    ArrayView view;
    NumberType declaredType = NumberType::Float;
};

/// The columns of these names, or none unless all are there.
std::vector<Column> takeColumns(Element& element, std::span<const std::string_view> names);

/// Returns the origin that they count from. One that is not finite becomes NaN.
Vec3d takePositions(Element& vertices, bool isText, exchange::ModelMesh& mesh, Losses& losses);

/// Each leaves the mesh as it is if the element has none.
void takeNormals(Element& element, bool isCloud, exchange::ModelMesh& mesh);
void takeColors(Element& element, exchange::ModelMesh& mesh);
void takeTexCoords(Element& element, exchange::ModelMesh& mesh);

/// All that are left.
void takeCustomAttributes(Element& element, const std::string& prefix, exchange::ModelMesh& mesh);

}  // namespace osgserial::ply
