#pragma once

// Tiles, textures and metadata, as the bytes of their files.

#include <osgserial/scene/lod.h>

#include <string>
#include <vector>

#include "tools/command_support.h"

namespace osgserial::test {

using Names = std::vector<std::string>;

/// A triangle from the origin to 1,0,0 and 0,1,0, whose finer level is these files. It has a texture if one is named.
std::string tileFile(const Names& children = {}, const std::string& texture = {}, const std::string& format = "osgb");

/// The same file's scene, moved along x.
std::string movedBy(double x, const std::string& file);

/// Of one pixel.
std::string pngFile(std::uint8_t red);

std::string metadataFile(const std::string& origin, const std::string& system = "EPSG:4544");

/// Of the files that a scene names, each after its DatabasePath.
Names filesNamedBy(const std::filesystem::path& scene);

}  // namespace osgserial::test
