#pragma once

// Small surveys, and ways to look into a folder of them.

#include <osgserial/core/image.h>
#include <osgserial/scene/lod.h>

#include <map>
#include <string>
#include <vector>

#include "tools/command_support.h"

namespace osgserial::test {

using Names = std::vector<std::string>;

/// One triangle with an embedded picture called texture.png, of this shade, and a level for each child.
Ref<PagedLOD> pagedTile(const Names& children = {}, std::uint8_t shade = 0);
Ref<Image>& pictureOf(const PagedLOD& tile);

/// In the format of the name's extension.
void putTile(const TemporaryFolder& folder, const std::string& name, const Ref<Object>& tile = pagedTile());

/// `in/metadata.xml`, and `in/root.osgb` over `blocks` folders `in/Data/Tile_N` of three tiles each. No two pictures
/// are the same.
void putSurvey(const TemporaryFolder& folder, int blocks = 2);

/// A tile that names this image file, and a PNG of one pixel to put there.
Ref<PagedLOD> tileWithTexture(const std::string& name);
std::string pngOfShade(std::uint8_t shade);

/// Of the scenes that a scene names, each after its DatabasePath.
Names scenesNamedBy(const std::filesystem::path& scene);

/// The content of every file below a folder, by relative name.
std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder);
Names namesIn(const std::filesystem::path& folder);

/// Runs a command that must end with this status, and returns its standard output.
std::string reportOf(const TemporaryFolder& folder, const std::string& command, int status = 0);

/// Runs the command, and returns the calls with which it changed the disk, in order.
Names diskCallsOf(const TemporaryFolder& folder, const std::string& command);
/// Runs the command, which must not end by itself, and kills it before that one of those calls, counting from 1.
void killAtCall(const TemporaryFolder& folder, const std::string& command, std::size_t call);

/// The JSON without its white space.
std::string squeezed(std::string json);

}  // namespace osgserial::test
