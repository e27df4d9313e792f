#include "drawing/state_applier.h"

#include <osgserial/scene/texture_state.h>

#include "attribute_kind.h"

namespace osgserial::gl {
namespace {

/// Calls `visit(key, before, after)` for each key of either list, with null for the side that lacks it.
template <class Entry>
void forEachPair(const std::vector<Entry>& before, const std::vector<Entry>& after, const auto& visit) {
    for (auto old = before.begin(), next = after.begin(); old != before.end() || next != after.end();) {
        const bool hasOld = old != before.end() && (next == after.end() || old->key <= next->key);
        const bool hasNext = next != after.end() && (old == before.end() || next->key <= old->key);
        visit(hasOld ? old->key : next->key, hasOld ? &old->value : nullptr, hasNext ? &next->value : nullptr);
        if (hasOld) ++old;
        if (hasNext) ++next;
    }
}

/// Such a TexMat must be applied again when only its texture changes.
bool followsItsTexture(const StateKey& key, const StateAttribute* attribute) {
    const auto* transform = key.unit != StateKey::noUnit ? dynamic_cast<const TexMat*>(attribute) : nullptr;
    return transform != nullptr && transform->scaleByTextureRectangleSize;
}

}  // namespace

void StateApplier::activate(std::uint32_t unit) {
    if (unit != StateKey::noUnit && std::exchange(activeUnit_, unit) != unit) glActiveTexture(GL_TEXTURE0 + unit);
}

void StateApplier::apply(const State& state) {
    forEachPair(current_->modes, state.modes, [&](const StateKey& key, const bool* was, const bool* is) {
        const bool startsOn = key.family == GL_MULTISAMPLE || key.family == GL_DITHER;
        const bool isOn = is != nullptr ? *is : startsOn;
        if (isOn == (was != nullptr ? *was : startsOn)) return;
        activate(key.unit);
        setEnabled(key.family, isOn);
    });
    const auto change = [&](const StateKey& key, const StateAttribute* const* was, const StateAttribute* const* is) {
        if (was != nullptr && is != nullptr && *was == *is && !followsItsTexture(key, *is)) return;
        activate(key.unit);
        const AttributeContext context{resources_, state, key.unit};
        if (is != nullptr) return kindOf(key, **is).apply(**is, context);
        if (const auto placed = placed_.find(key); placed != placed_.end()) return applyPlaced(placed->second, state);
        kindOf(key, **was).undo(**was, context);
    };
    forEachPair(current_->attributes, state.attributes, change);
    current_ = &state;
}

void StateApplier::applyPlaced(const PlacedAttribute& placed, const State& state) {
    activate(placed.unit);
    glPushMatrix();
    glLoadMatrixd(numbersOf(placed.modelView).data());
    kindOf(keyOf(*placed.attribute, placed.unit), *placed.attribute)
        .apply(*placed.attribute, {resources_, state, placed.unit});
    glPopMatrix();
}

void StateApplier::place(const std::vector<PlacedAttribute>& attributes) {
    placed_.clear();
    for (const PlacedAttribute& each : attributes) placed_[keyOf(*each.attribute, each.unit)] = each;
    for (const auto& [key, placed] : placed_) applyPlaced(placed, *current_);
}

}  // namespace osgserial::gl
