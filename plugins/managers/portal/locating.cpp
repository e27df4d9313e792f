// What a CellGraph says about places and paths.

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "cell_graph.h"

namespace osgserial::portal {
namespace {

const Enclosure* smallestOf(const std::vector<const Enclosure*>& enclosures, const auto& counts) {
    const Enclosure* smallest = nullptr;
    const auto rankOf = [](const Enclosure* each) { return std::pair(each->figure.volume(), each->id); };
    for (const Enclosure* each : enclosures) {
        if (counts(*each) && (smallest == nullptr || rankOf(each) < rankOf(smallest))) smallest = each;
    }
    return smallest;
}

/// The place between 0 and 1 at which the line goes through to the opening's target.
std::optional<double> crossingOf(const Opening& opening, const Vec3d& from, const Vec3d& to) {
    if (!opening.isOpen() || !opening.figure.exists() || dot(to - from, opening.ahead) < 0) return std::nullopt;
    const std::optional<PlacedFigure::Passage> passage = opening.figure.passageOf(from, to);
    if (!passage) return std::nullopt;
    if (opening.figure.isQuad()) return passage->enters;
    if (opening.portal->leadsOut) return passage->leaves < 1 ? std::optional(passage->leaves) : std::nullopt;
    return passage->enters > 0 ? std::optional(passage->enters) : std::nullopt;
}

}  // namespace

std::vector<const Enclosure*> CellGraph::enclosuresTouching(const BoundingBoxd& box, std::size_t most) const {
    std::vector<const Enclosure*> found;
    if (enclosures_.empty()) return found;
    enclosureIndex_->search(box, [&](const Instance& entry) {
        if (enclosures_[entry.id].figure.touches(box)) found.push_back(&enclosures_[entry.id]);
        ++effort_;
        return --most > 0;
    });
    return found;
}

const Cell& CellGraph::cellAt(const Vec3d& point) const {
    constexpr std::size_t mostOverlaps = 32;
    const Enclosure* smallest =
        smallestOf(enclosuresTouching({point, point}, mostOverlaps), [](const Enclosure& /*each*/) { return true; });
    return smallest != nullptr ? *smallest->cell : outside_;
}

Cells CellGraph::withOpenings(Cells cells, const BoundingBoxd& box) const {
    openingIndex_->search(box, [&](const Instance& entry) {
        const Opening& opening = openings_[entry.id];
        ++effort_;
        if (opening.figure.isQuad() || (opening.figure.touches(box) && !opening.figure.holds(box)))
            cells.insert(cells.end(), {opening.from, opening.to});
        return true;
    });
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    return cells;
}

Cells CellGraph::cellsByOpenings(const BoundingBoxd& box, const Cell& home) const { return withOpenings({&home}, box); }

Cells CellGraph::cellsTouching(const BoundingBoxd& box) const {
    const std::vector<const Enclosure*> touched = enclosuresTouching(box, SIZE_MAX);
    const Enclosure* holder = smallestOf(touched, [&](const Enclosure& each) { return each.figure.holds(box); });
    Cells cells{holder != nullptr ? holder->cell : &outside_};
    for (const Enclosure* each : touched) {
        if (each->cell == cells.back()) continue;
        if (holder == nullptr || !each->figure.surrounds(holder->figure)) cells.push_back(each->cell);
    }
    return withOpenings(std::move(cells), box);
}

const Cell& CellGraph::follow(const Cell& start, const Vec3d& from, const Vec3d& to, const Shift& shift) const {
    const Cell* cell = &start;
    const Portal* wayBack = nullptr;
    for (double reached = -1;;) {
        const Opening* next = nullptr;
        double nextPlace = HUGE_VAL;
        for (const Opening* exit : cell->exits) {
            const auto motion = shift.motions.find(exit);
            const Vec3d relativeStart = motion == shift.motions.end() ? from : transformPoint(from, motion->second);
            const std::optional<double> place = crossingOf(*exit, relativeStart, to);
            if (!place || *place <= reached || *place >= nextPlace || exit->portal == wayBack) continue;
            next = exit;
            nextPlace = *place;
        }
        if (next == nullptr) return *cell;
        cell = next->to;
        reached = nextPlace;
        wayBack = next->figure.isQuad() ? next->twin : nullptr;  // A straight line can leave a solid again.
    }
}

}  // namespace osgserial::portal
