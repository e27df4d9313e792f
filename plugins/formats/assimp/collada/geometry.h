#pragma once

#include "collada/document.h"
#include "imported_mesh.h"
#include "model_assembler.h"

namespace osgserial::assimp::collada {

/// Such as a `<triangles>`.
struct Primitive {
    std::string_view material;
    std::vector<unsigned> sets = {};  ///< The numbers of its texture coordinates.
    Corners corners = {};
};

struct Geometry {
    std::vector<Vec3d> places;  ///< Of the control points.
    std::vector<Primitive> primitives = {};
};

/// One without faces and lines is a cloud of points. Throws Error.
Geometry readGeometry(const Document& document, Element geometry, ModelAssembler& assembler, Losses& losses);

/// The inputs of an element share a list of indices, which has this many for each corner.
std::size_t strideOf(Element element);
inline std::size_t offsetOf(Element input) { return input.attribute("offset").as_uint(); }

}  // namespace osgserial::assimp::collada
