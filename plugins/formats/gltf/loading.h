#pragma once

#include <osgserial/core/losses.h>
#include <tiny_gltf.h>

#include "entry.h"

namespace osgserial::gltf {

/// A parsed .glb or .gltf. Nothing that one part says about another has been checked.
struct LoadedFile {
    /// Without buffers, views, accessors and primitives. tinygltf misreads those, and refuses compressed ones. An image
    /// has only its name, and its URI or view.
    tinygltf::Model model;
    /// The lists "buffers", "bufferViews" and "accessors", and "meshes" with only their primitives.
    nlohmann::json lists;
    /// Of a .glb, within the file's bytes.
    std::optional<ByteView> binaryChunk;

    std::vector<Entry> primitivesOf(int mesh) const { return Entry::in(lists, "meshes", mesh).items("primitives"); }
};

LoadedFile load(ByteView file, const ReadOptions& options, Losses& losses);

}  // namespace osgserial::gltf
