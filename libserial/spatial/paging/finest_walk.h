#pragma once

#include "paging/grid_strategy.h"
#include "paging/level_strategy.h"

namespace osgserial::paging {

/// One call of Pager::forEachFinestPart(). Only pages make it recurse, and their depth has a limit.
class FinestWalk {
public:
    using Visit = std::function<bool(const Pager::Part&)>;

    FinestWalk(PageStore& store, PageScheduler& scheduler, const Pager::BoxTest& touches, const Visit& visit,
               std::uint32_t mask)
        : store_(store), scheduler_(scheduler), touches_(touches), visit_(visit), mask_(mask) {}

    void run(const Ref<Node>& root);

private:
    /// A node that waits, with what lies above it.
    struct Step {
        Ref<Node> node;
        Matrix toWorld;
        std::size_t depth = 0;
    };

    void walk(const Ref<Node>& root, const Page* page, const NodeSet& waysToSections, const Matrix& toWorld);
    std::vector<Ref<Node>> goInto(const Section& section, const Matrix& toWorld);
    std::vector<Ref<Node>> goIntoLevels(const Section& section, const Matrix& toWorld);
    void goIntoProxy(const Section& section, const Matrix& toWorld);
    void goIntoSlots(const Section& section, const PageGrid& grid, const SlotRange& slots, const Matrix& toWorld);
    bool load(PageRecord& record);
    bool goIntoPage(PageRecord& record, const Matrix& toWorld);
    bool isTouched(const BoundingBoxd& box, const Matrix& toWorld) const;
    void spend(std::uint64_t effort);

    PageStore& store_;
    PageScheduler& scheduler_;
    const Pager::BoxTest& touches_;
    const Visit& visit_;
    std::uint32_t mask_;
    std::vector<Ref<Node>> path_;
    NodeSet onPath_;
    std::unordered_set<std::size_t> filesSeen_;  ///< By their hashes.
    NodeClasses classes_;
    std::uint64_t effort_ = 0;
    bool isStopped_ = false;
};

}  // namespace osgserial::paging
