#pragma once

#include <osgserial/editing/editor.h>

namespace osgserial::edit {

/// One level of all the folder's roots, each placed by its origin.
Document joinSurvey(const std::filesystem::path& folder, int level, const Context& context);

/// One level of a scene, which keeps its place on the map.
Document joinScene(const Document& scene, const std::filesystem::path& file, int level, const Context& context);

}  // namespace osgserial::edit
