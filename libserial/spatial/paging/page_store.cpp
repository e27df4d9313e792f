#include "paging/page_store.h"

#include <osgserial/platform/memory.h>

namespace osgserial::paging {

PageRecord& PageStore::holderOf(const Section& section) {
    return section.within != nullptr ? static_cast<PageRecord&>(const_cast<Page&>(*section.within)) : world_;
}

PageRecord* PageStore::find(const Section& section, std::int64_t x, std::int64_t y) {
    auto& records = holderOf(section).children;
    const auto found = records.find({section.node, x, y});
    return found != records.end() ? &found->second : nullptr;
}

PageRecord& PageStore::add(const Section& section, std::int64_t x, std::int64_t y, std::string name) {
    PageRecord& holder = holderOf(section);
    PageRecord& record = holder.children[{section.node, x, y}];
    record.parent = &holder;
    record.section = section.node;
    record.source = {std::move(name), holder.file.parent_path(), holder.source.topFolder};
    if (section.folder != nullptr) record.source.folder = *section.folder;
    if (section.folder != nullptr && &holder == &world_) record.source.topFolder = *section.folder;
    return record;
}

const std::shared_ptr<PageOrder>& PageStore::orderFor(PageRecord& record) const {
    if (record.order) return record.order;
    const auto order = std::make_shared<PageOrder>();
    order->source = record.source;
    order->parent = *record.parent;
    order->page.section = record.section;
    order->record = &record;
    for (const PageRecord* above = record.parent; above != &world_; above = above->parent)
        order->ancestors.push_back(above->file);
    return record.order = order;
}

void PageStore::install(PageOrder& order) {
    if (order.record == nullptr) return;
    PageRecord& record = *order.record;
    record.cancelOrder();
    drop(record);
    record.isSettled = true;
    ++changes;
    if (!refusal) refusal = order.refusal;
    if (!order.failure.empty() && failures_.insert(record.source.folder / record.source.name).second) {
        ++statistics.failed;
        warn("the page " + reader.finder().quoted(record.source.name) + " is left out: " + order.failure);
    }
    if (!order.page.content) return;
    static_cast<Page&>(record) = std::move(order.page);
    record.waysToSections = std::move(order.waysToSections);
    record.memory = order.memory;
    noteSize(record, order.memory);
    statistics.memory += record.memory;
    ++statistics.loaded;
    ++statistics.loads;
}

void PageStore::turnAway(PageOrder& order) {
    noteSize(*order.record, order.memory);
    order.record->cancelOrder();
}

void PageStore::noteSize(PageRecord& record, std::uint64_t memory) {
    record.measuredMemory = memory;
    record.measuredDetail = record.source.detail;
    std::uint64_t& largest = largest_[record.measuredDetail];
    largest = std::max(largest, memory);
}

void PageStore::drop(PageRecord& record) {
    if (!record.isLoaded()) return;
    for (auto& [key, child] : record.children) drop(child);
    record.children.clear();
    if (options.onDrop) options.onDrop(record);
    record.attachment.reset();
    record.content.reset();
    record.waysToSections = {};
    record.isSettled = false;
    statistics.memory -= record.memory;
    --statistics.loaded;
    freed_ += record.memory;
    ++changes;
}

// Pages are made on one thread's heap and their copies in OpenGL on another's, so neither can use the other's holes.
void PageStore::returnFreedMemory() {
    if (freed_ < options.memoryBudget / 64) return;
    freed_ = 0;
    trimHeap();
}

std::uint64_t PageStore::estimateFor(const PageRecord& record) const {
    if (record.measuredMemory > 0 && record.measuredDetail == record.source.detail) return record.measuredMemory;
    const std::uint64_t most = options.memoryBudget / 4;  // One giant must not shut out all others.
    const auto coarser = largest_.upper_bound(record.source.detail);
    if (coarser != largest_.begin()) return std::min(std::prev(coarser)->second, most);
    return largest_.empty() ? most : most / 4;  // Or the first few would push out all that is loaded.
}

void PageStore::warn(const std::string& message) const {
    if (options.onWarning) options.onWarning({message});
}

}  // namespace osgserial::paging
