#pragma once

#include <osgserial/scene/node.h>

#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace osgserial::viewer {

/// The nodes that were hidden or shown and the switches that were flipped. The scene itself stays as its file has it.
struct VisibilityEdits {
    bool isHidden(const Node& node) const {
        return node.nodeMask == 0 ? !unmaskedNodes.contains(&node) : hiddenNodes.contains(&node);
    }
    /// Whether a Switch or a MultiSwitch shows the child at that position. Empty for any other node.
    std::optional<bool> switchValue(const Node& parent, std::size_t slot) const;
    std::size_t count() const { return hiddenNodes.size() + unmaskedNodes.size() + switchValues.size(); }

    void toggleHidden(const Node& node);
    void flipSwitch(const Node& parent, std::size_t slot);
    void setSwitch(const Node& node, std::vector<bool> values);
    /// Does to `successor` what `earlier` did to `node`.
    void repeat(const VisibilityEdits& earlier, const Node& node, const Node& successor);

    /// Puts the edits into the scene for as long as `action` runs. No other thread may use the scene meanwhile.
    void whileApplied(const std::function<void()>& action) const;

    std::unordered_set<const Node*> hiddenNodes;
    std::unordered_set<const Node*> unmaskedNodes;  ///< Shown although their file hides them.
    std::unordered_map<const Node*, std::vector<bool>> switchValues;
};

}  // namespace osgserial::viewer
