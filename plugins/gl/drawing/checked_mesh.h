#pragma once

#include <osgserial/meaning/primitives.h>

#include <vector>

#include "problems.h"

namespace osgserial::gl {

/// Such a run is left out.
bool hasTooManyInstances(const PrimitiveRun& run);

/// A Geometry in the terms of today's OpenGL, with nothing in it that could make the driver read past an array.
class CheckedMesh {
public:
    /// One that is used, and has neither indices nor a value for each primitive. It may have fewer elements than
    /// there are vertices. Its array is null if the elements are no longer that array's.
    struct Attribute : VertexAttribute {
        bool keepsIntegers = false;
    };

    struct Run {
        PrimitiveRun primitives;  ///< Not empty, and all its vertices are below vertexCount.
        std::size_t set = 0;
    };

    CheckedMesh(const Geometry& geometry, Problems& problems);
    CheckedMesh(const CheckedMesh&) = delete;
    CheckedMesh& operator=(const CheckedMesh&) = delete;

    std::vector<Attribute> attributes;  ///< The positions are the first.
    std::vector<Run> runs;
    std::size_t vertexCount = 0;

private:
    void addAttribute(const VertexAttribute& given);
    void addRun(PrimitiveRun run, std::size_t set);
    void addSoundParts(const PrimitiveRun& run, std::size_t set);
    void giveEachCornerItsOwnVertex();

    Problems& problems_;
    std::vector<std::vector<std::uint32_t>> indexStorage_;
    std::vector<std::vector<double>> elementStorage_;
};

}  // namespace osgserial::gl
