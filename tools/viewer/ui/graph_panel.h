#pragma once

#include <array>
#include <functional>

#include "viewer/model/scene_tree.h"

namespace osgserial::viewer {

/// The list of nodes, with a search field.
class GraphPanel {
public:
    /// `onActivate` follows a double click on a node, which is then the selection.
    void show(SceneTree& tree, const std::function<void()>& onActivate);
    void focusSearch() { wantsSearchFocus_ = true; }
    void clearSearch() { searchText_.fill(0); }

private:
    void showSearchField(SceneTree& tree);

    std::array<char, 256> searchText_{};
    bool wantsSearchFocus_ = false;
    const Place* selectionInSight_ = nullptr;
};

}  // namespace osgserial::viewer
