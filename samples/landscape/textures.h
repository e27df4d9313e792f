#pragma once

#include <osgserial/land/world.h>

#include "noise.h"

namespace landscape {

/// Grass, rock, snow and gravel, each with a normal map.
std::vector<Ref<land::Layer>> groundLayers(const Noise& noise);

/// White clouds on nothing. It repeats.
Ref<Image> clouds(const Noise& noise);

}  // namespace landscape
