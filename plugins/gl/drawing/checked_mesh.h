#pragma once

#include <osgserial/meaning/primitives.h>

#include <vector>

#include "problems.h"

namespace osgserial::gl {

/// A Geometry in the terms of today's OpenGL, with nothing in it that could make the driver read past an array.
class CheckedMesh {
public:
    struct Attribute {
        Geometry::Attribute meaning = Geometry::Attribute::Vertex;
        std::uint32_t unit = 0;
        Array::Binding binding = Array::Binding::PerVertex;  ///< Or Overall, or PerPrimitiveSet.
        ArrayView elements;                                  ///< Not empty, but maybe fewer than vertexCount.
        const Array* array = nullptr;                        ///< Null if the elements are no longer the array's.
        bool isNormalized = false;                           ///< Integers are scaled to 0..1 or -1..1.
        bool keepsIntegers = false;
        std::optional<ArrayView> indices = {};  ///< Always empty once the mesh is made.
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
    void addAttribute(const Geometry& geometry, const Array* array, Geometry::Attribute meaning, std::uint32_t unit);
    void addRun(PrimitiveRun run, std::size_t set);
    void addSoundParts(const PrimitiveRun& run, std::size_t set);
    void giveEachCornerItsOwnVertex();

    Problems& problems_;
    std::vector<std::vector<std::uint32_t>> indexStorage_;
    std::vector<std::vector<double>> elementStorage_;
};

/// One number of an element, scaled if the attribute is normalized. What the element lacks is as in (0, 0, 0, 1).
double componentOf(const CheckedMesh::Attribute& attribute, std::size_t element, std::size_t component);
Vec4f valueOf(const CheckedMesh::Attribute& attribute, std::size_t element);

}  // namespace osgserial::gl
