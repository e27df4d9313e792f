#pragma once

#include <osgserial/core/image.h>

#include <cstdint>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Says which vertices of a Geometry make up which primitives.
struct PrimitiveSet : BufferData {
    enum class Mode {
        Points = 0,
        Lines = 1,
        LineLoop = 2,
        LineStrip = 3,
        Triangles = 4,
        TriangleStrip = 5,
        TriangleFan = 6,
        Quads = 7,
        QuadStrip = 8,
        Polygon = 9,
        LinesAdjacency = 10,
        LineStripAdjacency = 11,
        TrianglesAdjacency = 12,
        TriangleStripAdjacency = 13,
        Patches = 14,
    };

    std::int32_t numInstances = 0;  ///< 0 draws once, without instancing.
    Mode mode = Mode::Points;
};

/// One run of consecutive vertices.
struct DrawArrays : PrimitiveSet {
    std::int32_t first = 0;
    std::int32_t count = 0;
};

/// Runs of consecutive vertices, each starting where the last one ends.
struct DrawArrayLengths : PrimitiveSet {
    std::int32_t first = 0;
    std::vector<std::int32_t> lengths;
};

/// Runs of consecutive vertices, each with its own start.
struct MultiDrawArrays : PrimitiveSet {
    std::vector<std::int32_t> firsts;
    std::vector<std::int32_t> counts;
};

template <class Index>
struct DrawElements : PrimitiveSet {
    DrawElements() = default;
    DrawElements(Mode primitives, std::vector<Index> vertices) : indices(std::move(vertices)) { mode = primitives; }

    std::vector<Index> indices;
};

using DrawElementsUByte = DrawElements<std::uint8_t>;
using DrawElementsUShort = DrawElements<std::uint16_t>;
using DrawElementsUInt = DrawElements<std::uint32_t>;

}  // namespace osgserial
#pragma GCC visibility pop
