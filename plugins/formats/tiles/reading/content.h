#pragma once

#include <osgserial/scene/node.h>

#include "reading/tileset.h"

namespace osgserial::tiles {

/// A .glb, .gltf, .b3dm or .cmpt, with Z up and transformed by `toScene`. Throws Error.
Ref<Node> readContent(ByteView file, UpAxis upAxis, const Matrix& toScene, const Registry& registry,
                      const ReadOptions& options);

}  // namespace osgserial::tiles
