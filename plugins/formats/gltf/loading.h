#pragma once

#include <osgserial/core/losses.h>
#include <tiny_gltf.h>

namespace osgserial::gltf {

/// Parses a .glb or a .gltf and loads its buffers. An image holds its file only if that is part of a data URI. Nothing
/// that one part says about another has been checked.
tinygltf::Model load(ByteView file, const ReadOptions& options, Losses& losses);

/// With its escapes undone.
std::string fileNameOfUri(std::string_view uri);

}  // namespace osgserial::gltf
