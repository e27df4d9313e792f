#include "paging/grid_strategy.h"

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::paging {
namespace {

/// The part of a grid that one eye asks for.
class GridNeighbourhood {
public:
    GridNeighbourhood(const PagedGrid& node, const Vec3d& eye)
        : node_(node), grid_(node.grid()), center_(nearestPointIn(grid_.extent, eye)) {
        constexpr double mostSlotsEachWay = 100;
        const double most = mostSlotsEachWay * std::min(grid_.slotSize.x, grid_.slotSize.y);
        const double outside = lengthOf(eye - center_);
        loadRadius = std::min(grid_.loadRadius + outside, most);
        holdRadius = std::max(loadRadius, grid_.holdRadius + outside);
    }

    SlotRange slotsToLoad() const {
        const Vec3d reach{loadRadius, loadRadius, 0};
        return slotsIn(grid_, {center_ - reach, center_ + reach});
    }

    /// As seen from above.
    double distanceTo(std::int64_t x, std::int64_t y) const {
        const Vec3d offset = nearestPointIn(boxOfSlots(grid_, {{x, y}, {x, y}}), center_) - center_;
        return std::hypot(offset.x, offset.y);
    }

    /// What is out of view is loaded only within the grid's own radius.
    bool isKeptReady(double distance) const { return distance <= grid_.loadRadius; }

    double needAt(double distance, bool isInView) const {
        const double nearness = grid_.slotSize.x / (grid_.slotSize.x + distance);
        return isInView ? 1 + nearness * (1 + loadRadius / grid_.slotSize.x) : nearness / 2;
    }

    BoundingBoxd finiteBoxOf(const Vec2i& slot) const {
        BoundingBoxd box = boxOfSlot(node_, grid_, slot);
        if (!std::isfinite(box.minimum.z)) box.minimum.z = center_.z - loadRadius;
        if (!std::isfinite(box.maximum.z)) box.maximum.z = center_.z + loadRadius;
        return box;
    }

    /// Rounded down to what PagedGrid::drawingOf() takes. A page that is one step too fine stays as it is, or a camera
    /// that trembles would have it read again and again.
    double pixelSizeStepFor(double pixelSize, const Detail& present) const {
        constexpr int mostDoublings = 20;
        const double finest = grid_.finestDetail;
        if (!(finest > 0 && pixelSize / finest >= 1)) return 0;
        if (present && pixelSize >= *present && pixelSize < std::max(4 * *present, 2 * finest)) return *present;
        return std::ldexp(finest, std::min(std::ilogb(pixelSize / finest), mostDoublings));
    }

    double loadRadius = 0;
    double holdRadius = 0;

private:
    const PagedGrid& node_;
    PageGrid grid_;
    Vec3d center_;
};

Vec2i slotAt(std::int64_t x, std::int64_t y) { return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}; }

}  // namespace

SlotRange slotsIn(const PageGrid& grid, const BoundingBoxd& box) {
    SlotRange range;
    const auto fit = [&](double Vec3d::*axis, double origin, double size, std::int64_t& first, std::int64_t& last) {
        const double from = (std::max(box.minimum.*axis, grid.extent.minimum.*axis) - origin) / size;
        const double to = (std::min(box.maximum.*axis, grid.extent.maximum.*axis) - origin) / size;
        if (!(size > 0) || !std::isfinite(size) || !std::isfinite(origin) || !(from <= to)) return;
        const auto slotOf = [](double place) {
            return static_cast<std::int64_t>(std::clamp<double>(std::floor(place), INT32_MIN, INT32_MAX));
        };
        first = slotOf(from);
        last = slotOf(to);
    };
    fit(&Vec3d::x, grid.origin.x, grid.slotSize.x, range.first.x, range.last.x);
    fit(&Vec3d::y, grid.origin.y, grid.slotSize.y, range.first.y, range.last.y);
    return range;
}

BoundingBoxd boxOfSlots(const PageGrid& grid, const SlotRange& slots) {
    const auto corner = [&](std::int64_t x, std::int64_t y, double z) {
        return Vec3d{grid.origin.x + static_cast<double>(x) * grid.slotSize.x,
                     grid.origin.y + static_cast<double>(y) * grid.slotSize.y, z};
    };
    return {corner(slots.first.x, slots.first.y, grid.extent.minimum.z),
            corner(slots.last.x + 1, slots.last.y + 1, grid.extent.maximum.z)};
}

BoundingBoxd boxOfSlot(const PagedGrid& node, const PageGrid& grid, const Vec2i& slot) {
    BoundingBoxd box = boxOfSlots(grid, {{slot.x, slot.y}, {slot.x, slot.y}});
    if (const std::optional<Vec2d> heights = node.heightsOf(slot)) {
        box.minimum.z = heights->x;
        box.maximum.z = heights->y;
    }
    return box;
}

PageRecord* recordOfSlot(PageStore& store, const Section& section, const PagedGrid& node, const Vec2i& slot) {
    Ref<Node> unsaved = node.unsavedPage(slot);
    PageRecord* record = store.find(section, slot.x, slot.y);
    if (record == nullptr) {
        std::string name = node.fileOf(slot);
        if (name.empty() && !unsaved) return nullptr;
        record = &store.add(section, slot.x, slot.y, std::move(name));
        record->source.slot = slot;
        record->source.mayBeAbsent = !node.listsItsFiles();
    }
    if (record->source.unsaved != unsaved) {
        record->source.name = node.fileOf(slot);
        record->source.unsaved = std::move(unsaved);
        record->isSettled = false;
        record->cancelOrder();
    }
    return record;
}

std::vector<const Page*> chooseSlots(PageStore& store, PageScheduler& scheduler, const Section& section,
                                     const Vec3d& eye, const Pager::BoxTest& isInView,
                                     const Pager::BoxMeasure& pixelSizeIn) {
    const auto& node = dynamic_cast<const PagedGrid&>(*section.node);
    const GridNeighbourhood near(node, eye);
    const auto ask = [&](const Vec2i& slot, double distance) {
        PageRecord* record = recordOfSlot(store, section, node, slot);
        if (record == nullptr) return;
        const BoundingBoxd box = near.finiteBoxOf(slot);
        const bool isSeen = isInView(box);
        if (!isSeen && !near.isKeptReady(distance)) return scheduler.hold(*record);
        const Detail& present = record->source.detail;
        const Detail detail = pixelSizeIn ? Detail(near.pixelSizeStepFor(pixelSizeIn(box), present)) : std::nullopt;
        scheduler.wantDetail(*record, detail, isSeen);
        scheduler.want(*record, near.needAt(distance, isSeen), isSeen);
    };

    const SlotRange range = near.slotsToLoad();
    for (std::int64_t y = range.first.y; y <= range.last.y && !range.isEmpty(); ++y) {
        for (std::int64_t x = range.first.x; x <= range.last.x; ++x) {
            if (const double distance = near.distanceTo(x, y); distance <= near.loadRadius) ask(slotAt(x, y), distance);
        }
    }

    std::vector<const Page*> pages;
    auto& records = store.holderOf(section).children;
    for (auto each = records.lower_bound({section.node, INT64_MIN});
         each != records.end() && each->first.section == section.node; ++each) {
        const PageKey& key = each->first;
        const double distance = near.distanceTo(key.x, key.y);
        if (!(distance <= near.holdRadius)) {
            scheduler.release(each->second);
        } else if (each->second.isLoaded()) {
            if (distance > near.loadRadius) ask(slotAt(key.x, key.y), distance);
            pages.push_back(&each->second);
        }
    }
    return pages;
}

}  // namespace osgserial::paging
