#pragma once

// Tilesets as other programs write them, and what they show.

#include <osgserial/core/format.h>
#include <osgserial/folders/converting.h>

#include <string>
#include <vector>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {

/// A .glb with one triangle, whose first corner has these coordinates in the file.
std::string triangleGlb(const Vec3d& corner);
std::string littleEndian(std::size_t number, std::size_t bytes = 4);
std::string b3dmOf(const std::string& glb, const std::string& features = {}, const std::string& binary = {},
                   const std::string& batches = {});

/// A tile with a sphere of radius 100. `members` end in a comma.
std::string tileJson(const std::string& uri, const std::vector<std::string>& children = {},
                     const std::string& members = {});
/// Writes N.glb for each N below `count`, whose triangle lies at x = N.
void writeNumberedModels(const TemporaryFolder& folder, int count);
std::filesystem::path writeTileset(const TemporaryFolder& folder, const std::string& root,
                                   const std::string& name = "tileset.json", const std::string& asset = {});

/// The first corner of each mesh.
std::vector<Vec3d> firstCornersOf(const Ref<Object>& root);
Document finestLevelOf(const std::filesystem::path& input, ConvertOptions options = {});
/// Which of the numbered models the pager shows when every tile has this size on screen.
std::vector<int> modelsShownAt(const std::filesystem::path& input, double pixels, Warnings* warnings = nullptr);
std::vector<int> numbersOf(const std::vector<Vec3d>& corners);

}  // namespace osgserial::test
