#pragma once

#include <osgserial/core/output_stream.h>
#include <osgserial/scene/drawable.h>

namespace osgserial {

/// Releases in which a drawable was not yet a node would drop it from a group, so for those it gets a Geode.
inline void childNode(OutputStream& out, const Ref<Node>& child) {
    constexpr int firstVersionWithDrawableNodes = 113;
    const bool needsGeode =
        out.isForTargetVersion() && out.version() < firstVersionWithDrawableNodes && as<Drawable>(child);
    if (!needsGeode) return out.items(child);
    const auto geode = make<Geode>();
    geode->drawables = {as<Drawable>(child)};
    out.items(geode);
}

}  // namespace osgserial
