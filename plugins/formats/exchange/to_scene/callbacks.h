#pragma once

// A model's clips as the update callbacks of a scene.

#include <osgserial/scene/callback.h>

#include <functional>
#include <map>

#include <exchange/model.h>

namespace osgserial::exchange {

/// Takes whole paths out of the clips, and returns a callback for each node that they move. The path of a bone, or of
/// a node that other tracks move too, stays a clip.
std::map<std::size_t, Ref<Callback>> takePathCallbacks(std::vector<Clip>& clips,
                                                       const std::function<bool(std::size_t)>& isBone);

/// Adds the keys that OpenSceneGraph needs to play the clips as a model means them.
void completeClips(Model& model);

/// Its channels name their targets by `targetNames`, which has an entry for each node.
Ref<Callback> animationManagerOf(const std::vector<Clip>& clips, const std::vector<std::string>& targetNames);

/// The targets of those channels. `travels` says whether one drives the translation.
Ref<Callback> transformUpdaterOf(const ModelNode& node, const std::string& targetName, bool isBone, bool travels);
Ref<Callback> morphUpdaterOf(std::size_t node);

}  // namespace osgserial::exchange
