#pragma once

// A model's clips as the update callbacks of a scene.

#include <osgserial/scene/callback.h>

#include <map>

#include "exchange/model.h"

namespace osgserial::exchange {

/// Takes the clips that are whole paths out of the list, and returns a callback for each node that they move.
std::map<std::size_t, Ref<Callback>> takePathCallbacks(std::vector<Clip>& clips);

/// Its channels name their targets by `targetNames`, which has an entry for each node.
Ref<Callback> animationManagerOf(const std::vector<Clip>& clips, const std::vector<std::string>& targetNames);

/// The targets of those channels.
Ref<Callback> transformUpdaterOf(const ModelNode& node, const std::string& targetName, bool isBone);
Ref<Callback> morphUpdaterOf(std::size_t node);

}  // namespace osgserial::exchange
