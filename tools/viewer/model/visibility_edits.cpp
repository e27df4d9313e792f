#include "viewer/model/visibility_edits.h"

#include <algorithm>

#include <osgserial/meaning/children.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>

namespace osgserial::viewer {
namespace {

/// Null for a node that is no switch.
const std::vector<bool>* valuesInFile(const Node& node) {
    if (const auto* plain = dynamic_cast<const Switch*>(&node)) return &plain->values;
    const auto* multi = dynamic_cast<const sim::MultiSwitch*>(&node);
    if (multi == nullptr || multi->activeSwitchSet >= multi->switchSets.size()) return nullptr;
    return &multi->switchSets[multi->activeSwitchSet];
}

/// While it lives, the scene has the edits and this has what they displaced.
class AppliedEdits {
public:
    explicit AppliedEdits(const VisibilityEdits& edits) : values_(edits.switchValues) {
        for (const Node* node : edits.hiddenNodes) masks_[node] = 0;
        for (const Node* node : edits.unmaskedNodes) masks_[node] = Node().nodeMask;
        swapWithScene();
    }
    AppliedEdits(const AppliedEdits&) = delete;
    AppliedEdits& operator=(const AppliedEdits&) = delete;
    ~AppliedEdits() { swapWithScene(); }

private:
    void swapWithScene() {
        for (auto& [node, mask] : masks_) std::swap(const_cast<Node*>(node)->nodeMask, mask);
        for (auto& [node, values] : values_) const_cast<std::vector<bool>*>(valuesInFile(*node))->swap(values);
    }

    std::unordered_map<const Node*, std::uint32_t> masks_;
    std::unordered_map<const Node*, std::vector<bool>> values_;
};

}  // namespace

std::optional<bool> VisibilityEdits::switchValue(const Node& parent, std::size_t slot) const {
    if (valuesInFile(parent) == nullptr) return std::nullopt;
    const auto edited = switchValues.find(&parent);
    return isSwitchedOn(parent, NodeClass(parent).role, slot, edited != switchValues.end() ? &edited->second : nullptr);
}

void VisibilityEdits::toggleHidden(const Node& node) {
    std::unordered_set<const Node*>& toggled = node.nodeMask == 0 ? unmaskedNodes : hiddenNodes;
    if (toggled.erase(&node) == 0) toggled.insert(&node);
}

void VisibilityEdits::flipSwitch(const Node& parent, std::size_t slot) {
    const std::vector<bool>* inFile = valuesInFile(parent);
    if (inFile == nullptr) return;
    std::vector<bool> values = switchValues.try_emplace(&parent, *inFile).first->second;
    const std::size_t count = values.empty() ? static_cast<const Group&>(parent).children.size() : 0;
    while (values.size() < std::max(count, slot + 1)) values.push_back(*switchValue(parent, values.size()));
    values[slot].flip();
    setSwitch(parent, std::move(values));
}

void VisibilityEdits::setSwitch(const Node& node, std::vector<bool> values) {
    const std::vector<bool>* inFile = valuesInFile(node);
    if (inFile == nullptr || *inFile == values) {
        switchValues.erase(&node);
    } else {
        switchValues[&node] = std::move(values);
    }
}

void VisibilityEdits::repeat(const VisibilityEdits& earlier, const Node& node, const Node& successor) {
    const bool wasToggled = earlier.isHidden(node) != (node.nodeMask == 0);
    if (wasToggled && isHidden(successor) != earlier.isHidden(node)) toggleHidden(successor);
    // Where the file itself has changed a switch, it has the last word.
    const std::vector<bool>* inNewFile = valuesInFile(successor);
    if (earlier.switchValues.contains(&node) && inNewFile != nullptr && *inNewFile == *valuesInFile(node))
        setSwitch(successor, earlier.switchValues.at(&node));
}

void VisibilityEdits::whileApplied(const std::function<void()>& action) const {
    const AppliedEdits applied(*this);
    action();
}

}  // namespace osgserial::viewer
