#include "paging/finest_walk.h"

#include <osgserial/meaning/box_builder.h>
#include <osgserial/spatial/visitor.h>

namespace osgserial::paging {
namespace {

constexpr double farAway = 1e12;

/// Where the files of a PagedLOD or a ProxyNode are said to lie. Everywhere if it does not say.
BoundingBoxd claimOf(const auto& loader) {
    const BoundingSphered& sphere = loader.userBound;
    if (loader.centerMode != CenterMode::UserDefinedCenter || !(sphere.radius > 0) || !isFinite(sphere.center))
        return PageGrid().extent;
    const Vec3d reach{sphere.radius, sphere.radius, sphere.radius};
    return {sphere.center - reach, sphere.center + reach};
}

}  // namespace

void FinestWalk::run(const Ref<Node>& root) { walk(root, nullptr, waysToSections(NodeGraph(root)), {}); }

void FinestWalk::walk(const Ref<Node>& root, const Page* page, const NodeSet& waysToSections, const Matrix& toWorld) {
    const std::size_t outerDepth = path_.size();
    const auto climbTo = [&](std::size_t depth) {
        for (; path_.size() > depth; path_.pop_back()) onPath_.erase(path_.back().get());
    };
    for (std::vector<Step> waiting{{root, toWorld, outerDepth}}; !waiting.empty() && !isStopped_;) {
        const Step step = std::move(waiting.back());
        waiting.pop_back();
        climbTo(step.depth);
        const Node* node = step.node.get();
        if (node == nullptr || (node->nodeMask & mask_) == 0 || onPath_.contains(node)) continue;
        spend(1);
        if (!waysToSections.contains(node)) {
            isStopped_ = !visit_({step.node, path_, step.toWorld, page});
            continue;
        }
        if (leavesWorld(*node, classes_.of(*node).role)) continue;
        path_.push_back(step.node);
        onPath_.insert(node);
        const Matrix inner = localMatrixOf(*node) * step.toWorld;
        const std::vector<Ref<Node>> children = goInto({node, page}, inner);
        for (std::size_t i = children.size(); i-- > 0;) waiting.push_back({children[i], inner, path_.size()});
    }
    climbTo(outerDepth);
}

/// Goes through the node's pages, and returns those of its own children that count.
std::vector<Ref<Node>> FinestWalk::goInto(const Section& section, const Matrix& toWorld) {
    const Node& node = *section.node;
    const NodeClass& kind = classes_.of(node);
    if (hasLevels(kind.role)) return goIntoLevels(section, toWorld);
    if (kind.role == NodeRole::Proxy) goIntoProxy(section, toWorld);
    if (const auto* paged = dynamic_cast<const PagedGrid*>(&node)) {
        const PageGrid grid = paged->grid();
        goIntoSlots(section, grid, slotsIn(grid, grid.extent), toWorld);
    }
    if (kind.drawsItself) return childrenOf(node);  // Its drawing is new each time, and no way is known through it.
    const Children all(node, kind);
    std::vector<Ref<Node>> shown;
    for (std::size_t child = 0; child < all.size(); ++child) {
        if (isSwitchedOn(node, kind.role, child)) shown.push_back(all[child]);
    }
    return shown;
}

std::vector<Ref<Node>> FinestWalk::goIntoLevels(const Section& section, const Matrix& toWorld) {
    const auto& node = static_cast<const LOD&>(*section.node);
    std::vector<Ref<Node>> children;
    if (!isTouched(claimOf(node), toWorld)) return children;
    const auto recordOf = [&](const DetailLevel& level) -> PageRecord& {
        return recordOfFile(store_, section, level.slot, level.fileName);
    };
    const auto contentOf = [&](const DetailLevel& level) {
        if (level.child) return contentOfLevel(node.children[*level.child]);
        return !level.fileName.empty() && load(recordOf(level)) ? contentOfLevel(recordOf(level).content)
                                                                : LevelContent::Missing;
    };
    const DetailLevels levels(node);
    for (const DetailLevel* level : levels.withStandIns(levels.finest(), contentOf)) {
        if (level->child) children.push_back(node.children[*level->child]);
        if (!level->fileName.empty()) goIntoPage(recordOf(*level), toWorld);
    }
    return children;
}

void FinestWalk::goIntoProxy(const Section& section, const Matrix& toWorld) {
    const auto& proxy = static_cast<const ProxyNode&>(*section.node);
    if (!isTouched(claimOf(proxy), toWorld)) return;
    const std::vector<Slot> slots = slotsOf(proxy);
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (!slots[slot].fileName.empty())
            goIntoPage(recordOfFile(store_, section, slot, slots[slot].fileName), toWorld);
    }
}

/// Halves the range until it is one slot, so that a ray finds its few among any number.
void FinestWalk::goIntoSlots(const Section& section, const PageGrid& grid, const SlotRange& slots,
                             const Matrix& toWorld) {
    if (isStopped_ || slots.isEmpty() || !isTouched(boxOfSlots(grid, slots), toWorld)) return;
    spend(1);
    if (slots.first != slots.last) {
        const bool isWide = slots.last.x - slots.first.x > slots.last.y - slots.first.y;
        const auto axis = isWide ? &Vec2<std::int64_t>::x : &Vec2<std::int64_t>::y;
        SlotRange lower = slots, upper = slots;
        lower.last.*axis = slots.first.*axis + (slots.last.*axis - slots.first.*axis) / 2;
        upper.first.*axis = lower.last.*axis + 1;
        goIntoSlots(section, grid, lower, toWorld);
        return goIntoSlots(section, grid, upper, toWorld);
    }
    const auto& node = dynamic_cast<const PagedGrid&>(*section.node);
    const Vec2i slot{static_cast<std::int32_t>(slots.first.x), static_cast<std::int32_t>(slots.first.y)};
    if (!isTouched(boxOfSlot(node, grid, slot), toWorld)) return;
    PageRecord* record = recordOfSlot(store_, section, node, slot);
    if (record != nullptr && !goIntoPage(*record, toWorld))
        store_.holderOf(section).children.erase({section.node, slot.x, slot.y});
}

/// False if the page is absent or has failed.
bool FinestWalk::load(PageRecord& record) {
    constexpr std::uint64_t effortOfAFile = 100;
    const bool isRead = !record.isSettled;
    scheduler_.loadNow(record);
    if (store_.refusal) throw Error(*store_.refusal);
    if (isRead && !filesSeen_.insert(hash_value(record.file)).second) spend(effortOfAFile);
    return record.isLoaded();
}

bool FinestWalk::goIntoPage(PageRecord& record, const Matrix& toWorld) {
    if (isStopped_) return true;
    if (load(record)) walk(record.content, &record, record.waysToSections, toWorld);
    return record.isLoaded();
}

bool FinestWalk::isTouched(const BoundingBoxd& box, const Matrix& toWorld) const {
    const auto finite = [](const Vec3d& point) {
        return Vec3d{std::clamp(point.x, -farAway, farAway), std::clamp(point.y, -farAway, farAway),
                     std::clamp(point.z, -farAway, farAway)};
    };
    const BoundingBoxd inWorld = movedBox({finite(box.minimum), finite(box.maximum)}, toWorld);
    return !isEmpty(inWorld) && touches_(inWorld);
}

/// A few small files can name each other a billion times. Each file that is new allows for more.
void FinestWalk::spend(std::uint64_t effort) {
    constexpr std::uint64_t mostEffort = 10'000'000, allowanceOfAFile = 1000;
    effort_ += effort;
    if (effort_ > mostEffort + allowanceOfAFile * filesSeen_.size())
        throw Error(ErrorCode::LimitExceeded, "the region holds too many empty slots, or instances of the same pages");
}

}  // namespace osgserial::paging
