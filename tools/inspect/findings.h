#pragma once

#include <osgserial/assets/file_finder.h>

#include <string>
#include <string_view>
#include <vector>

#include "object_index.h"

namespace osgserial::inspect {

struct Finding {
    std::string_view kind;  ///< Such as `missing-image`. Scripts rely on these.
    const Object* object = nullptr;
    std::string message;
};

struct Findings {
    std::vector<Finding> problems;  ///< A viewer would draw the scene wrongly or in part, or would crash.
    std::vector<Finding> notes;     ///< The scene may well be as its maker meant it.
};

Findings checkScene(const ObjectIndex& index, const FileFinder& finder);

}  // namespace osgserial::inspect
