#pragma once

#include <osgserial/core/versions.h>

namespace osgserial {

/// Until development builds of version 112, NestedCallback was a field of osg::NodeCallback. Classes whose chain has
/// that link but not osg::Callback list the field first among their own, `.onlyIn()` this variant.
inline constexpr LayoutVariant nestedCallbackInNodeCallback{
    .name = "nested-callback", .possible = {.last = 112}, .usual = {.last = 111}};

}  // namespace osgserial
