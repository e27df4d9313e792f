#pragma once

#include <filesystem>

namespace osgserial::benchmark {

/// A survey of `side` by `side` tiles, each a quadtree of four levels that takes about 40 MB when it is drawn. Half of
/// the tiles embed their PNG images, and the others name them. Returns the file that names all tiles.
std::filesystem::path writePagedSurvey(const std::filesystem::path& folder, int side);

}  // namespace osgserial::benchmark
