#pragma once

// Name tables that wrappers of several families use.

#include <osgserial/core/names.h>
#include <osgserial/scene/reference_frame.h>

namespace osgserial {

inline constexpr auto referenceFrames = names<ReferenceFrame>({
    {"RELATIVE_RF", ReferenceFrame::Relative},
    {"ABSOLUTE_RF", ReferenceFrame::Absolute},
    {"ABSOLUTE_RF_INHERIT_VIEWPOINT", ReferenceFrame::AbsoluteInheritViewpoint},
});

}  // namespace osgserial
