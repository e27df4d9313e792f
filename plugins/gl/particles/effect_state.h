#pragma once

#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/state_set.h>

#include "collecting/handler.h"

namespace osgserial::gl {

/// Unlit and blended, with a made-up texture: a white spot that fades to its rim.
const Ref<const StateSet>& softSpotState();

/// The state of ready-made effects, which files do not hold.
class EffectStates {
public:
    explicit EffectStates(const FeatureContext& context) : context_(context) {}

    /// If the effect's texture is not found, a made-up one takes its place.
    const StateSet& stateFor(const particle::ParticleEffect& effect);

private:
    FeatureContext context_;
    std::map<std::string, Ref<const StateSet>> byFileName_;  ///< Null for a file that cannot be read.
    std::vector<Ref<Image>> images_;                         ///< SceneFiles knows them by their address.
};

}  // namespace osgserial::gl
