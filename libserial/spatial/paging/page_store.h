#pragma once

#include <set>

#include "paging/page_record.h"

namespace osgserial::paging {

/// Holds the pages, and counts their memory.
class PageStore {
public:
    PageStore(const Registry& registry, PagerOptions given) : options(std::move(given)), reader(registry, options) {}

    /// Stands for the world's own scene.
    PageRecord& world() { return world_; }
    PageRecord& holderOf(const Section& section);
    /// Null if that page has not been asked for lately.
    PageRecord* find(const Section& section, std::int64_t x, std::int64_t y = 0);
    PageRecord& add(const Section& section, std::int64_t x, std::int64_t y, std::string name);

    /// The same one until it is installed or cancelled.
    const std::shared_ptr<PageOrder>& orderFor(PageRecord& record) const;
    /// Gives its record what the order has brought.
    void install(PageOrder& order);
    /// Keeps only the size of what the order has brought, so that room can be made before it is read again.
    void turnAway(PageOrder& order);
    /// With all pages below it, whose records end.
    void drop(PageRecord& record);
    /// Has the heap give what drop() has freed back to the system, once that is worth the time.
    void returnFreedMemory();

    /// A page that has never been loaded is taken to be as large as the largest so far of its detail.
    std::uint64_t estimateFor(const PageRecord& record) const;
    void warn(const std::string& message) const;

    const PagerOptions options;
    const PageReader reader;
    PagerStatistics statistics;
    std::uint64_t changes = 0;     ///< Counts all that may change what the sections show.
    std::optional<Error> refusal;  ///< The first page that was locked or not authentic.

private:
    void noteSize(PageRecord& record, std::uint64_t memory);

    PageRecord world_;
    std::set<std::filesystem::path> failures_;
    std::map<Detail, std::uint64_t> largest_;
    std::uint64_t freed_ = 0;
};

}  // namespace osgserial::paging
