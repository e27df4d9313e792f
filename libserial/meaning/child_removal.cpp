#include <osgserial/meaning/child_removal.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/levels_by_error.h>

#include <algorithm>
#include <vector>

namespace osgserial {
namespace {

using Mask = std::vector<bool>;

/// A list may be shorter or longer than the mask.
template <class List>
void eraseMasked(List& list, const Mask& goes) {
    List kept;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (i >= goes.size() || !goes[i]) kept.push_back(std::move(list[i]));
    }
    list = std::move(kept);
}

/// How many of the first `count` stay.
template <class Count>
Count keptAmongFirst(Count count, const Mask& goes) {
    const auto end = goes.begin() + std::min<std::ptrdiff_t>(count, std::ssize(goes));
    return count - static_cast<Count>(std::count(goes.begin(), end, true));
}

void eraseValues(Switch& choice, const Mask& goes) {
    // A Switch without any values shows all, so those that were implied must not be the only ones left.
    if (!choice.values.empty() && choice.values.size() < goes.size())
        choice.values.resize(goes.size(), choice.newChildDefaultValue);
    eraseMasked(choice.values, goes);
}

void eraseFrames(Sequence& frames, const Mask& goes) {
    eraseMasked(frames.frameTimes, goes);
    // The interval shrinks to the frames that stay in it. It may run backwards, and -1 is always the last child.
    const bool isForward = frames.end < 0 || (frames.begin >= 0 && frames.begin <= frames.end);
    std::int32_t& low = isForward ? frames.begin : frames.end;
    std::int32_t& high = isForward ? frames.end : frames.begin;
    const auto last = std::max(static_cast<std::int32_t>(std::ranges::count(goes, false)) - 1, 0);
    if (low >= 0) low = std::min(keptAmongFirst(low, goes), last);
    if (high >= 0) high = std::max(keptAmongFirst(std::min(high, std::int32_t(goes.size()) - 1) + 1, goes) - 1, low);
}

/// Ranges and file names go by slot, which is not the child's position where files come before it.
void eraseSlots(Group& group, const Mask& childGoes) {
    Mask goes;
    for (const Slot& slot : slotsOf(group)) goes.push_back(slot.child && childGoes[*slot.child]);
    if (auto* levels = dynamic_cast<LOD*>(&group)) eraseMasked(levels->ranges, goes);
    if (auto* proxy = dynamic_cast<ProxyNode*>(&group)) eraseMasked(proxy->fileNames, goes);
    if (auto* paged = dynamic_cast<PagedLOD*>(&group)) {
        eraseMasked(paged->fileNames, goes);
        eraseMasked(paged->priorities, goes);
        paged->numChildrenThatCannotBeExpired = keptAmongFirst(paged->numChildrenThatCannotBeExpired, goes);
    }
}

void eraseChildren(Group& group, const Mask& goes) {
    if (auto* choice = dynamic_cast<Switch*>(&group)) eraseValues(*choice, goes);
    if (auto* frames = dynamic_cast<Sequence*>(&group)) eraseFrames(*frames, goes);
    if (auto* levels = dynamic_cast<LevelsByError*>(&group)) eraseMasked(levels->errors, goes);
    if (auto* choices = dynamic_cast<sim::MultiSwitch*>(&group)) {
        for (std::vector<bool>& values : choices->switchSets) eraseMasked(values, goes);
    }
    if (dynamic_cast<LOD*>(&group) != nullptr || dynamic_cast<ProxyNode*>(&group) != nullptr) eraseSlots(group, goes);
    eraseMasked(group.children, goes);
}

void eraseChildren(Geode& geode, const Mask& goes) {
    if (auto* billboard = dynamic_cast<Billboard*>(&geode)) eraseMasked(billboard->positions, goes);
    eraseMasked(geode.drawables, goes);
}

/// `isChosen` is given a position and its child, which may be null.
void removeWhere(Node& parent, const auto& isChosen) {
    const auto removeFrom = [&](auto& holder, const auto& children) {
        Mask goes(children.size());
        for (std::size_t i = 0; i < children.size(); ++i) goes[i] = isChosen(i, children[i].get());
        if (std::ranges::count(goes, true) > 0) eraseChildren(holder, goes);
    };
    if (auto* group = dynamic_cast<Group*>(&parent)) removeFrom(*group, group->children);
    if (auto* geode = dynamic_cast<Geode*>(&parent)) removeFrom(*geode, geode->drawables);
}

}  // namespace

void removeChild(Node& parent, std::size_t position) {
    removeWhere(parent, [&](std::size_t each, const Node* /*child*/) { return each == position; });
}

void removeChildrenIf(Node& parent, const std::function<bool(const Node&)>& isChosen) {
    removeWhere(parent, [&](std::size_t /*position*/, const Node* child) { return child && isChosen(*child); });
}

}  // namespace osgserial
