#pragma once

#include <unordered_set>

#include "cell_graph.h"

namespace osgserial::portal {

/// Keeps a cell graph of a scene, and knows in which cells each instance is.
class CellMembership final : public SceneObserver {
public:
    /// `objects` is the scene's index, which hears of each change first.
    CellMembership(const SpatialIndex& objects, IndexMaker makeIndex)
        : graph_(std::move(makeIndex)), objects_(objects) {}

    void added(std::span<const Instance* const> instances) override;
    void moved(std::span<const Move> moves) override;
    void removing(std::span<const Instance* const> instances) override;

    /// Without a zone, the instance goes back to the anchor of those above it.
    void setAnchor(const Instance& instance, const std::optional<std::string>& zone);

    const CellGraph& graph() const { return graph_; }
    const Cell& homeOf(const Instance& instance);
    /// Its home, and those that it visits, in the order of their addresses.
    const Cells& cellsOf(const Instance& instance);
    /// Objects that are anchored may lie anywhere.
    const std::unordered_set<const Instance*>& anchoredIn(const Cell& cell) { return anchored_[cell.name]; }
    /// The bits of a mask that show the instance for certain: none below a switch or a LOD.
    std::uint32_t certainMaskOf(const Instance& instance) const { return members_[instance.id].certainMask; }

private:
    struct Member {
        const std::string* anchor = nullptr;  ///< A key of `anchored_`.
        const Cell* home = nullptr;           ///< As last found; a change of the graph may have outdated it.
        Cells cells;                          ///< Empty until they are asked for.
        std::uint32_t certainMask = 0;
    };

    void rebuild();
    void inheritAnchor(const Instance& instance);
    void dropAnchor(const Instance& instance);
    const Cell* anchorOf(const Instance& instance) const;
    void follow(const Instance& instance, const Vec3d& from, const CellGraph::Shift& shift);

    CellGraph graph_;
    const SpatialIndex& objects_;
    std::vector<Member> members_;  ///< By id.
    Instances markers_;
    std::unordered_map<const Instance*, std::string> givenAnchors_;
    std::map<std::string, std::unordered_set<const Instance*>> anchored_;  ///< By the name of a zone.
};

}  // namespace osgserial::portal
