#pragma once

#include "collecting/collector.h"
#include "text/font_engine.h"

namespace osgserial::gl {

/// Takes out of a frame each FadeText that a nearer one covers: the picture after all fading has ended.
class Fading {
public:
    /// The text consists of the items from `firstItem` on.
    void add(Collector& collector, const BoundingBoxd& box, const CullState& placed, std::size_t firstItem);

private:
    struct Label {
        double distance = 0;
        const Frustum* frustum = nullptr;
        Rectangle onScreen;
        std::size_t firstItem = 0;
        std::size_t endItem = 0;
    };

    static void hideCovered(std::vector<Label>& labels, DrawList& list);

    std::weak_ptr<std::vector<Label>> frame_;  ///< The collector keeps them, so they go with it.
};

}  // namespace osgserial::gl
