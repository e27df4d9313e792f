#include "viewer/model/plugin_handlers.h"

#include <algorithm>
#include <utility>

namespace osgserial::viewer {

PluginHandlers::PluginHandlers(const Registry& registry, Preview& preview, SceneTree& tree, MessageLog& log)
    : preview_(preview), tree_(tree), log_(log) {
    for (const auto* factory : registry.services<EventHandlerFactory>()) handlers_.push_back(factory->makeHandler());
}

bool PluginHandlers::callUntilKept(const std::function<bool(EventHandler&)>& call) {
    for (std::unique_ptr<EventHandler>& handler : handlers_) {
        try {
            if (handler && call(*handler)) return true;
        } catch (const std::exception& failure) {
            log_.fail("a plugin's event handler failed, and is not called again: " + cli::describeFailure(failure));
            handler.reset();
        }
    }
    return false;
}

bool PluginHandlers::offer(const KeyEvent& event) {
    return callUntilKept([&](EventHandler& handler) { return handler.onKey(event, *this); });
}

bool PluginHandlers::offer(const MouseEvent& event) {
    return callUntilKept([&](EventHandler& handler) { return handler.onMouse(event, *this); });
}

void PluginHandlers::beginFrame(double now) {
    const double seconds = now - std::exchange(timeOfFrame_, now).value_or(now);
    const bool isResized = std::exchange(size_, preview_.grid().size()) != preview_.grid().size();
    wantsFrame_ = false;
    callUntilKept([&](EventHandler& handler) {
        if (isResized) handler.onResize(size_, *this);
        handler.onFrame(seconds, *this);
        return false;
    });
}

std::vector<Ref<const Node>> PluginHandlers::scenes() const {
    std::vector<Ref<const Node>> roots(tree_.files().size());
    std::ranges::transform(tree_.files(), roots.begin(), &SceneFile::root);
    return roots;
}

std::vector<Ref<const Node>> PluginHandlers::pathAt(const Vec2d& pixel) {
    const std::optional<Pick> pick = preview_.pick(pixel);
    const Place* place = pick ? tree_.find(pick->path) : nullptr;
    if (place == nullptr) return {};
    const std::vector<Ref<Node>> path = place->path();
    return {path.begin(), path.end()};
}

void PluginHandlers::setHidden(const Ref<const Node>& node, bool isHidden) {
    if (!node || tree_.edits.isHidden(*node) == isHidden) return;
    editedNodes_.insert(node);
    tree_.edits.toggleHidden(*node);
}

}  // namespace osgserial::viewer
