#include "text/text_states.h"

#include <osgserial/scene/fragment_state.h>

#include "attribute_kind.h"

namespace osgserial::gl {

TextStates::TextStates() {
    auto inkOnly = make<AlphaFunc>();
    inkOnly->function = CompareFunction::Greater;
    inkOnly->referenceValue = 0;
    flat_->attributes.push_back({inkOnly});
    flat_->modes.insert(flat_->modes.end(), {{GlEnum::Blend}, {GlEnum::AlphaTest}, {GlEnum::Fog, StateFlags::off}});
    solid_->modes = {{GlEnum::Normalize}};
}

void TextStates::enterFlat(Collector& collector, const StateSet* own, CullState& inner) const {
    if (own == nullptr || own->renderBinMode == StateSet::RenderBinMode::Inherit)
        collector.enterState(depthSortedState(), inner);
    collector.enterState(*flat_, inner);
}

void TextStates::enterLayer(Collector& collector, bool storesDepth, CullState& inner) {
    static const Depth usual;
    const Depth* inherited = inner.state->attribute<Depth>();
    if (inherited == nullptr) inherited = &usual;
    const CompareFunction function =
        inherited->function == CompareFunction::Less ? CompareFunction::LessOrEqual : inherited->function;
    const bool writes = storesDepth && inherited->writeMask;
    Ref<StateSet>& state = depths_[{function, inherited->zNear, inherited->zFar, writes}];
    if (!state) {
        auto depth = make<Depth>();
        depth->function = function;
        depth->zNear = inherited->zNear;
        depth->zFar = inherited->zFar;
        depth->writeMask = writes;
        state = make<StateSet>();
        state->attributes = {{depth, StateFlags::isProtected}};
    }
    collector.enterState(*state, inner);
}

void TextStates::enterSolid(Collector& collector, CullState& inner) const { collector.enterState(*solid_, inner); }

}  // namespace osgserial::gl
