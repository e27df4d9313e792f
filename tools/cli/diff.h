#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/lighting.h>

#include <string>

#include "common/scene_input.h"
#include "json.h"

namespace osgserial::cli {

struct DiffRequest {
    std::string left;
    std::string right;
    SceneInput reader;
    CompareOptions options;
    bool asJson = false;
    bool comparesPictures = false;
    std::string pictureFile;
    Lighting lighting = Lighting::Auto;
};

/// Adds the members `total` and `differences`.
void addComparison(Json& report, const Comparison& comparison);
std::string asLines(const Comparison& comparison);

/// Both return the exit status.
int diffFolders(const Registry& registry, const DiffRequest& request);
int diffPictures(const Registry& registry, const DiffRequest& request);

}  // namespace osgserial::cli
