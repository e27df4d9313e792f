#pragma once

#include <osgserial/core/names.h>
#include <osgserial/scene/state_set.h>

namespace osgserial {

inline constexpr auto compareFunctions = names<CompareFunction>({
    {"NEVER", CompareFunction::Never},
    {"LESS", CompareFunction::Less},
    {"EQUAL", CompareFunction::Equal},
    {"LEQUAL", CompareFunction::LessOrEqual},
    {"GREATER", CompareFunction::Greater},
    {"NOTEQUAL", CompareFunction::NotEqual},
    {"GEQUAL", CompareFunction::GreaterOrEqual},
    {"ALWAYS", CompareFunction::Always},
});

}  // namespace osgserial
