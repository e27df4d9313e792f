#include "sight.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::portal {

Sight::Sight(const Viewpoint& viewpoint, const Window& whole, const Rooms& start,
             std::vector<const PlacedFigure*> antiPortals)
    : viewpoint_(viewpoint), antiPortals_(std::move(antiPortals)) {
    for (const Room* room : start) add(*room, whole);
    constexpr std::size_t mostLooks = 1'000'000;
    for (std::size_t looks = 0; !waiting_.empty() && looks < mostLooks; waiting_.pop_front()) {
        const auto [room, window] = waiting_.front();
        looks += room->exits.size();
        for (const Doorway* exit : room->exits) lookThrough(*exit, window);
    }
}

void Sight::lookThrough(const Doorway& doorway, const Window& window) {
    const PlacedFigure& figure = doorway.figure;
    if (!doorway.isOpen() || !figure.exists()) return;
    Window beyond = window;
    // An animated portal could be anywhere, and the way out of a solid is on every side.
    if (doorway.source->isCullable && (figure.isQuad() || !doorway.portal->leadsOut)) {
        if (dot(viewpoint_.eye() - figure.corners()[0], doorway.ahead) > 0) return;
        beyond = overlapOf(window, viewpoint_.windowOn(figure.corners()));
        if (beyond.isEmpty() || isHidden(figure.corners())) return;
        beyond.farthest = window.farthest;
    }
    passed_.insert(&doorway);
    add(*doorway.to, beyond);
}

/// A window that shows nothing new is dropped, which ends rings. A room with many windows gets one around them all.
/// That can grow only to the edges of portals, so a maze takes polynomial time, however many paths it has.
void Sight::add(const Room& room, Window window) {
    const auto [position, isNew] = positions_.try_emplace(&room, glimpses_.size());
    Glimpse& glimpse = isNew ? glimpses_.emplace_back(Glimpse{&room, {}}) : glimpses_[position->second];
    if (std::ranges::any_of(glimpse.windows, [&](const Window& known) { return hullOf(known, window) == known; }))
        return;

    constexpr std::size_t mostWindows = 8;
    if (++glimpse.widenings > mostWindows) {
        for (const Window& known : glimpse.windows) window = hullOf(known, window);
    }
    std::erase_if(glimpse.windows, [&](const Window& known) { return hullOf(known, window) == window; });
    glimpse.windows.push_back(window);
    waiting_.emplace_back(&room, window);
}

/// The shadow of a convex figure is convex, so the points decide. What touches the figure may be its own cover.
bool Sight::isHidden(std::span<const Vec3d> points) const {
    return std::ranges::any_of(antiPortals_, [&](const PlacedFigure* figure) {
        const auto isBehind = [&](const Vec3d& point) {
            const std::optional<PlacedFigure::Passage> passage = figure->passageOf(viewpoint_.eye(), point);
            return passage && passage->enters > 0;
        };
        return std::ranges::all_of(points, isBehind) && !touches(figure->bounds(), boxAround(points));
    });
}

}  // namespace osgserial::portal
