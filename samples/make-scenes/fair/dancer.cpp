#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>

#include "attractions.h"
#include "meshes.h"

namespace samples {
namespace {

const char* const spine[] = {"foot", "hip", "waist", "chest"};
constexpr float boneLength = 1;

/// Channels find a bone by the name of its updater, and turn it by the element "turn".
Ref<animation::Bone> bone(const std::string& name, float offset, float heightAtRest, Nodes children) {
    auto position = named<animation::StackedTranslateElement>("position");
    position->translation = {0, 0, offset};
    auto updater = named<animation::UpdateBone>(name);
    updater->stackedTransforms = {position, named<animation::StackedQuaternionElement>("turn")};

    auto joint = named<animation::Bone>(name);
    joint->matrix = Matrix::translation({0, 0, offset});
    joint->inverseBindMatrix = Matrix::translation({0, 0, -heightAtRest});
    joint->updateCallback = updater;
    joint->children = std::move(children);
    return joint;
}

/// A tube with a ring of vertices at each joint, which the two bones that meet there share.
Ref<Node> skin() {
    constexpr std::uint32_t sides = 10;
    auto rig = named<animation::RigGeometry>("skin");
    rig->sourceGeometry = lathed("tube", {{0.55, 0}, {0.46, 1}, {0.42, 2}, {0.42, 3}, {0.3, 4}}, sides);
    rig->updateCallback = make<animation::UpdateRigGeometry>();
    for (std::uint32_t i = 0; i < std::size(spine); ++i) {
        auto& weights = rig->influences.emplace_back(animation::RigGeometry::Influence{spine[i], {}}).weights;
        for (std::uint32_t vertex = i * sides; vertex < (i + 2) * sides; ++vertex) {
            const bool isAtAnEnd = vertex < sides || vertex >= std::size(spine) * sides;
            weights.push_back({vertex, isAtAnEnd ? 1 : 0.5F});
        }
    }
    return rig;
}

Ref<Node> balloon() {
    const auto blownUp = [](double size) {
        std::vector<ProfilePoint> profile{{0.05, 0}, {0.36, 0.45}, {0.45, 0.8}, {0.32, 1.1}, {0, 1.22}};
        for (ProfilePoint& point : profile) point = {point.radius * size, point.z * size};
        return lathed("balloon", profile, 10);
    };
    const Ref<Geometry> slack = blownUp(0.7);
    auto morph = named<animation::MorphGeometry>("balloon");
    morph->vertexArray = slack->vertexArray;
    morph->normalArray = slack->normalArray;
    morph->primitiveSets = slack->primitiveSets;
    morph->targets = {{blownUp(1.5), 0}};

    auto geode = make<Geode>();
    geode->drawables = {morph};
    geode->updateCallback = named<animation::UpdateMorph>("balloon");
    return geode;
}

Ref<Node> headAndArms(const FairPaints& paints) {
    const auto arm = cylinder("arm", {}, 0.16, 1.7);
    const auto eye = sphere("eye", {0, -0.5, 1.45}, 0.09);
    return group(
        "head and arms",
        {placed("left", arm, {0, 0, 0.4}, turn(55, {0, 1, 0})), placed("right", arm, {0, 0, 0.4}, turn(-60, {0, 1, 0})),
         painted(paints.cream, sphere("head", {0, 0, 1.35}, 0.55)),
         painted(paints.navy, group("eyes", {placed("", eye, {}, turn(22)), placed("", eye, {}, turn(-22))})),
         painted(paints.red, sphere("nose", {0, -0.56, 1.25}, 0.12)),
         painted(paints.teal, cone("hat", {0, 0, 1.72}, 0.42, 0.9))});
}

/// Each bone above the foot passes through the angles, one to a second, while the balloon swells and shrinks.
Ref<animation::Animation> clip(const std::string& name, const Vec3d& axis, const std::vector<double>& degrees) {
    animation::LinearCurve<Quat> bending;
    for (const double angle : degrees)
        bending.keys.push_back({static_cast<double>(bending.keys.size()), turn(angle, axis)});
    const double seconds = bending.keys.back().time;

    auto result = named<animation::Animation>(name);
    for (std::size_t i = 1; i < std::size(spine); ++i) result->channels.push_back({"turn", spine[i], bending});
    // A morph's channel is named by the position of its target.
    result->channels.push_back(
        {"0", "balloon", animation::LinearCurve<float>{{{0, 0}, {seconds / 2, 1}, {seconds, 0}}}});
    return result;
}

}  // namespace

Ref<Node> dancer(const FairPaints& paints) {
    Ref<Node> bones = headAndArms(paints);
    for (int i = std::ssize(spine) - 1; i >= 0; --i)
        bones = bone(spine[i], i == 0 ? 0 : boneLength, boneLength * static_cast<float>(i), {bones});

    auto skeleton = named<animation::Skeleton>("skeleton");
    skeleton->children = {bones, skin()};
    skeleton->updateCallback = make<animation::UpdateSkeleton>();

    auto manager = make<animation::BasicAnimationManager>();
    manager->animations = {clip("Dance", {0, 1, 0}, {0, 14, 0, -14, 0}), clip("Bow", {1, 0, 0}, {0, 26, 26, 0})};
    auto figure =
        group("dancer", {painted(paints.gold, skeleton), painted(paints.navy, cylinder("blower", {}, 0.8, 0.4)),
                         painted(paints.cream, cylinder("string", {1.5, -1, 0}, 0.02, 1.5)),
                         painted(paints.red, placed("", balloon(), {1.5, -1, 1.5}))});
    figure->updateCallback = manager;
    return figure;
}

}  // namespace samples
