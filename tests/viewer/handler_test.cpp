#include <osgserial/core/plugin.h>

#include "rigs.h"
#include "viewer/model/plugin_handlers.h"

namespace osgserial::test {
namespace {

/// Writes down its calls, hides nodes that are in no scene, and fails at any key.
struct ClumsyHandler : EventHandler {
    explicit ClumsyHandler(std::string& text) : calls(text) {}
    bool onKey(const KeyEvent& event, ViewerControls& /*viewer*/) override { throw std::runtime_error(event.name); }
    bool onMouse(const MouseEvent& /*event*/, ViewerControls& viewer) override {
        viewer.setHidden(nullptr, true);
        viewer.setHidden(wallCalled("stranger"), true);
        return true;
    }
    void onResize(const Vec2i& size, ViewerControls& /*viewer*/) override { calls += std::to_string(size.x) + ' '; }
    void onFrame(double /*seconds*/, ViewerControls& viewer) override {
        calls += viewer.scenes().front()->name + ' ';
        viewer.setTime(viewer.time() + 1);
    }
    std::string& calls;
};

struct ClumsyFactory : EventHandlerFactory {
    std::unique_ptr<EventHandler> makeHandler() const override { return std::make_unique<ClumsyHandler>(calls); }
    mutable std::string calls;
};

}  // namespace

TEST_CASE("the sample's handler turns the camera and hides what is clicked") {
    PluginHost host{Registry()};
    host.load({OSGSERIAL_TURNTABLE_PLUGIN});
    PreviewRig rig;
    rig.show({wallCalled("wall")});
    rig.preview.navigator.grab().take({{0, -10, 0}, {}});
    viewer::PluginHandlers handlers(host.registry(), rig.preview, rig.tree, rig.log);

    CHECK_FALSE(handlers.offer(KeyEvent{"w"}));
    CHECK(handlers.offer(KeyEvent{"k"}));
    CHECK(rig.log.latest.text == "Circling");
    for (const double now : {5.0, 7.0}) handlers.beginFrame(now);
    CHECK(isNear(rig.eye(), {10 * std::sin(1.0), -10 * std::cos(1.0), 0}));
    CHECK(handlers.wantsFrame());
    handlers.offer(KeyEvent{"k"});
    handlers.beginFrame(8);
    CHECK_FALSE(handlers.wantsFrame());

    CHECK_FALSE(handlers.offer(MouseEvent{MouseEvent::Kind::Press, {5, 5}, MouseEvent::Button::Right}));
    CHECK(handlers.offer(MouseEvent{MouseEvent::Kind::Press, {201, 101}, MouseEvent::Button::Right}));
    CHECK(rig.tree.edits.isHidden(*rig.tree.files()[0]->root));
}

TEST_CASE("a handler hears of each size once and of each frame until it throws") {
    Registry registry;
    const auto factory = std::make_shared<ClumsyFactory>();
    registry.add(factory);
    PreviewRig rig;
    rig.show({wallCalled("wall")});
    viewer::PluginHandlers handlers(registry, rig.preview, rig.tree, rig.log);
    for (const int width : {100, 100, 200}) {
        rig.preview.update({width, 100});
        handlers.beginFrame(0);
    }
    CHECK(handlers.offer(MouseEvent{}));
    REQUIRE(rig.tree.edits.hiddenNodes.size() == 1);
    CHECK((*rig.tree.edits.hiddenNodes.begin())->name == "stranger");
    CHECK_FALSE(handlers.offer(KeyEvent{"F1"}));
    handlers.beginFrame(0);
    CHECK(factory->calls == "100 wall wall 200 wall ");
    CHECK(rig.preview.timeline.time == 3);
    REQUIRE(rig.log.problems.size() == 1);
    CHECK(rig.log.problems[0].text.ends_with("F1"));
}

}  // namespace osgserial::test
