#pragma once

// Scenes to measure with. The same arguments always give the same scene.

#include <osgserial/scene/node.h>

#include <cstdint>

namespace osgserial::benchmark {

/// A scanned surface: one grid with normals and texture coordinates, and noise in every digit.
Ref<Node> scannedSurface(std::uint32_t side, std::uint32_t seed = 1);

/// An assembly of many small parts in groups of 200, each part with its own transform and material.
Ref<Node> assembly(std::uint32_t parts);

}  // namespace osgserial::benchmark
