#pragma once

// What a Geometry draws, in one form for all kinds of array and primitive set.

#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/scene/geometry.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The vertices of one draw call. The numbers are the file's claims: a vertex may lie outside the geometry's arrays.
struct PrimitiveRun {
    PrimitiveSet::Mode mode = PrimitiveSet::Mode::Points;
    std::int64_t firstVertex = 0;  ///< With indices, it is added to each.
    std::uint64_t count = 0;
    std::optional<ArrayView> indices = {};  ///< `count` of them. Empty: the vertices are consecutive.
    std::uint64_t instances = 1;

    /// `position` must be less than `count`.
    std::int64_t vertex(std::uint64_t position) const {
        return firstVertex +
               (indices ? static_cast<std::int64_t>(indices->number(position)) : static_cast<std::int64_t>(position));
    }

    /// Of one instance. Quads and polygons count as the triangles that cover them, and patches not at all.
    std::uint64_t triangleCount() const;
    std::uint64_t lineCount() const;
    std::uint64_t pointCount() const { return mode == PrimitiveSet::Mode::Points ? count : 0; }

    /// As a binding per primitive counts them: a quad is one, and so is a whole strip, loop or polygon.
    std::uint64_t primitiveCount() const;

    /// The vertices of a triangle, wound as OpenGL winds them. `number` must be less than triangleCount().
    std::array<std::int64_t, 3> triangle(std::uint64_t number) const;
};

/// 0 for the modes in which a whole run is one primitive.
std::uint64_t cornersPerPrimitive(PrimitiveSet::Mode mode);

/// The runs are valid while their primitive sets are unchanged.
std::vector<PrimitiveRun> runsOf(const PrimitiveSet& set);
std::vector<PrimitiveRun> runsOf(const Geometry& geometry);

/// The geometry that holds the arrays and primitive sets: itself, or for a skinned mesh without them its bind pose.
const Geometry& meshOf(const Geometry& geometry);

}  // namespace osgserial
#pragma GCC visibility pop
