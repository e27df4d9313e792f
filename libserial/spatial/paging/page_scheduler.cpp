#include "paging/page_scheduler.h"

#include <algorithm>
#include <limits>
#include <unordered_set>

namespace osgserial::paging {

void PageScheduler::want(PageRecord& record, double need, bool isInView) const {
    constexpr double greatestNeed = 1e300;
    record.rank = std::max(record.rank, {round_, need > 0 ? std::min(need, greatestNeed) : 0});
    if (isInView) record.inView = round_;
    hold(record);
}

void PageScheduler::wantDetail(PageRecord& record, const Detail& detail, bool isInView) const {
    Detail& wanted = record.wantedDetail;
    const bool wasInView = record.inView == round_;
    if (record.rank.round < round_ || (isInView && !wasInView)) wanted = detail;
    if (isInView) wanted = std::min(wanted, detail);
    if (!isInView && !wasInView) wanted = std::max({wanted, detail, record.source.detail});
}

bool PageScheduler::update() {
    const std::uint64_t changesBefore = store_.changes;
    takeInArrivals();
    expireBelow(store_.world());
    plan();
    ++round_;
    hasWaited_ = false;
    return store_.changes != changesBefore;
}

bool PageScheduler::wait() {
    const std::uint64_t changesBefore = store_.changes;
    hasWaited_ = true;
    do {
        workers_.waitUntilIdle();
        takeInArrivals();
        plan();
    } while (store_.statistics.pending > 0);
    return store_.changes != changesBefore;
}

void PageScheduler::takeInArrivals() {
    for (const auto& order : workers_.collect()) {
        // Dropping it again for lack of memory would leave a gap where the page that it replaces was.
        const bool isTooLarge = order->record != nullptr && order->record->isLoaded() &&
                                order->memory > order->estimate &&
                                store_.statistics.memory + order->memory > store_.options.memoryBudget;
        isTooLarge ? store_.turnAway(*order) : store_.install(*order);
    }
}

void PageScheduler::expireBelow(PageRecord& holder) {
    constexpr std::uint64_t roundsOutOfSight = 600;
    for (auto each = holder.children.begin(); each != holder.children.end();) {
        PageRecord& record = each->second;
        if (record.held < round_ && (record.outOfRange == round_ || record.held + roundsOutOfSight < round_)) {
            store_.drop(record);
            each = holder.children.erase(each);
        } else {
            expireBelow(record);
            ++each;
        }
    }
}

void PageScheduler::listBelow(PageRecord& holder, const Rank& ceiling, std::vector<Ranked>& list) const {
    constexpr double advantageOfLoaded = 1.25;  // Or a camera that trembles would swap two pages in every round.
    for (auto& [key, record] : holder.children) {
        if (!record.isLoaded() && (record.isSettled || record.rank.round < round_)) continue;
        const double need = record.rank.need * (record.isLoaded() ? advantageOfLoaded : 1);
        const Rank rank = std::min({record.rank.round, need}, ceiling);
        list.push_back({&record, rank});
        listBelow(record, rank, list);
    }
}

/// The pages that are loaded or wanted, the most needed first. Parents come before their children.
std::vector<PageScheduler::Ranked> PageScheduler::ranking() const {
    std::vector<Ranked> list;
    listBelow(store_.world(), {round_, std::numeric_limits<double>::infinity()}, list);
    std::ranges::stable_sort(list, std::greater(), &Ranked::rank);
    return list;
}

void PageScheduler::plan() {
    constexpr std::size_t ordersToMakeRoomFor = 8;
    const std::uint64_t budget = store_.options.memoryBudget;
    PagerStatistics& statistics = store_.statistics;
    std::unordered_set<const PageRecord*> admitted{&store_.world()};
    std::vector<PageRecord*> spare;
    PageWorkers::Orders orders;
    std::uint64_t promised = 0, neededSoon = 0, pendingInView = 0, refusedInView = 0;
    statistics.pending = 0;

    for (const Ranked& each : ranking()) {
        PageRecord& record = *each.record;
        const bool isInView = record.inView == round_;
        const bool isAsked = each.rank.round == round_ && admitted.contains(record.parent);
        if (isAsked) record.changeDetail(record.wantedDetail);
        const auto claim = [&](std::uint64_t bytes) {
            const bool fits = isAsked && bytes <= budget - promised;
            promised += fits ? bytes : 0;
            return fits;
        };
        const bool hasRoom = claim(record.isLoaded() ? record.memory : 0);
        if (record.isLoaded() && hasRoom) admitted.insert(&record);
        if (record.isLoaded() && !hasRoom) spare.push_back(&record);
        if (record.isSettled || (hasWaited_ && !isInView)) continue;

        const std::uint64_t estimate = store_.estimateFor(record);
        if (!hasRoom || !claim(estimate)) {
            refusedInView += isInView ? 1 : 0;
            continue;
        }
        pendingInView += isInView ? 1 : 0;
        if (++statistics.pending <= ordersToMakeRoomFor) neededSoon += estimate;
        if (const auto& order = store_.orderFor(record); !order->isStarted) {
            order->estimate = estimate;
            orders.push_back(order);
        }
    }

    for (; !spare.empty() && statistics.memory + neededSoon > budget; spare.pop_back()) store_.drop(*spare.back());
    store_.returnFreedMemory();
    workers_.start(std::move(orders), budget - statistics.memory);

    // While pages are on their way, their real sizes may still leave room.
    statistics.pending += pendingInView > 0 ? refusedInView : 0;
    statistics.overBudget = pendingInView > 0 ? 0 : refusedInView;
    if (statistics.overBudget > 0 && !std::exchange(hasWarnedOfBudget_, true))
        store_.warn(
            "the view needs more than the memory budget holds, so parts are coarse or left out; raise --memory");
}

void PageScheduler::loadNow(PageRecord& record) {
    constexpr double step = 1e-15;  // So that these stay below all that a view needs.
    lastUse_ += step;
    std::unordered_set<const PageRecord*> path;
    for (PageRecord* used = &record; used != nullptr; used = used->parent) {
        want(*used, lastUse_, false);
        path.insert(used);
    }
    record.changeDetail(record.wantedDetail = std::nullopt);
    if (record.isSettled) return;

    const std::uint64_t budget = store_.options.memoryBudget, estimate = store_.estimateFor(record);
    if (store_.statistics.memory + estimate > budget) {
        // More than is needed, since ranking takes longer than reading a small page.
        std::vector<Ranked> list = ranking();
        for (; !list.empty() && store_.statistics.memory + estimate > budget - budget / 8; list.pop_back()) {
            if (!path.contains(list.back().record)) store_.drop(*list.back().record);
        }
        store_.returnFreedMemory();
    }
    record.cancelOrder();
    const std::shared_ptr<PageOrder> order = store_.orderFor(record);
    store_.reader.run(*order);
    store_.install(*order);
}

}  // namespace osgserial::paging
