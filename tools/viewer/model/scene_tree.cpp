#include "viewer/model/scene_tree.h"

#include <osgserial/core/text.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>
#include <map>
#include <typeindex>
#include <unordered_set>
#include <utility>

namespace osgserial::viewer {
namespace {

bool isAtOrAbove(const Node& node, const Place* place) {
    while (place != nullptr && place->node.get() != &node) place = place->parent;
    return place != nullptr;
}

/// Pairs the children of two versions of a node: those of one class and name, in their order.
std::vector<std::pair<Place*, Place*>> pairChildren(const std::vector<Place*>& before,
                                                    const std::vector<Place*>& after) {
    const auto keyOf = [](const Node& node) {
        return std::pair(std::type_index(typeid(node)), std::string_view(node.name));
    };
    std::multimap<std::pair<std::type_index, std::string_view>, Place*> candidates;
    for (Place* place : after) candidates.emplace(keyOf(*place->node), place);

    std::vector<std::pair<Place*, Place*>> pairs;
    for (Place* place : before) {
        const auto [first, end] = candidates.equal_range(keyOf(*place->node));
        if (first == end) continue;
        pairs.emplace_back(place, first->second);
        candidates.erase(first);
    }
    return pairs;
}

}  // namespace

std::vector<Ref<Node>> Place::path() const {
    std::vector<Ref<Node>> nodes(depth + 1);
    for (const Place* place = this; place != nullptr; place = place->parent) nodes[place->depth] = place->node;
    return nodes;
}

void SceneTree::show(SceneFiles files) {
    removePagedPlace();
    const SceneFiles oldFiles = std::exchange(files_, std::move(files));
    std::deque<Place> oldPlaces;
    oldPlaces.swap(places_);
    const std::vector<Place*> oldRoots = std::exchange(roots_, {});
    const Place* oldSelection = std::exchange(selection_, nullptr);
    const VisibilityEdits oldEdits = std::exchange(edits, {});

    for (const auto& file : files_) {
        Place& root = places_.emplace_back(Place{file->root, file.get()});
        roots_.push_back(&root);
        const auto old = std::ranges::find(oldRoots, file->path, [](const Place* each) { return each->file->path; });
        if (old != oldRoots.end()) {
            carryOver(**old, root, oldSelection, oldEdits);
        } else if (files_.size() == 1) {
            // Down to the first node that offers a choice.
            walk(roots_, [&](Place& place) {
                place.isOpen = true;
                return childrenOf(place).size() == 1 && place.depth < 8;
            });
        }
    }
    rows_.reset();
}

void SceneTree::carryOver(Place& oldRoot, Place& newRoot, const Place* oldSelection, const VisibilityEdits& oldEdits) {
    for (std::vector waiting{std::pair(&oldRoot, &newRoot)}; !waiting.empty();) {
        const auto [before, after] = waiting.back();
        waiting.pop_back();
        after->isOpen = before->isOpen;
        if (before == oldSelection) selection_ = after;
        edits.repeat(oldEdits, *before->node, *after->node);
        if (before->children)
            std::ranges::copy(pairChildren(*before->children, childrenOf(*after)), std::back_inserter(waiting));
    }
}

const std::vector<Place*>& SceneTree::childrenOf(Place& place) {
    if (place.children) return *place.children;
    std::vector<Place*>& children = place.children.emplace();
    if (place.closesCycle) return children;

    const auto* group = dynamic_cast<const Group*>(place.node.get());
    std::size_t slot = 0;
    for (Ref<Node>& node : osgserial::childrenOf(*place.node)) {
        while (group != nullptr && slot < group->children.size() && !group->children[slot]) ++slot;
        const bool closesCycle = place.file->index.usesOf(*node) > 1 && isAtOrAbove(*node, &place);
        children.push_back(&places_.emplace_back(
            Place{std::move(node), place.file, &place, slot++, place.depth + 1, false, closesCycle}));
    }
    return children;
}

Place* SceneTree::find(std::span<const Node* const> path) {
    Place* place = nullptr;
    for (const Node* node : path) {
        const std::vector<Place*>& candidates = place != nullptr ? childrenOf(*place) : roots_;
        const auto found = std::ranges::find(candidates, node, [](const Place* each) { return each->node.get(); });
        if (found != candidates.end() && !(*found)->isFromPage) place = *found;
    }
    return place;
}

Place& SceneTree::addFromPage(Place& section, Ref<Node> node) {
    removePagedPlace();
    childrenOf(section);
    pagedPlace_ = &places_.emplace_back(Place{.node = std::move(node),
                                              .file = section.file,
                                              .parent = &section,
                                              .depth = section.depth + 1,
                                              .children = std::vector<Place*>(),
                                              .isFromPage = true});
    section.children->push_back(pagedPlace_);
    rows_.reset();
    return *pagedPlace_;
}

void SceneTree::removePagedPlace() {
    Place* const place = std::exchange(pagedPlace_, nullptr);
    if (place == nullptr) return;
    std::erase(*place->parent->children, place);
    if (selection_ == place) selection_ = place->parent;
    edits.hiddenNodes.erase(place->node.get());
    place->node.reset();
}

void SceneTree::walk(const std::vector<Place*>& starts, const std::function<bool(Place&)>& visit) {
    for (std::vector<Place*> waiting(starts.rbegin(), starts.rend()); !waiting.empty();) {
        Place& place = *waiting.back();
        waiting.pop_back();
        if (!visit(place)) continue;
        const std::vector<Place*>& children = childrenOf(place);
        waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
}

const std::vector<Place*>& SceneTree::rows() {
    if (rows_) return *rows_;
    std::vector<Place*>& rows = rows_.emplace();
    std::unordered_set<const Node*> seen;
    const auto listOpen = [&](Place& place) {
        rows.push_back(&place);
        return place.isOpen;
    };
    const auto listMatch = [&](Place& place) {
        if (!seen.insert(place.node.get()).second) return false;
        const std::string label =
            lowerCase(place.file->index.nameOf(*place.node) + '\n' + place.file->index.classOf(*place.node));
        if (label.find(searchText_) != std::string::npos) rows.push_back(&place);
        return true;
    };
    if (isSearching()) {
        walk(roots_, listMatch);
    } else {
        walk(roots_, listOpen);
    }
    return rows;
}

bool SceneTree::search(std::string_view text) {
    if (lowerCase(text) == searchText_) return false;
    searchText_ = lowerCase(text);
    rows_.reset();
    return true;
}

void SceneTree::setOpen(Place& place, bool isOpen) {
    if (std::exchange(place.isOpen, isOpen) != isOpen && !isSearching()) rows_.reset();
}

void SceneTree::openAll(Place& place) {
    std::unordered_set<const Node*> seen;
    walk({&place}, [&](Place& each) {
        setOpen(each, seen.insert(each.node.get()).second);
        return each.isOpen;
    });
}

void SceneTree::select(Place* place) {
    selection_ = place;
    for (; place != nullptr && place->parent != nullptr; place = place->parent) setOpen(*place->parent, true);
}

std::optional<bool> SceneTree::switchValueOf(const Place& place) const {
    return place.parent != nullptr ? edits.switchValue(*place.parent->node, place.slot) : std::nullopt;
}

bool SceneTree::isShown(const Place& place) const {
    const Place* above = &place;
    while (above != nullptr && !edits.isHidden(*above->node) && switchValueOf(*above).value_or(true))
        above = above->parent;
    return above == nullptr;
}

void SceneTree::moveSelection(int rowCount) {
    const std::vector<Place*>& all = rows();
    if (all.empty()) return;
    const auto current = std::ranges::find(all, selection_);
    const std::ptrdiff_t wanted = current == all.end() ? 0 : current - all.begin() + rowCount;
    select(*(all.begin() + std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(all) - 1)));
}

void SceneTree::stepIn() {
    if (selection_ == nullptr || childrenOf(*selection_).empty()) return;
    if (selection_->isOpen) return select(childrenOf(*selection_).front());
    setOpen(*selection_, true);
}

void SceneTree::stepOut() {
    if (selection_ == nullptr) return;
    if (selection_->isOpen && !childrenOf(*selection_).empty()) return setOpen(*selection_, false);
    if (selection_->parent != nullptr) select(selection_->parent);
}

}  // namespace osgserial::viewer
