// A plugin that takes part in the viewer: k sets the camera circling, and the right button hides what it points at.
//
//     osgserial view lighthouse.osgt --plugin build/libturntable.so

#include <osgserial/core/plugin.h>
#include <osgserial/spatial/event_handler.h>
#include <osgserial/spatial/vectors.h>

namespace turntable {

using osgserial::MouseEvent;
using osgserial::ViewerControls;

class Handler : public osgserial::EventHandler {
public:
    bool onKey(const osgserial::KeyEvent& event, ViewerControls& viewer) override {
        if (event.name != "k" || !event.isDown) return false;
        isCircling_ = !isCircling_;
        viewer.say(isCircling_ ? "Circling" : "At rest");
        return true;
    }

    bool onMouse(const MouseEvent& event, ViewerControls& viewer) override {
        if (event.kind != MouseEvent::Kind::Press || event.button != MouseEvent::Button::Right) return false;
        const auto path = viewer.pathAt(event.pixel);
        if (!path.empty()) viewer.setHidden(path.back(), true);
        return !path.empty();
    }

    void onFrame(double seconds, ViewerControls& viewer) override {
        constexpr double radiansPerSecond = 0.5;
        const double angle = wasCircling_ ? seconds * radiansPerSecond : 0;
        wasCircling_ = isCircling_;
        if (!isCircling_) return;

        osgserial::View view = viewer.view();
        const osgserial::Vec3d arm = view.eye - view.center, rise = view.up * dot(arm, view.up);
        view.eye = view.center + rise + (arm - rise) * std::cos(angle) + cross(view.up, arm) * std::sin(angle);
        viewer.setView(view);
        viewer.requestFrame();
    }

private:
    bool isCircling_ = false;
    bool wasCircling_ = false;
};

struct Factory : osgserial::EventHandlerFactory {
    std::unique_ptr<osgserial::EventHandler> makeHandler() const override { return std::make_unique<Handler>(); }
};

struct TurntablePlugin : osgserial::Plugin {
    std::string_view name() const override { return "turntable"; }
    void install(osgserial::Registry& registry) override { registry.add(std::make_shared<Factory>()); }
};

}  // namespace turntable

OSGSERIAL_PLUGIN(turntable::TurntablePlugin)
