#pragma once

// Which element of an array does a corner use?

#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/geometry.h>

#include <cstdint>
#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A corner of a primitive, with all that can choose an element for it.
struct Corner {
    std::size_t vertex = 0;
    std::size_t primitive = 0;  ///< Counted through the whole geometry, as PrimitiveRun::primitiveCount() does.
    std::size_t set = 0;        ///< A position in `primitiveSets`.
};

/// An array as a geometry uses it. It is valid while both are unchanged.
struct VertexAttribute {
    /// Positions are attribute 0 if there is no vertex array.
    VertexAttribute(const Geometry& geometry, Geometry::Attribute which, std::uint32_t number = 0);

    /// OpenSceneGraph draws as if an array were not there if it is empty, or its binding is off or undefined.
    bool isUsed() const {
        return elements.size > 0 && binding >= Array::Binding::Overall && binding <= Array::Binding::PerVertex;
    }
    bool varies() const { return isUsed() && binding != Array::Binding::Overall; }
    /// The values that the binding can choose from.
    std::size_t size() const { return indices ? indices->size : elements.size; }

    /// A position in `elements`. Empty if the array is too short, or an index is out of range.
    std::optional<std::size_t> findElement(const Corner& corner) const;
    /// The same for one that is used, made to fit: past the end of a list its last holds, and a bad index is 0.
    std::size_t elementFor(const Corner& corner) const;

    /// Scaled if it is normalized. What an element lacks is as in (0, 0, 0, 1).
    double component(std::size_t element, std::size_t position) const;
    Vec4f value(std::size_t element) const;

    Geometry::Attribute meaning;
    std::uint32_t unit;
    const Array* array;
    ArrayView elements;  ///< Empty for null, and for an array of an unknown class.
    Array::Binding binding = Array::Binding::Off;
    std::optional<ArrayView> indices;  ///< Old-style. The binding then chooses among these.
    bool isNormalized = false;         ///< Integers are scaled to 0..1, or to -1..1 if signed.
};

/// The positions or normals of a MorphGeometry before its targets apply. Of any other geometry, its own.
VertexAttribute unmorphed(const Geometry& geometry, Geometry::Attribute meaning);

/// One for each array of the geometry, used or not. The positions come first.
std::vector<VertexAttribute> attributesOf(const Geometry& geometry);

/// Where the vertices of a geometry are.
class VertexPositions {
public:
    explicit VertexPositions(const Geometry& geometry) : attribute_(geometry, Geometry::Attribute::Vertex) {}

    /// Null if the geometry has none.
    const Array* array() const { return attribute_.array; }
    std::size_t size() const { return attribute_.size(); }
    /// Empty if there is no such vertex.
    std::optional<Vec3d> find(std::int64_t vertex) const;

private:
    VertexAttribute attribute_;
};

}  // namespace osgserial
#pragma GCC visibility pop
