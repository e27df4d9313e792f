#pragma once

#include <osgserial/core/format.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::gltf {

/// Reads .glb and .gltf alike. The model has Y up.
exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses);

/// A .gltf has its buffer and its pictures in side files, where the destination can have those.
void writeModel(exchange::Model model, bool isBinary, Destination& destination, const Registry& registry,
                const WriteOptions& options, Losses& losses);

}  // namespace osgserial::gltf
