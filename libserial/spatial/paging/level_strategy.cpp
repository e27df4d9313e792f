#include "paging/level_strategy.h"

#include <algorithm>

namespace osgserial::paging {
namespace {

/// How many times nearer or larger the node is than where the level begins to show.
double overdueOf(const LOD& node, const DetailLevel& level, double measure) {
    constexpr double nearlyZero = 1e-6;
    const LOD::Range& range = node.ranges[level.slot];
    return node.rangeMode == LOD::RangeMode::DistanceFromEyePoint
               ? range.maximum / std::max(measure, nearlyZero)
               : measure / std::max<double>(range.minimum, nearlyZero);
}

/// The coarser levels are wanted too, since they stand in while a finer one is not there.
void askForLevels(PageStore& store, PageScheduler& scheduler, const Section& section, const DetailLevels& levels,
                  double measure, bool showsAny) {
    constexpr double leastOverdueToHold = 0.8;
    const auto& node = static_cast<const PagedLOD&>(*section.node);
    for (const DetailLevel& level : levels.all()) {
        if (level.fileName.empty()) continue;
        const double overdue = overdueOf(node, level, measure);
        if (isInRange(node, level.slot, measure) || (showsAny && overdue > 1)) {
            const auto [offset, scale] =
                level.slot < node.priorities.size() ? node.priorities[level.slot] : PagedLOD::Priority();
            scheduler.want(recordOfFile(store, section, level.slot, level.fileName), overdue * scale + offset, true);
        } else if (PageRecord* record = store.find(section, static_cast<std::int64_t>(level.slot))) {
            overdue >= leastOverdueToHold ? scheduler.hold(*record) : scheduler.release(*record);
        }
    }
}

}  // namespace

PageRecord& recordOfFile(PageStore& store, const Section& section, std::size_t slot, std::string_view fileName) {
    const auto x = static_cast<std::int64_t>(slot);
    PageRecord* known = store.find(section, x);
    return known != nullptr ? *known : store.add(section, x, 0, nameInDatabase(*section.node, fileName));
}

std::vector<Pager::Level> chooseLevels(PageStore& store, PageScheduler& scheduler, const Section& section,
                                       double measure) {
    const auto& node = static_cast<const PagedLOD&>(*section.node);
    const DetailLevels levels(node);
    const DetailLevels::Choice inRange = levels.at(measure);
    askForLevels(store, scheduler, section, levels, measure, !inRange.empty());

    const auto pageOf = [&](const DetailLevel& level) {
        PageRecord* record = store.find(section, static_cast<std::int64_t>(level.slot));
        return record != nullptr && record->isLoaded() ? record : nullptr;
    };
    const auto contentOf = [&](const DetailLevel& level) {
        return level.child || pageOf(level) != nullptr ? LevelContent::Drawn : LevelContent::Missing;
    };
    std::vector<Pager::Level> shown;
    for (const DetailLevel* level : levels.withStandIns(inRange, contentOf)) {
        PageRecord* page = pageOf(*level);
        if (page != nullptr && !isInRange(node, level->slot, measure))
            scheduler.want(*page, overdueOf(node, *level, measure), true);
        if (page != nullptr || level->child) shown.push_back({page, level->child.value_or(0)});
    }
    if (shown.empty() && !inRange.empty() && !node.children.empty()) shown.emplace_back();
    return shown;
}

}  // namespace osgserial::paging
