#pragma once

#include <map>

#include "paging/page_workers.h"

namespace osgserial::paging {

/// A level of a PagedLOD or a member of a ProxyNode, in `x`, or a slot of a grid.
struct PageKey {
    const Node* section = nullptr;
    std::int64_t x = 0;
    std::int64_t y = 0;
    auto operator<=>(const PageKey&) const = default;
};

/// How much a page matters.
struct Rank {
    std::uint64_t round = 0;  ///< The last in which it was asked for.
    double need = 0;
    auto operator<=>(const Rank&) const = default;
};

/// What is known of a page that has been asked for, whether it is loaded or not. The records form a tree.
struct PageRecord : Page {
    PageRecord() = default;
    PageRecord(const PageRecord&) = delete;
    PageRecord& operator=(const PageRecord&) = delete;
    ~PageRecord() { cancelOrder(); }

    bool isLoaded() const { return content != nullptr; }

    void cancelOrder() {
        if (order) std::exchange(order, nullptr)->record = nullptr;
    }

    /// What is loaded stays until the page has been read again.
    void changeDetail(const Detail& detail) {
        if (detail == source.detail || (isSettled && !isLoaded())) return;
        source.detail = detail;
        isSettled = false;
        cancelOrder();
    }

    PageRecord* parent = nullptr;
    std::map<PageKey, PageRecord> children;
    PageSource source;
    /// Its source has been tried, and has not been dropped or replaced since. Without content, the page is then absent
    /// or has failed.
    bool isSettled = false;
    std::shared_ptr<PageOrder> order;
    NodeSet waysToSections;
    std::uint64_t memory = 0;  ///< While it is loaded.
    /// What it took when it was last read, so that a page that does not fit is not tried again.
    std::uint64_t measuredMemory = 0;
    Detail measuredDetail;

    Rank rank;
    Detail wantedDetail;  ///< In the round of its rank.
    // The last round in which each was so.
    std::uint64_t inView = 0;
    std::uint64_t held = 0;
    std::uint64_t outOfRange = 0;
};

}  // namespace osgserial::paging
