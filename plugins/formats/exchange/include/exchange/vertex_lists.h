#pragma once

// The rules that OBJ, STL and PLY share for their plain lists of vertices.

#include <exchange/material.h>
#include <exchange/mesh.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// That of a surface for which the file gives none.
constexpr Vec4f plainGrey{0.8F, 0.8F, 0.8F, 1};

inline bool isUsablePosition(const Vec3d& position) {
    return std::abs(position.x) <= 1e37 && std::abs(position.y) <= 1e37 && std::abs(position.z) <= 1e37;
}

/// As setPositions(), and lists it if floats still round them by over a millimetre. With `mayBeFloats`, numbers
/// whose text has no more digits than a float are taken as floats, and get no origin.
Vec3d setFilePositions(ModelMesh& mesh, std::span<const Vec3d> positions, bool mayBeFloats, Losses& losses,
                       double millimetre = 1e-3);

/// Brings colours to 0..1 from the range that their largest value shows: 0..1, 0..255 or 0..65535. Whole numbers never
/// have the first. Alpha has a range of its own, and is 1 if it was 0 throughout.
void normalizeColors(std::span<Vec4f> colors, bool areWhole, bool isAlphaWhole);

/// For a mesh whose file has no materials.
ModelMaterial plainMaterialFor(const ModelMesh& mesh);

}  // namespace osgserial::exchange
