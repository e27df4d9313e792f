#pragma once

#include <osgserial/scene/geometry.h>

#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// What the state above a geometry means for its vertices.
struct MeshRecipe {
    std::uint32_t textureUnit = 0;
    Matrix textureMatrix;
    bool generatesTexCoords = false;  ///< The matrix applies to positions, instead of to the unit's coordinates.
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

/// With the targets of a MorphGeometry. Primitives with a missing or infinite vertex are left out.
DerivedMesh deriveMesh(const Geometry& geometry, const MeshRecipe& recipe, Losses& losses);

/// The colours of a geometry, as far as a material needs to know.
struct GeometryColors {
    std::optional<Vec4f> overall;
    bool vary = false;
    bool areTranslucent = false;
};

GeometryColors colorsOf(const Geometry& geometry);
bool hasNormals(const Geometry& geometry);
bool hasTexCoords(const Geometry& geometry, std::uint32_t unit);

/// Within 0 and 1, also if it was no number.
float clampedToUnit(double value);

}  // namespace osgserial::exchange
