#pragma once

// For code that gives a mesh new vertices, corner by corner.

#include <osgserial/meaning/primitives.h>

#include <cstdint>
#include <span>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Whether every corner of these runs is a vertex that exists.
bool staysWithin(const std::vector<PrimitiveRun>& runs, const VertexPositions& positions);

/// The corner at a position in a run. `firstPrimitive` counts the primitives of the geometry's earlier runs.
Corner cornerOf(const PrimitiveRun& run, std::uint64_t position, std::size_t firstPrimitive, std::size_t set);

/// A new array of the elements at these positions. Those of `elements` lie `stride` bytes apart.
Ref<Array> gatherElements(const ArrayView& elements, std::size_t stride, std::span<const std::uint32_t> positions);

}  // namespace osgserial
#pragma GCC visibility pop
