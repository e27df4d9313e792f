#pragma once

#include <exchange/model.h>
#include "accessors.h"

namespace osgserial::gltf {

/// Fills in the keys of a track whose values are `width` numbers each. A cubic spline becomes straight pieces that
/// stray by no more than 1/10,000 of its size.
void readKeys(const tinygltf::AnimationSampler& sampler, std::size_t width, BufferReader& buffers,
              exchange::Track& track);

}  // namespace osgserial::gltf
