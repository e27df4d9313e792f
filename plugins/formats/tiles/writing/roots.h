#pragma once

#include <osgserial/assets/survey.h>

#include "tree_walk.h"

namespace osgserial::tiling {

/// With more roots than this, a tileset gets an overview by default.
constexpr std::size_t manyRoots = 64;

/// A folder's survey, or one whose only root is the scene IN. Throws Error if it cannot become a tileset.
Survey surveyOf(const Site& site, FolderReport& report);

/// The files from which the tileset's trees start: the survey's roots, and what an index or a terrain's world shows.
/// Sets the site's frame. Throws Error if they have no place on the Earth.
SourceFiles rootsOf(const Survey& survey, Site& site, FolderReport& report);

}  // namespace osgserial::tiling
