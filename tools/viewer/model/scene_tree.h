#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "viewer/model/visibility_edits.h"
#include "viewer/model/workspace.h"

namespace osgserial::viewer {

/// One instance of a node: the node, and the way to it.
struct Place {
    Ref<Node> node;
    const SceneFile* file = nullptr;
    Place* parent = nullptr;
    std::size_t slot = 0;  ///< Its position in the parent's list, null entries included.
    std::size_t depth = 0;
    bool isOpen = false;
    bool closesCycle = false;                          ///< The same node is above it, so it lists no children.
    std::optional<std::vector<Place*>> children = {};  ///< Empty until they are needed.
    bool isFromPage = false;                           ///< See SceneTree::addFromPage().

    /// From the root of its file down to it.
    std::vector<Ref<Node>> path() const;
};

/// The graphs of the open files as a tree that unfolds on demand, so that neither a billion instances nor a cycle
/// matter, with the selection and the edits.
class SceneTree {
public:
    /// Where a file is a new version of one that is shown, what was open, selected and edited stays so.
    void show(SceneFiles files);
    const SceneFiles& files() const { return files_; }

    const std::vector<Place*>& childrenOf(Place& place);
    /// The end of a path down through the scene. Nodes that are in no file are passed over.
    Place* find(std::span<const Node* const> path);

    /// Lists a node of a page below the node that pages it in, and keeps it alive. It replaces the one before.
    Place& addFromPage(Place& section, Ref<Node> node);

    /// What the panel lists: the unfolded tree, or during a search each node whose name or class has the text.
    const std::vector<Place*>& rows();
    /// Returns whether the text is new.
    bool search(std::string_view text);
    bool isSearching() const { return !searchText_.empty(); }
    void setOpen(Place& place, bool isOpen);
    /// Opens all below it, but a shared node only once.
    void openAll(Place& place);

    Place* selection() const { return selection_; }
    /// Unfolds the way to it. Null selects nothing.
    void select(Place* place);
    /// Selects the row so many further down, or up.
    void moveSelection(int rowCount);
    /// Unfolds the selection, or if it is open goes to its first child.
    void stepIn();
    /// Folds the selection, or if it is closed goes to its parent.
    void stepOut();

    /// What its switch says; empty if its parent is none.
    std::optional<bool> switchValueOf(const Place& place) const;
    /// False if it or a node above it is hidden or switched off.
    bool isShown(const Place& place) const;

    VisibilityEdits edits;

private:
    /// Depth first, and on into the children for which `visit` returns true.
    void walk(const std::vector<Place*>& starts, const std::function<bool(Place&)>& visit);
    void removePagedPlace();
    void carryOver(Place& oldRoot, Place& newRoot, const Place* oldSelection, const VisibilityEdits& oldEdits);

    SceneFiles files_;
    std::deque<Place> places_;
    std::vector<Place*> roots_;
    std::optional<std::vector<Place*>> rows_;
    std::string searchText_;
    Place* selection_ = nullptr;
    Place* pagedPlace_ = nullptr;
};

}  // namespace osgserial::viewer
