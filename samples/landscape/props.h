#pragma once

#include <osgserial/scene/node.h>

#include "noise.h"

namespace landscape {

/// An arch of rock that hides the cells' edges around the hole, and the tunnel behind it.
Ref<Node> cave(const Noise& noise);
Ref<Node> forest(const Noise& noise);
Ref<Node> lake(const Noise& noise);

}  // namespace landscape
