#include "paging/level_strategy.h"

#include <osgserial/assets/named_file.h>

#include <algorithm>
#include <cmath>

namespace osgserial::paging {
namespace {

bool goesByDistance(const LOD& node) { return node.rangeMode == LOD::RangeMode::DistanceFromEyePoint; }

double needOfLevel(const PagedLOD& node, const DetailLevel& level) {
    if (level.position >= node.priorities.size()) return level.overdue;
    return level.overdue * node.priorities[level.position].scale + node.priorities[level.position].offset;
}

/// The coarser levels are wanted too, since they stand in while a finer one is not there.
void askForLevels(PageStore& store, PageScheduler& scheduler, const Section& section,
                  const std::vector<DetailLevel>& levels) {
    constexpr double leastOverdueToHold = 0.8;
    const auto& node = static_cast<const PagedLOD&>(*section.node);
    const bool showsAny = std::ranges::any_of(levels, &DetailLevel::isInRange);
    for (const DetailLevel& level : levels) {
        if (!level.hasFile) continue;
        if (level.isInRange || (showsAny && level.overdue > 1)) {
            scheduler.want(recordOfLevel(store, section, level.position), needOfLevel(node, level), true);
        } else if (PageRecord* record = store.find(section, static_cast<std::int64_t>(level.position))) {
            level.overdue >= leastOverdueToHold ? scheduler.hold(*record) : scheduler.release(*record);
        }
    }
}

}  // namespace

std::vector<DetailLevel> detailLevelsOf(const LOD& node, double measure) {
    constexpr double nearlyZero = 1e-6;
    constexpr double largestSize = 1e29;  // Beside the eye it is infinite, and writers end the last range at 1e30.
    if (!goesByDistance(node)) measure = std::min(measure, largestSize);
    const auto* paged = dynamic_cast<const PagedLOD*>(&node);
    std::vector<DetailLevel> levels;
    for (std::size_t position = 0, nextChild = 0; position < node.ranges.size(); ++position) {
        const double minimum = node.ranges[position].minimum, maximum = node.ranges[position].maximum;
        DetailLevel level{position};
        if (paged != nullptr && position < paged->fileNames.size() && !paged->fileNames[position].empty()) {
            level.hasFile = !paged->disableExternalChildrenPaging;
        } else if (nextChild < node.children.size()) {
            level.child = nextChild++;
        }
        level.fineness = goesByDistance(node) ? -maximum : minimum;
        level.isInRange = measure >= minimum && measure < maximum;
        level.overdue =
            goesByDistance(node) ? maximum / std::max(measure, nearlyZero) : measure / std::max(minimum, nearlyZero);
        if (minimum < maximum) levels.push_back(level);
    }
    std::ranges::stable_sort(levels, {}, &DetailLevel::fineness);
    return levels;
}

double finestMeasureOf(const LOD& node) {
    const std::vector<DetailLevel> levels = detailLevelsOf(node, 0);
    return levels.empty() ? 0 : node.ranges[levels.back().position].minimum;
}

PageRecord& recordOfLevel(PageStore& store, const Section& section, std::size_t position) {
    const auto& node = static_cast<const PagedLOD&>(*section.node);
    const auto x = static_cast<std::int64_t>(position);
    PageRecord* known = store.find(section, x);
    return known != nullptr ? *known
                            : store.add(section, x, 0, nameInDatabase(node.databasePath, node.fileNames[position]));
}

std::vector<const DetailLevel*> standInsFor(const DetailLevel& missing, const std::vector<DetailLevel>& levels) {
    std::vector<const DetailLevel*> standIns;
    for (const DetailLevel& level : levels) {
        if (level.fineness < missing.fineness) standIns.push_back(&level);
    }
    std::ranges::reverse(standIns);
    for (const DetailLevel& level : levels) {
        if (level.fineness > missing.fineness) standIns.push_back(&level);
    }
    return standIns;
}

std::vector<Pager::Level> chooseLevels(PageStore& store, PageScheduler& scheduler, const Section& section,
                                       double measure) {
    const auto& node = static_cast<const PagedLOD&>(*section.node);
    const std::vector<DetailLevel> levels = detailLevelsOf(node, measure);
    askForLevels(store, scheduler, section, levels);

    const auto pageOf = [&](const DetailLevel& level) {
        PageRecord* record = store.find(section, static_cast<std::int64_t>(level.position));
        return record != nullptr && record->isLoaded() ? record : nullptr;
    };
    const auto isThere = [&](const DetailLevel* level) { return level->child || pageOf(*level) != nullptr; };
    const auto missing =
        std::ranges::find_if(levels, [&](const DetailLevel& level) { return level.isInRange && !isThere(&level); });

    const DetailLevel* standIn = nullptr;
    if (missing != levels.end()) {
        const std::vector<const DetailLevel*> standIns = standInsFor(*missing, levels);
        if (const auto found = std::ranges::find_if(standIns, isThere); found != standIns.end()) standIn = *found;
        if (standIn != nullptr && !standIn->child) scheduler.want(*pageOf(*standIn), standIn->overdue, true);
    }

    std::vector<Pager::Level> shown;
    for (const DetailLevel& level : levels) {
        // The parts of one level, each in a file of its own, take the stand-in's place together.
        const bool isReplaced = standIn != nullptr && !standIn->isInRange && level.fineness == missing->fineness;
        if (&level == standIn || (level.isInRange && !isReplaced && isThere(&level)))
            shown.push_back({pageOf(level), level.child.value_or(0)});
    }
    if (shown.empty() && missing != levels.end() && !node.children.empty()) shown.emplace_back();
    return shown;
}

}  // namespace osgserial::paging
