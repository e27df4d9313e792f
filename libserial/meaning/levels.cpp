#include <osgserial/core/is_any_of.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>

namespace osgserial {
namespace {

bool goesByDistance(const LOD& lod) { return lod.rangeMode == LOD::RangeMode::DistanceFromEyePoint; }

}  // namespace

double measureOf(const LOD& lod, const BoundingSphered& sphere, const Vec3d& eye, double pixelSize) {
    constexpr double largestSize = 1e29;  // Beside the eye it is infinite, and writers end the last range at 1e30.
    if (!goesByDistance(lod)) return std::min(2 * sphere.radius / pixelSize, largestSize);
    return lengthOf((lod.centerMode == CenterMode::BoundingSphereCenter ? sphere.center : lod.userBound.center) - eye);
}

bool isInRange(const LOD& lod, std::size_t slot, double measure) {
    return slot < lod.ranges.size() && measure >= lod.ranges[slot].minimum && measure < lod.ranges[slot].maximum;
}

bool drawsByItself(const Node& node) {
    if (node.provenance.standsFor || isAnyOf<CustomDrawing, PagedGrid, terrain::TerrainTile>(node)) return true;
    if (typeid(node) == typeid(Geometry)) {
        const auto& mesh = static_cast<const Geometry&>(node);
        return !mesh.primitiveSets.empty() && VertexPositions(mesh).size() > 0;
    }
    return loadsFiles(node) || !(isAnyOf<Group, Geode>(node) || typeid(node) == typeid(Node));
}

LevelContent contentOfLevel(const Ref<Node>& node) {
    constexpr std::size_t mostEmptyGroups = 100;  // So that cycles and shared groups cost little.
    std::vector<Ref<Node>> waiting;
    if (node) waiting.push_back(node);
    for (std::size_t count = 0; !waiting.empty(); ++count) {
        const Ref<Node> next = std::move(waiting.back());
        waiting.pop_back();
        if (count == mostEmptyGroups || drawsByItself(*next)) return LevelContent::Drawn;
        std::ranges::move(childrenOf(*next), std::back_inserter(waiting));
    }
    return LevelContent::Blank;
}

// Writers spell "no limit" as 1e10, 1e30 or the largest float, and mix them.
DetailLevels::DetailLevels(const LOD& lod) : lod_(lod), unlimited_(goesByDistance(lod) ? 1e9 : 1e5) {
    for (const auto& [minimum, maximum] : lod.ranges) {
        if (minimum < maximum) unlimited_ = std::max(unlimited_, 2.0 * minimum);
    }
    const std::vector<Slot> slots = slotsOf(lod);
    for (std::size_t slot = 0; slot < lod.ranges.size(); ++slot) {
        const Span span = spanOf(slot);
        if (!(span.start < span.end)) continue;
        levels_.push_back({slot < slots.size() ? slots[slot] : Slot(), slot});
        starts_.push_back(span.start);
    }
    std::ranges::sort(starts_);
    starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
    for (DetailLevel& level : levels_)
        level.stage =
            static_cast<std::size_t>(std::ranges::lower_bound(starts_, spanOf(level.slot).start) - starts_.begin());
}

DetailLevels::Span DetailLevels::spanOf(std::size_t slot) const {
    const double low = std::max<double>(lod_.ranges[slot].minimum, 0);
    const double high = std::min<double>(lod_.ranges[slot].maximum, unlimited_);
    return goesByDistance(lod_) ? Span{-high, -low} : Span{low, high};
}

DetailLevels::Choice DetailLevels::select(const auto& isChosen) const {
    Choice chosen;
    for (const DetailLevel& level : levels_) {
        if (isChosen(level)) chosen.push_back(&level);
    }
    return chosen;
}

DetailLevels::Choice DetailLevels::at(double measure) const {
    return select([&](const DetailLevel& level) { return isInRange(lod_, level.slot, measure); });
}

DetailLevels::Choice DetailLevels::ofStage(std::size_t stage) const {
    if (levels_.empty()) return {};
    stage = std::min(stage, stageCount() - 1);
    double end = stage + 1 < stageCount() ? starts_[stage + 1] : unlimited_;
    for (const DetailLevel& level : levels_) {
        if (level.stage == stage) end = std::min(end, spanOf(level.slot).end);
    }
    // In the middle of a stage, the level before it has gone even if the two overlap a little.
    const double middle = (starts_[stage] + end) / 2;
    return select([&](const DetailLevel& level) { return level.stage <= stage && spanOf(level.slot).end > middle; });
}

DetailLevels::Choice DetailLevels::withStandIns(
    Choice wanted, const std::function<LevelContent(const DetailLevel&)>& contentOf) const {
    /// The stage at which these levels fall short, if they do.
    const auto gapIn = [&](const Choice& choice) -> std::optional<std::size_t> {
        std::optional<std::size_t> lastBlank;
        bool draws = false;
        for (const DetailLevel* level : choice) {
            const LevelContent content = contentOf(*level);
            if (content == LevelContent::Missing) return level->stage;
            draws = draws || content == LevelContent::Drawn;
            lastBlank = std::max(lastBlank.value_or(0), level->stage);
        }
        return draws ? std::nullopt : lastBlank;
    };
    const std::optional<std::size_t> gap = gapIn(wanted);
    if (!gap) return wanted;

    std::vector<Choice> stages(stageCount());
    for (const DetailLevel& level : levels_) stages[level.stage].push_back(&level);
    for (std::size_t step = 1; step < stages.size(); ++step) {
        Choice& standIns = stages[step <= *gap ? *gap - step : step];
        if (gapIn(standIns)) continue;
        std::erase_if(standIns, [&](const DetailLevel* level) { return std::ranges::binary_search(wanted, level); });
        // The parts of one stage give way together, unless they only add to what shows anyway.
        if (!standIns.empty()) std::erase_if(wanted, [&](const DetailLevel* level) { return level->stage == *gap; });
        std::erase_if(wanted, [&](const DetailLevel* level) { return contentOf(*level) == LevelContent::Missing; });
        wanted.insert(wanted.end(), standIns.begin(), standIns.end());
        std::ranges::sort(wanted);
        break;
    }
    return wanted;
}

}  // namespace osgserial
