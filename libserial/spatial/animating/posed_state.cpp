#include "animating/posed_state.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/updaters.h>

namespace osgserial::animation {
namespace {

/// What drives any of the updaters through a channel with that word in its name.
std::vector<float> numbersDriving(const Callback* updaters, std::string_view word, const ClipMixer::Scope* scope,
                                  const Playhead& playhead) {
    for (const Callback* updater : callbacksIn(updaters)) {
        for (const auto& [name, value] : ClipMixer::valuesFor(updater->name, scope, playhead)) {
            if (name.find(word) != std::string_view::npos)
                return {value.numbers.begin(), value.numbers.begin() + static_cast<std::ptrdiff_t>(value.width)};
        }
    }
    return {};
}

}  // namespace

Ref<StateSet> posedState(const StateSet& state, const ClipMixer::Scope* scope, const Playhead& playhead) {
    auto posed = make<StateSet>(state);
    for (StateSet::AttributeEntry& entry : posed->attributes) {
        const Ref<Material> material = as<Material>(entry.attribute);
        if (!material) continue;
        const std::vector<float> color = numbersDriving(material->updateCallback.get(), "diffuse", scope, playhead);
        if (color.size() != 4) continue;
        const auto changed = make<Material>(*material);
        changed->diffuse = {{color[0], color[1], color[2], color[3]}};
        entry.attribute = changed;
    }
    for (StateSet::UniformEntry& entry : posed->uniforms) {
        const Ref<Uniform> uniform = as<Uniform>(entry.uniform);
        if (!uniform) continue;
        std::vector<float> numbers = numbersDriving(uniform->updateCallback.get(), "uniform", scope, playhead);
        if (numbers.empty()) continue;
        const auto changed = make<Uniform>(*uniform);
        changed->elements = make<FloatArray>(std::move(numbers));
        entry.uniform = changed;
    }
    return posed->attributes == state.attributes && posed->uniforms == state.uniforms ? nullptr : posed;
}

}  // namespace osgserial::animation
