#pragma once

#include "collecting/collector.h"

namespace osgserial::gl {

/// Whether the node is being collected for a view, and not for a listener or for another extra pass.
bool allowsExtraPass(const Collector& collector, const CullState& inner);

/// A stage that draws part of the scene into a texture, before the stage around it.
struct ExtraPass {
    Stage::Purpose purpose = Stage::Purpose::ShadowMap;
    Frustum frustum;
    Camera::Attachment target;
    /// What is laid over the state of each item.
    const StateSet& (*stateFor)(bool isBlended) = nullptr;

    /// `fill` collects the content, in the surroundings that it is given.
    void collect(Collector& collector, CullState inner, const std::function<void(CullState&)>& fill) const;
};

}  // namespace osgserial::gl
