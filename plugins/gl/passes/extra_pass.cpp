#include "passes/extra_pass.h"

#include "collecting/stages.h"

namespace osgserial::gl {

bool allowsExtraPass(const Collector& collector, const CullState& inner) {
    return !collector.isSurvey() && inner.stage->purpose == Stage::Purpose::View && std::isfinite(inner.scale);
}

void ExtraPass::collect(Collector& collector, CullState inner, const std::function<void(CullState&)>& fill) const {
    DrawList& list = collector.list();
    Stage& outer = *inner.stage;
    inner.frustum = &list.frustums.emplace_back(frustum);
    startStage(list, inner);
    inner.stage->purpose = purpose;
    inner.stage->attachments = {target};
    outer.before.emplace(INT32_MAX, inner.stage);  // It may show what the scene's own cameras draw.

    const std::size_t firstItem = list.items.size();
    const std::pair leftOutOfView(list.tooSmall, list.outOfRange);
    fill(inner);
    std::tie(list.tooSmall, list.outOfRange) = leftOutOfView;
    for (DrawItem& item : std::span(list.items).subspan(firstItem))
        item.state = &collector.memory().states.below(*item.state, stateFor(item.state->isOn(GlEnum::Blend)));
}

}  // namespace osgserial::gl
