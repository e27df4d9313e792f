#include "text/fading.h"

#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/transforms.h>

namespace osgserial::gl {

void Fading::add(Collector& collector, const BoundingBoxd& box, const CullState& placed, std::size_t firstItem) {
    const double distance = -placed.toEye({}).z;
    if (std::isnan(distance)) return;
    std::shared_ptr<std::vector<Label>> labels = frame_.lock();
    if (!labels) {
        frame_ = labels = std::make_shared<std::vector<Label>>();
        collector.whenCollected([labels](DrawList& list) { hideCovered(*labels, list); });
    }
    const auto projected = [&](double x, double y) {
        const Vec3f point = inFloats(transformPoint(placed.toEye({x, y, 0}), placed.frustum->projection()));
        return Rectangle{point.x, point.y, point.x, point.y};
    };
    const auto& [low, high] = box;
    const Rectangle onScreen = projected(low.x, low.y)
                                   .joined(projected(high.x, low.y))
                                   .joined(projected(high.x, high.y))
                                   .joined(projected(low.x, high.y));
    labels->push_back({distance, placed.frustum, onScreen, firstItem, collector.list().items.size()});
}

void Fading::hideCovered(std::vector<Label>& labels, DrawList& list) {
    constexpr std::size_t mostThatCover = 2000;
    static const Geometry nothing;
    std::ranges::stable_sort(labels, {}, &Label::distance);
    std::vector<const Label*> shown;
    for (const Label& label : labels) {
        const bool isCovered = std::ranges::any_of(shown, [&](const Label* nearer) {
            const Rectangle &a = nearer->onScreen, &b = label.onScreen;
            return nearer->frustum == label.frustum && nearer->distance < label.distance && a.left < b.right &&
                   b.left < a.right && a.bottom < b.top && b.bottom < a.top;
        });
        if (!isCovered && shown.size() < mostThatCover) shown.push_back(&label);
        for (std::size_t item = label.firstItem; isCovered && item < label.endItem; ++item)
            list.items[item].geometry = &nothing;
    }
}

}  // namespace osgserial::gl
