#pragma once

#include <osgserial/core/losses.h>

#include <exchange/model.h>
#include "accessors.h"

namespace osgserial::gltf {

constexpr const char* instancingExtension = "EXT_mesh_gpu_instancing";

/// Where the node has its mesh, in its own coordinates. Empty if it has it once, as usual.
std::vector<Matrix> instancesOf(const tinygltf::Node& node, int position, BufferReader& buffers, Losses& losses);

}  // namespace osgserial::gltf
