#pragma once

// assimp reads and writes the meshes. Nodes, animations and the binding of skins do not go through it, since it rounds
// them to floats, finds them by name, and treats them differently in each version.

#include <exchange/model_module.h>

namespace osgserial::assimp {

exchange::FileModel readFbx(ByteView file, const ReadOptions& options, Losses& losses);
exchange::FileModel readCollada(ByteView file, const ReadOptions& options, Losses& losses);
exchange::FileModel read3ds(ByteView file, const ReadOptions& options, Losses& losses);

/// Binary, with its textures inside. The model has Y up.
void writeFbx(exchange::Model model, Destination& destination, const Registry& registry, Losses& losses);
/// The model has Z up.
void writeCollada(exchange::Model model, Destination& destination, const Registry& registry, Losses& losses);

}  // namespace osgserial::assimp
