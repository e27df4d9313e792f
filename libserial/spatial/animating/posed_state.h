#pragma once

// The materials and uniforms that clips drive.

#include <osgserial/scene/state_set.h>

#include <osgserial/spatial/clip_mixer.h>

namespace osgserial::animation {

/// A copy that holds copies of what is driven at that time. Null if nothing is.
Ref<StateSet> posedState(const StateSet& state, const ClipMixer::Scope* scope, const Playhead& playhead);

}  // namespace osgserial::animation
