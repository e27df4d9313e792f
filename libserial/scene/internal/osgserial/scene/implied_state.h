#pragma once

// What OpenSceneGraph does to state as it reads .osg or .ive, but not as it reads the newer formats. Our readers of
// those two do it, so that a converted scene looks as the original did.

#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/state_set.h>

#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Moves texture state from the general lists to unit 0, where files from before multitexturing mean it, and any other
/// state out of the units.
void sortIntoUnits(StateSet& set);

/// Turns on the mode of each plane in the node's StateSet, which is made if it has none.
void switchOnPlanes(ClipNode& node);

/// The StateSet that a MultiTextureControl gets in place of its own. There must be a weight.
Ref<StateSet> stateOfWeights(const std::vector<float>& weights);

}  // namespace osgserial
#pragma GCC visibility pop
