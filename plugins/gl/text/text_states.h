#pragma once

#include "collecting/collector.h"
#include "collecting/own_state.h"

namespace osgserial::gl {

/// The StateSets that all texts of a scene share.
class TextStates {
public:
    TextStates();

    /// Unlit and blended. It is sorted among what is transparent, unless the text's `own` state names a bin.
    void enterFlat(Collector& collector, const StateSet* own, CullState& inner) const;
    /// For the layers of a flat text, which lie in one plane: only the last may store its depth.
    void enterLayer(Collector& collector, bool storesDepth, CullState& inner);
    void enterSolid(Collector& collector, CullState& inner) const;

private:
    Ref<StateSet> flat_ = makeFlatState();
    Ref<StateSet> solid_ = make<StateSet>();
    std::map<std::tuple<CompareFunction, double, double, bool>, Ref<StateSet>> depths_;
};

}  // namespace osgserial::gl
