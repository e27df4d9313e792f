// A plugin with a node class that says what it looks like. A file holds only its two numbers:
//
//     osgserial render farm.osgt -o farm.png --plugin build/libwind_farm.so

#include <osgserial/core/fields.h>
#include <osgserial/core/plugin.h>
#include <osgserial/math/quaternions.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/custom_drawing.h>

#include <numbers>

namespace wind {

using osgserial::make;
using osgserial::Ref;

/// About the y axis, along which the wind blows.
osgserial::Quat thirdsOfATurn(int count) {
    return osgserial::rotationAbout({0, 1, 0}, count * 2 * std::numbers::pi / 3);
}

Ref<osgserial::Node> beam(const osgserial::Vec3f& center, const osgserial::Vec3f& halfLengths) {
    const auto box = make<osgserial::Box>();
    box->center = center;
    box->halfLengths = halfLengths;
    auto drawable = make<osgserial::ShapeDrawable>();
    drawable->shape = box;
    return drawable;
}

struct Turbine : osgserial::Node, osgserial::CustomDrawing {
    float height = 80;  ///< Of the hub, in metres.
    float secondsPerTurn = 6;

    Ref<osgserial::Node> drawing() const override {
        const auto rotor = make<osgserial::MatrixTransform>();
        const auto spin = make<osgserial::AnimationPathCallback>();
        rotor->updateCallback = spin;
        spin->animationPath = make<osgserial::AnimationPath>();
        for (int third = 0; third <= 3; ++third) {
            spin->animationPath->controlPoints.push_back(
                {third / 3.0 * secondsPerTurn, {0, -3, height}, thirdsOfATurn(third)});
        }
        for (int third = 0; third < 3; ++third) {
            const auto blade = make<osgserial::PositionAttitudeTransform>();
            blade->attitude = thirdsOfATurn(third);
            blade->children = {beam({0, 0, height / 4}, {1.5F, 0.3F, height / 4})};
            rotor->children.push_back(blade);
        }
        auto parts = make<osgserial::Group>();
        parts->children = {beam({0, 0, height / 2}, {2, 2, height / 2}), rotor};
        return parts;
    }
};

OSGSERIAL_WRAPPER(turbineWrapper, Turbine, "wind::Turbine", "osg::Object osg::Node wind::Turbine",
    OSGSERIAL_FLOAT(Height, height),
    OSGSERIAL_FLOAT(SecondsPerTurn, secondsPerTurn));

class WindPlugin : public osgserial::Plugin {
public:
    std::string_view name() const override { return "wind"; }
    void install(osgserial::Registry& registry) override { registry.add(turbineWrapper); }
};

}  // namespace wind

OSGSERIAL_PLUGIN(wind::WindPlugin)
