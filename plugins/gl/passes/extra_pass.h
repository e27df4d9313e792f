#pragma once

#include "collecting/collector.h"

namespace osgserial::gl {

/// Whether the node is being collected for a view, and not for a listener or for another extra pass.
bool allowsExtraPass(const Collector& collector, const Surroundings& inner);

/// A stage that draws part of the scene into a texture, before the stage around it.
struct ExtraPass {
    Stage::Purpose purpose = Stage::Purpose::ShadowMap;
    Lens lens;
    Camera::Attachment target;
    /// What is laid over the state of each item.
    const StateSet& (*stateFor)(bool isBlended) = nullptr;

    /// `fill` collects the content, in the surroundings that it is given.
    void collect(Collector& collector, Surroundings inner, const std::function<void(Surroundings&)>& fill) const;
};

}  // namespace osgserial::gl
