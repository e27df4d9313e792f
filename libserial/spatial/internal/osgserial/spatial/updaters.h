#pragma once

// What update callbacks make of the values of their channels.

#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/node.h>
#include <osgserial/spatial/curves.h>

#include <algorithm>
#include <span>

#pragma GCC visibility push(default)
namespace osgserial {

/// Those of one kind among a callback and the ones nested in it, which may form a ring.
template <class Kind = Callback>
std::vector<const Kind*> callbacksIn(const Callback* callback) {
    constexpr int longestChain = 64;
    std::vector<const Kind*> found;
    for (int i = 0; callback != nullptr && i < longestChain; ++i, callback = callback->nestedCallback.get()) {
        const auto* typed = dynamic_cast<const Kind*>(callback);
        if (typed != nullptr && std::ranges::count(found, typed) == 0) found.push_back(typed);
    }
    return found;
}

namespace animation {

/// The target names by which channels reach its attributes and uniforms.
std::vector<std::string_view> updaterNamesOf(const StateSet& state);

/// An element without a value of its width keeps its own.
Matrix matrixOfStack(const UpdateMatrixTransform& updater, const ChannelValues& values = {});

/// The target names by which channels reach the morphs of a geode, or a MorphGeometry itself.
std::vector<std::string_view> morphUpdaterNamesOf(const Node& holder);

/// A channel names a morph target by its number.
void setMorphWeights(const ChannelValues& values, std::span<double> weights);

}  // namespace animation
}  // namespace osgserial
#pragma GCC visibility pop
