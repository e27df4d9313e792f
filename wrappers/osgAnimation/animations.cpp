// Clips with their channels, and the managers and actions that play them.

#include <osgserial/core/registry.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/wrappers/layouts.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <variant>

#include "namespaces.h"
#include "osg/variants.h"
#include "osgAnimation/families.h"

namespace osgserial::animation {
namespace {

struct ChannelType {
    std::string_view name;
    Curve (*emptyCurve)();
    bool (*matches)(const Curve&);
};

template <class T>
constexpr ChannelType channelTypeFor(std::string_view name) {
    return {name, [] { return Curve(T{}); }, [](const Curve& curve) { return std::holds_alternative<T>(curve); }};
}

constexpr std::array channelTypes{
    channelTypeFor<UnknownCurve>("UnknownChannel"),
    channelTypeFor<StepCurve<double>>("DoubleStepChannel"),
    channelTypeFor<LinearCurve<double>>("DoubleLinearChannel"),
    channelTypeFor<BezierCurve<double>>("DoubleCubicBezierChannel"),
    channelTypeFor<StepCurve<float>>("FloatStepChannel"),
    channelTypeFor<LinearCurve<float>>("FloatLinearChannel"),
    channelTypeFor<BezierCurve<float>>("FloatCubicBezierChannel"),
    channelTypeFor<StepCurve<Vec2f>>("Vec2StepChannel"),
    channelTypeFor<LinearCurve<Vec2f>>("Vec2LinearChannel"),
    channelTypeFor<BezierCurve<Vec2f>>("Vec2CubicBezierChannel"),
    channelTypeFor<StepCurve<Vec3f>>("Vec3StepChannel"),
    channelTypeFor<LinearCurve<Vec3f>>("Vec3LinearChannel"),
    channelTypeFor<BezierCurve<Vec3f>>("Vec3CubicBezierChannel"),
    channelTypeFor<StepCurve<Vec4f>>("Vec4StepChannel"),
    channelTypeFor<LinearCurve<Vec4f>>("Vec4LinearChannel"),
    channelTypeFor<BezierCurve<Vec4f>>("Vec4CubicBezierChannel"),
    channelTypeFor<StepCurve<Quat>>("QuatStepChannel"),
    channelTypeFor<LinearCurve<Quat>>("QuatSphericalLinearChannel"),
    channelTypeFor<LinearCurve<Matrix>>("MatrixLinearChannel"),
};
static_assert(channelTypes.size() == std::variant_size_v<Curve>, "every curve needs a name");

void channelType(InputStream& in, Curve& curve) {
    const std::string_view name = in.iterator().readWord();
    const auto* type = std::ranges::find(channelTypes, name, &ChannelType::name);
    if (type == channelTypes.end()) in.fail("unknown type of animation channel \"" + std::string(name) + '"');
    curve = type->emptyCurve();
}

void channelType(OutputStream& out, const Curve& curve) {
    const auto matches = [&](const ChannelType& type) { return type.matches(curve); };
    out.iterator().writeWord(std::ranges::find_if(channelTypes, matches)->name);
}

void keyframe(auto& io, auto& key) {
    if constexpr (requires { key.value.controlIn; }) {
        io.line(key.time, key.value.position, key.value.controlIn, key.value.controlOut);
    } else {
        io.line(key.time, key.value);
    }
}

void channelBody(auto& io, auto& channel, auto& curve) {
    io.line("Name", channel.name);
    io.line("TargetName", channel.targetName);
    io.items("KeyFrameContainer");
    if (io.flag(!curve.keys.empty() || channel.keepsEmptyKeyList)) {
        io.list(curve.keys, [&](auto& key) { keyframe(io, key); });
    } else if constexpr (std::remove_reference_t<decltype(io)>::isReading) {
        channel.keepsEmptyKeyList = false;
    }
    io.line();
}

void channelBody(InputStream& /*in*/, Channel& /*channel*/, UnknownCurve& /*curve*/) {}

void channelBody(OutputStream& out, const Channel& channel, const UnknownCurve& /*curve*/) {
    if (!channel.name.empty() || !channel.targetName.empty()) out.reportLoss("the names of a channel without a curve");
}

constexpr auto channelList = [](auto& io, auto& channels) {
    io.list(channels, [&](auto& channel) {
        io.items("Type");
        channelType(io, channel.curve);
        io.block([&] { std::visit([&](auto& curve) { channelBody(io, channel, curve); }, channel.curve); });
    });
};

constexpr auto playModes = [] {
    using enum Animation::PlayMode;
    return names<Animation::PlayMode>({{"ONCE", Once}, {"STAY", Stay}, {"LOOP", Loop}, {"PPONG", PingPong}});
}();

OSGSERIAL_WRAPPER(animationWrapper, Animation, "osgAnimation::Animation", "osg::Object osgAnimation::Animation",
    OSGSERIAL_DOUBLE(Duration, duration),
    OSGSERIAL_FLOAT(Weight, weight),
    OSGSERIAL_DOUBLE(StartTime, startTime),
    OSGSERIAL_ENUM(PlayMode, playMode, playModes),
    OSGSERIAL_USER(Channels, channels, channelList));

OSGSERIAL_WRAPPER(managerWrapper, AnimationManagerBase, "osgAnimation::AnimationManagerBase",
    "osg::Object osg::NodeCallback osgAnimation::AnimationManagerBase",
    OSGSERIAL_OBJECT(NestedCallback, nestedCallback).onlyIn(nestedCallbackInNodeCallback),
    OSGSERIAL_USER(Animations, animations, layouts::list),
    OSGSERIAL_BOOL(AutomaticLink, automaticLink));

OSGSERIAL_WRAPPER(basicManagerWrapper, BasicAnimationManager, "osgAnimation::BasicAnimationManager",
    "osg::Object osg::NodeCallback osgAnimation::AnimationManagerBase osgAnimation::BasicAnimationManager");

OSGSERIAL_WRAPPER(timelineManagerWrapper, TimelineAnimationManager, "osgAnimation::TimelineAnimationManager",
    "osg::Object osg::NodeCallback osgAnimation::AnimationManagerBase osgAnimation::TimelineAnimationManager");

OSGSERIAL_WRAPPER(actionWrapper, Action, "osgAnimation::Action", "osg::Object osgAnimation::Action",
    OSGSERIAL_UINT(NumFrames, frameCount),
    OSGSERIAL_UINT(Loop, loopCount));

OSGSERIAL_WRAPPER(actionAnimationWrapper, ActionAnimation, "osgAnimation::ActionAnimation",
    "osg::Object osgAnimation::Action osgAnimation::ActionAnimation");

OSGSERIAL_WRAPPER(actionBlendInWrapper, ActionBlendIn, "osgAnimation::ActionBlendIn",
    "osg::Object osgAnimation::Action osgAnimation::ActionBlendIn");

OSGSERIAL_WRAPPER(actionBlendOutWrapper, ActionBlendOut, "osgAnimation::ActionBlendOut",
    "osg::Object osgAnimation::Action osgAnimation::ActionBlendOut");

OSGSERIAL_WRAPPER(actionStripWrapper, ActionStripAnimation, "osgAnimation::ActionStripAnimation",
    "osg::Object osgAnimation::Action osgAnimation::ActionStripAnimation");

OSGSERIAL_WRAPPER(timelineWrapper, Timeline, "osgAnimation::Timeline",
    "osg::Object osgAnimation::Action osgAnimation::Timeline");

}  // namespace
}  // namespace osgserial::animation

void osgserial::addAnimationWrappers(Registry& registry) {
    using namespace animation;
    registry.add({animationWrapper, managerWrapper, basicManagerWrapper, timelineManagerWrapper, actionWrapper,
                  actionAnimationWrapper, actionBlendInWrapper, actionBlendOutWrapper, actionStripWrapper,
                  timelineWrapper});
    addUpdaterWrappers(registry);
    addDeformationWrappers(registry);
}
