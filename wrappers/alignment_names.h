#pragma once

#include <osgserial/core/names.h>

namespace osgserial {

/// osgText and osgUI each have an enum of these alignments.
template <class Alignment>
constexpr auto alignmentNames = names<Alignment>({
    {"LEFT_TOP", Alignment::LeftTop},
    {"LEFT_CENTER", Alignment::LeftCenter},
    {"LEFT_BOTTOM", Alignment::LeftBottom},
    {"CENTER_TOP", Alignment::CenterTop},
    {"CENTER_CENTER", Alignment::CenterCenter},
    {"CENTER_BOTTOM", Alignment::CenterBottom},
    {"RIGHT_TOP", Alignment::RightTop},
    {"RIGHT_CENTER", Alignment::RightCenter},
    {"RIGHT_BOTTOM", Alignment::RightBottom},
    {"LEFT_BASE_LINE", Alignment::LeftBaseLine},
    {"CENTER_BASE_LINE", Alignment::CenterBaseLine},
    {"RIGHT_BASE_LINE", Alignment::RightBaseLine},
    {"LEFT_BOTTOM_BASE_LINE", Alignment::LeftBottomBaseLine},
    {"CENTER_BOTTOM_BASE_LINE", Alignment::CenterBottomBaseLine},
    {"RIGHT_BOTTOM_BASE_LINE", Alignment::RightBottomBaseLine},
});

}  // namespace osgserial
