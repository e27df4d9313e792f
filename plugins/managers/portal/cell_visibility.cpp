#include "cell_visibility.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::portal {

CellVisibility::CellVisibility(const Viewpoint& viewpoint, const Window& whole, const Cells& start,
                               std::vector<const PlacedFigure*> antiPortals)
    : viewpoint_(viewpoint), antiPortals_(std::move(antiPortals)) {
    for (const Cell* cell : start) add(*cell, whole);
    constexpr std::size_t mostLooks = 1'000'000;
    for (std::size_t looks = 0; !waiting_.empty() && looks < mostLooks; waiting_.pop_front()) {
        const auto [cell, window] = waiting_.front();
        looks += cell->exits.size();
        for (const Opening* exit : cell->exits) lookThrough(*exit, window);
    }
}

void CellVisibility::lookThrough(const Opening& opening, const Window& window) {
    const PlacedFigure& figure = opening.figure;
    if (!opening.isOpen() || !figure.exists()) return;
    Window beyond = window;
    // An animated portal could be anywhere, and the way out of a solid is on every side.
    if (opening.source->isCullable && (figure.isQuad() || !opening.portal->leadsOut)) {
        if (dot(viewpoint_.eye() - figure.corners()[0], opening.ahead) > 0) return;
        beyond = overlapOf(window, viewpoint_.windowOn(figure.corners()));
        if (beyond.isEmpty() || isHidden(figure.corners())) return;
        beyond.farthest = window.farthest;
    }
    passed_.insert(&opening);
    add(*opening.to, beyond);
}

/// A window that shows nothing new is dropped, which ends rings. A cell with many windows gets one around them all.
/// That can grow only to the edges of portals, so a maze takes polynomial time, however many paths it has.
void CellVisibility::add(const Cell& cell, Window window) {
    const auto [position, isNew] = positions_.try_emplace(&cell, visibleCells_.size());
    VisibleCell& visible = isNew ? visibleCells_.emplace_back(VisibleCell{&cell, {}}) : visibleCells_[position->second];
    if (std::ranges::any_of(visible.windows, [&](const Window& known) { return hullOf(known, window) == known; }))
        return;

    constexpr std::size_t mostWindows = 8;
    if (++visible.widenings > mostWindows) {
        for (const Window& known : visible.windows) window = hullOf(known, window);
    }
    std::erase_if(visible.windows, [&](const Window& known) { return hullOf(known, window) == window; });
    visible.windows.push_back(window);
    waiting_.emplace_back(&cell, window);
}

/// The shadow of a convex figure is convex, so the points decide. What touches the figure may be its own cover.
bool CellVisibility::isHidden(std::span<const Vec3d> points) const {
    return std::ranges::any_of(antiPortals_, [&](const PlacedFigure* figure) {
        const auto isBehind = [&](const Vec3d& point) {
            const std::optional<PlacedFigure::Passage> passage = figure->passageOf(viewpoint_.eye(), point);
            return passage && passage->enters > 0;
        };
        return std::ranges::all_of(points, isBehind) && !touches(figure->bounds(), boxAround(points));
    });
}

}  // namespace osgserial::portal
