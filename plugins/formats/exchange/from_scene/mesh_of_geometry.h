#pragma once

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shader.h>

#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Where a set of texture coordinates comes from.
struct TexCoordSource {
    std::uint32_t unit = 0;
    Matrix matrix = {};
    bool isGenerated = false;  ///< The matrix applies to positions, instead of to the unit's coordinates.
    bool operator==(const TexCoordSource&) const = default;
};

/// What the state above a geometry means for its vertices.
struct MeshRecipe {
    std::vector<TexCoordSource> texCoordSets;
    const Program* program = nullptr;  ///< It may name vertex attributes.
    bool usesColors = true;
    bool reversesTriangles = false;
    bool showsNormalLengths = false;
    bool operator==(const MeshRecipe&) const = default;
};

struct DerivedMesh {
    ModelMesh mesh;
    Vec3d origin;            ///< What its positions count from.
    Indices sourceVertices;  ///< The geometry's number for each vertex.
};

/// With the targets of a MorphGeometry. Primitives with a missing or infinite vertex are left out. It takes time for
/// what the geometry draws, however large the arrays that it shares with others.
DerivedMesh deriveMesh(const Geometry& geometry, const MeshRecipe& recipe, Losses& losses);

/// Empty unless the geometry has one colour for all of it.
std::optional<Vec4f> overallColorOf(const Geometry& geometry);
bool hasNormals(const Geometry& geometry);
bool hasTexCoords(const Geometry& geometry, std::uint32_t unit);

/// Within 0 and 1, also if it was no number.
float clampedToUnit(double value);

}  // namespace osgserial::exchange
