#pragma once

// The materials and uniforms that clips drive.

#include <osgserial/scene/state_set.h>

#include "animating/playlist.h"

namespace osgserial::animation {

/// A copy that holds copies of what is driven at that moment. Null if nothing is.
Ref<StateSet> posedState(const StateSet& state, const Playlist::Scope* scope, const Moment& moment);

}  // namespace osgserial::animation
