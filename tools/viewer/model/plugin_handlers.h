#pragma once

#include <osgserial/spatial/event_handler.h>

#include "viewer/model/preview.h"

namespace osgserial::viewer {

/// The event handlers that plugins have registered, and the viewer as they see it.
class PluginHandlers final : private ViewerControls {
public:
    /// All must outlive this.
    PluginHandlers(const Registry& registry, Preview& preview, SceneTree& tree, MessageLog& log);

    /// Both return whether a handler keeps the event.
    bool offer(const KeyEvent& event);
    bool offer(const MouseEvent& event);
    /// `now` is a reading of a clock.
    void beginFrame(double now);
    bool wantsFrame() const { return wantsFrame_; }

private:
    bool callUntilKept(const std::function<bool(EventHandler&)>& call);

    View view() const override { return preview_.navigator.view(); }
    void setView(const View& view) override { preview_.placeCamera(view); }
    double time() const override { return preview_.timeline.time; }
    void setTime(double seconds) override { preview_.timeline.goTo(seconds); }
    std::vector<Ref<const Node>> scenes() const override;
    std::vector<Ref<const Node>> pathAt(const Vec2d& pixel) override;
    void setHidden(const Ref<const Node>& node, bool isHidden) override;
    void say(std::string_view text) override { log_.note(std::string(text)); }
    void requestFrame() override { wantsFrame_ = true; }

    Preview& preview_;
    SceneTree& tree_;
    MessageLog& log_;
    std::vector<std::unique_ptr<EventHandler>> handlers_;  ///< Null once it has failed.
    /// Edits do not own their nodes, and a handler may hide one of a file that has since been read again.
    std::unordered_set<Ref<const Node>> editedNodes_;
    Vec2i size_;
    std::optional<double> timeOfFrame_;
    bool wantsFrame_ = false;
};

}  // namespace osgserial::viewer
