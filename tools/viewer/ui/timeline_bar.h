#pragma once

#include "viewer/model/preview.h"

namespace osgserial::viewer {

float timelineBarHeight();
/// Play and pause, the slider, and the clips. It fills the width that is left.
void showTimelineBar(Preview& preview, const NameEncoding& names);

}  // namespace osgserial::viewer
