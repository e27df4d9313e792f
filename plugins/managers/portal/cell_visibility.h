#pragma once

#include <unordered_set>

#include "cell_graph.h"
#include "viewpoint.h"

namespace osgserial::portal {

/// The cells that can be seen from a viewpoint, and through which windows. It errs only by seeing too much.
class CellVisibility {
public:
    struct VisibleCell {
        const Cell* cell = nullptr;
        std::vector<Window> windows;
        std::size_t widenings = 0;
    };

    /// Looks through `whole` from each of the cells, past the anti-portals.
    CellVisibility(const Viewpoint& viewpoint, const Window& whole, const Cells& start,
                   std::vector<const PlacedFigure*> antiPortals = {});

    /// False if it gave up on a graph of absurd size.
    bool isComplete() const { return waiting_.empty(); }
    const std::vector<VisibleCell>& visibleCells() const { return visibleCells_; }
    bool sees(const Cell* cell) const { return positions_.contains(cell); }
    std::size_t openingsPassed() const { return passed_.size(); }
    /// Whether one anti-portal hides all that lies between the points.
    bool isHidden(std::span<const Vec3d> points) const;

private:
    void lookThrough(const Opening& opening, const Window& window);
    void add(const Cell& cell, Window window);

    Viewpoint viewpoint_;
    std::vector<const PlacedFigure*> antiPortals_;
    std::vector<VisibleCell> visibleCells_;
    std::unordered_map<const Cell*, std::size_t> positions_;
    std::unordered_set<const Opening*> passed_;
    std::deque<std::pair<const Cell*, Window>> waiting_;
};

}  // namespace osgserial::portal
