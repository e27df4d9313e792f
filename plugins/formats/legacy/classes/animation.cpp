// Clips, the callbacks that play them, and meshes that change shape.

#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

using animation::BezierCurve;
using animation::Channel;
using animation::LinearCurve;

template <class T>
bool keyframe(Fields& io, animation::Keyframe<T>& key) {
    return io.line("key", {single(key.time), key.value});
}

template <class T>
bool keyframe(Fields& io, animation::Keyframe<animation::BezierPoint<T>>& key) {
    return io.line("key", {single(key.time), key.value.position, key.value.controlIn, key.value.controlOut});
}

/// `oldType` is how the first files, which had one kind of Channel, said what the keys were.
template <class Curve>
void keyframes(Fields& io, Channel& channel, std::string_view oldType = {}) {
    const Curve* known = std::get_if<Curve>(&channel.curve);
    io.block("Keyframes", {literal(oldType), countOf(known != nullptr ? known->keys.size() : 0)}, [&] {
        if (!std::holds_alternative<Curve>(channel.curve)) channel.curve = Curve();
        io.each(std::get<Curve>(channel.curve).keys, [&](auto& key) { return keyframe(io, key); });
    });
}

void channelNames(Fields& io, Channel& channel) {
    io.field("name", channel.name);
    io.field("target", channel.targetName);
    io.skip("weight");
}

template <class Curve>
bool channelOf(Fields& io, Channel& channel, std::string_view key) {
    const Curve* known = std::get_if<Curve>(&channel.curve);
    return io.wants(known != nullptr && !known->keys.empty()) && io.block(key, {}, [&] {
        channelNames(io, channel);
        keyframes<Curve>(io, channel);
    });
}

bool channelBlock(Fields& io, Channel& channel) {
    const auto oldChannel = [&] {
        channelNames(io, channel);
        keyframes<LinearCurve<Vec3f>>(io, channel, "Vec3");
        keyframes<LinearCurve<Quat>>(io, channel, "Quat");
    };
    if (io.isReading()) channel.name = channel.targetName = "unknown";
    return channelOf<LinearCurve<double>>(io, channel, "DoubleLinearChannel") ||
           channelOf<LinearCurve<float>>(io, channel, "FloatLinearChannel") ||
           channelOf<LinearCurve<Vec2f>>(io, channel, "Vec2LinearChannel") ||
           channelOf<LinearCurve<Vec3f>>(io, channel, "Vec3LinearChannel") ||
           channelOf<LinearCurve<Vec4f>>(io, channel, "Vec4LinearChannel") ||
           channelOf<LinearCurve<Quat>>(io, channel, "QuatSphericalLinearChannel") ||
           channelOf<BezierCurve<double>>(io, channel, "DoubleCubicBezierChannel") ||
           channelOf<BezierCurve<float>>(io, channel, "FloatCubicBezierChannel") ||
           channelOf<BezierCurve<Vec2f>>(io, channel, "Vec2CubicBezierChannel") ||
           channelOf<BezierCurve<Vec3f>>(io, channel, "Vec3CubicBezierChannel") ||
           channelOf<BezierCurve<Vec4f>>(io, channel, "Vec4CubicBezierChannel") ||
           (io.isReading() && io.block("Channel", {}, oldChannel));
}

void clipFields(Fields& io, animation::Animation& clip) {
    objectFields(io, clip);
    io.field("playmode",
             named(clip.playMode, sequence(animation::Animation::PlayMode::Once, "ONCE", "STAY", "LOOP", "PPONG")));
    io.field("weight", clip.weight);
    io.field("duration", single(clip.duration));
    io.field("starttime", single(clip.startTime));
    io.field("num_channels", countOf(clip.channels.size()));
    io.each(clip.channels, [&](Channel& channel) {
        if (channelBlock(io, channel)) return true;
        io.lose("step, matrix and empty channels");
        return false;
    });
    if (io.isEnding()) std::erase_if(clip.channels, [](const Channel& channel) { return channel.curve.index() == 0; });
}

void managerFields(Fields& io, animation::AnimationManagerBase& manager) {
    callbackFields(io, manager);
    io.objects(manager.animations, "num_animations");
}

void updateMatrixFields(Fields& io, animation::UpdateMatrixTransform& update) {
    callbackFields(io, update);
    io.objects(update.stackedTransforms);
}

void stackedMatrixFields(Fields& io, animation::StackedMatrixElement& element) {
    objectFields(io, element);
    io.matrix("Matrix", element.matrix);
}

void stackedQuaternionFields(Fields& io, animation::StackedQuaternionElement& element) {
    objectFields(io, element);
    io.field("quaternion", element.quaternion);
}

void stackedRotationFields(Fields& io, animation::StackedRotateAxisElement& element) {
    objectFields(io, element);
    io.field("axis", element.axis);
    io.field("angle", element.angle);
}

void stackedScaleFields(Fields& io, animation::StackedScaleElement& element) {
    objectFields(io, element);
    io.field("scale", element.scale);
}

void stackedTranslationFields(Fields& io, animation::StackedTranslateElement& element) {
    objectFields(io, element);
    io.field("translate", element.translation);
}

/// These transforms have no reference frame.
void skeletonFields(Fields& io, MatrixTransform& skeleton) {
    nodeFields(io, skeleton);
    io.matrix("Matrix", skeleton.matrix);
}

void boneFields(Fields& io, animation::Bone& bone) {
    skeletonFields(io, bone);
    io.matrix("InvBindMatrixInSkeletonSpace", bone.inverseBindMatrix);
    io.matrix("MatrixInSkeletonSpace", bone.matrixInSkeletonSpace);
}

template <class Usual, class T>
void holdsIfItIs(Fields& io, const Ref<T>& member) {
    if (as<Usual>(member)) io.holds(member);
}

void rigFields(Fields& io, animation::RigGeometry& rig) {
    using Rig = animation::RigGeometry;
    drawableFields(io, rig);
    io.field("num_influences", countOf(rig.influences.size()));
    io.each(rig.influences, [&](Rig::Influence& influence) {
        return io.block("osgAnimation::VertexInfluence", {influence.boneName, countOf(influence.weights.size())}, [&] {
            io.each(influence.weights, [&](Rig::VertexWeight& each) {
                return io.line({}, {each.vertex, each.weight});
            });
        });
    });
    io.object(rig.sourceGeometry);
    meshFields(io, rig);
    holdsIfItIs<animation::UpdateRigGeometry>(io, rig.updateCallback);
    holdsIfItIs<animation::RigComputeBoundingBoxCallback>(io, rig.computeBoundingBoxCallback);
    holdsIfItIs<animation::RigTransformSoftware>(io, rig.rigTransform);
}

void morphFields(Fields& io, animation::MorphGeometry& morph) {
    using Morph = animation::MorphGeometry;
    drawableFields(io, morph);
    io.field("method", named(morph.method, sequence(Morph::Method::Normalized, "NORMALIZED", "RELATIVE")));
    io.field("morphNormals", morph.morphNormals);
    io.field("num_morphTargets", countOf(morph.targets.size()));
    io.each(morph.targets, [&](Morph::Target& target) {
        return io.block("MorphTarget", {}, [&] {
            io.field("weight", target.weight);
            io.object(target.geometry);
        });
    });
    if (io.isEnding()) std::erase_if(morph.targets, [](const Morph::Target& target) { return !target.geometry; });
    meshFields(io, morph);
    holdsIfItIs<animation::UpdateMorphGeometry>(io, morph.updateCallback);
    holdsIfItIs<animation::MorphTransformSoftware>(io, morph.morphTransform);
}

}  // namespace

Family animationClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<animation::Animation, clipFields>("osgAnimation::Animation"),
        classOf<animation::BasicAnimationManager, managerFields>("osgAnimation::BasicAnimationManager"),
        classOf<animation::TimelineAnimationManager, managerFields>("osgAnimation::TimelineAnimationManager"),
        classOf<animation::UpdateMatrixTransform, updateMatrixFields>("osgAnimation::UpdateMatrixTransform"),
        classOf<animation::UpdateBone, updateMatrixFields>("osgAnimation::UpdateBone"),
        classOf<animation::UpdateSkeleton, callbackFields>("osgAnimation::UpdateSkeleton"),
        classOf<animation::UpdateMorph, callbackFields>("osgAnimation::UpdateMorph"),
        classOf<animation::UpdateMaterial, objectFields>("osgAnimation::UpdateMaterial"),
        classOf<animation::StackedMatrixElement, stackedMatrixFields>("osgAnimation::StackedMatrixElement"),
        classOf<animation::StackedQuaternionElement, stackedQuaternionFields>("osgAnimation::StackedQuaternionElement"),
        classOf<animation::StackedRotateAxisElement, stackedRotationFields>("osgAnimation::StackedRotateAxisElement"),
        classOf<animation::StackedScaleElement, stackedScaleFields>("osgAnimation::StackedScaleElement"),
        classOf<animation::StackedTranslateElement, stackedTranslationFields>("osgAnimation::StackedTranslateElement"),
        classOf<animation::Skeleton, withChildren<skeletonFields>>("osgAnimation::Skeleton"),
        classOf<animation::Bone, withChildren<boneFields>>("osgAnimation::Bone"),
        classOf<animation::RigGeometry, rigFields>("osgAnimation::RigGeometry"),
        classOf<animation::MorphGeometry, morphFields>("osgAnimation::MorphGeometry"),
    };
    return classes;
}

}  // namespace osgserial::legacy
