#pragma once

// 3D Tiles as input. readDocument() and openScene() read a tileset as a paged scene; see docs/3d-tiles-reading.md.

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/reading.h>

#include <filesystem>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// The file itself if it is a tileset. For a folder its tileset.json, or else the only tileset at its top; but a folder
/// that has OpenSceneGraph's files too is a survey.
std::optional<std::filesystem::path> tilesetAt(const Registry& registry, const std::filesystem::path& path,
                                               const FileSystem& files = FileSystem());

/// Visits the tileset and then its pages as if they were files in its folder, which readDocument() can read. An
/// entry's size is that of its content. Throws Error if the tileset itself cannot be read.
void walkTileset(const Registry& registry, const std::filesystem::path& tileset, ReadOptions options,
                 const TreeVisitor& visit);

}  // namespace osgserial
#pragma GCC visibility pop
