#include <numbers>

#include "animated_scenes.h"

namespace osgserial::test {
namespace {

using PlayMode = animation::Animation::PlayMode;

/// Where the clips take the point (1, 0, 0) of the transform "arm".
Vec3d tipAt(const std::vector<Ref<animation::Animation>>& clips, double time, const ClipChoices& choices = {}) {
    const Ref<MatrixTransform> arm = updatedTransform("arm");
    const Ref<Group> scene = managed(clips, {arm});
    return transformPoint({1, 0, 0}, Animator(NodeGraph(scene)).poseOf(*arm, time, choices).matrix.value_or(Matrix()));
}

Ref<animation::Animation> liftTo(const std::string& name, float height) {
    return clipOf(name, {{"move", "arm", ramp(Vec3f{0, 0, height}, Vec3f{0, 0, height})}});
}

}  // namespace

TEST_CASE("each play mode gives the values that OpenSceneGraph gives") {
    const auto heights = [](PlayMode mode, double duration) {
        const auto clip =
            clipOf("rise", {{"move", "arm", animation::LinearCurve<Vec3f>{{{1, {0, 0, 10}}, {5, {0, 0, 50}}}}}});
        clip->playMode = mode;
        clip->duration = duration;
        std::vector<double> values;
        for (int time = 1; time <= 12; ++time) values.push_back(std::round(tipAt({clip}, time).z));
        return values;
    };
    using Values = std::vector<double>;
    CHECK(heights(PlayMode::Once, 0) == Values{10, 20, 30, 40, 40, 40, 40, 40, 40, 40, 40, 40});
    CHECK(heights(PlayMode::Stay, 8) == Values{10, 10, 15, 20, 25, 30, 35, 40, 40, 40, 40, 40});
    CHECK(heights(PlayMode::Loop, 0) == Values{10, 20, 30, 40, 10, 20, 30, 10, 10, 20, 30, 10});
    CHECK(heights(PlayMode::PingPong, 0) == Values{10, 20, 30, 40, 30, 20, 10, 10, 10, 20, 30, 40});
}

TEST_CASE("steps and Bezier curves and rotations and angles drive their elements") {
    const auto tipHalfway = [](const std::string& element, const animation::Curve& curve) {
        return tipAt({clipOf("", {{element, "arm", curve}})}, 0.5);
    };
    const double half = std::sqrt(0.5);
    CHECK(isNear(tipHalfway("move", animation::StepCurve<Vec3f>{{{0, {0, 2, 0}}, {1, {0, 9, 0}}}}), {1, 2, 0}));
    CHECK(isNear(tipHalfway("move", animation::BezierCurve<Vec3f>{{{0, {{}, {0, 8, 0}, {0, 8, 0}}}, {1, {}}}}),
                 {1, 6, 0}));
    CHECK(isNear(tipHalfway("turn", ramp(Quat{}, Quat{0, 0, half, half})), {half, half, 0}));
    CHECK(isNear(tipHalfway("roll", ramp(0.0, std::numbers::pi)), {0, 1, 0}));
    CHECK(isNear(tipHalfway("move", ramp(0.0F, 5.0F)), {1, 0, 0}));
}

TEST_CASE("without a choice the saved pose is at time 0 and then the first clip plays") {
    const std::vector clips{liftTo("low", 10), liftTo("high", 20)};
    CHECK(tipAt(clips, 0).z == 0);
    CHECK(tipAt(clips, 0.1).z == 10);
    CHECK(tipAt(clips, 0, {{{"high"}}}).z == 20);
    CHECK(tipAt(clips, 0.1, std::vector<ClipChoice>()).z == 0);
}

TEST_CASE("clips blend by their weights and one that has stopped gives way") {
    const std::vector clips{liftTo("low", 10), liftTo("high", 20)};
    const std::vector<ClipChoice> both{{"low", 0.1}, {"high", 0.3}};
    CHECK(isNear(tipAt(clips, 2, both), {1, 0, 17.5}));
    CHECK(isNear(tipAt(clips, 2, {{{"low", 0.1}}}), {1, 0, 10}));
    clips[1]->playMode = PlayMode::Once;
    CHECK(isNear(tipAt(clips, 2, both), {1, 0, 10}));
}

TEST_CASE("rotations blend the shorter way") {
    const double half = std::sqrt(0.5);
    const Quat quarterTurn{0, 0, -half, -half};
    const std::vector clips{clipOf("a", {{"turn", "arm", ramp(Quat{}, Quat{})}}),
                            clipOf("b", {{"turn", "arm", ramp(quarterTurn, quarterTurn)}})};
    CHECK(isNear(tipAt(clips, 0, {{{"a"}, {"b"}}}), {half, half, 0}));
}

TEST_CASE("clips are listed under names that tell them apart") {
    const std::vector<Ref<animation::Animation>> clips{liftTo("walk", 1), nullptr, liftTo("walk", 2), liftTo("", 3)};
    clips[3]->duration = 4;
    clips[3]->playMode = PlayMode::PingPong;
    const Ref<Group> scene = managed(clips, {});
    const Animator animator{NodeGraph(scene)};
    std::string listing;
    for (const ClipSummary& clip : animator.clips()) listing += clip.name + (clip.isFirst ? "*;" : ";");
    CHECK(listing == "walk*;walk 2;clip 3;");
    CHECK(animator.clips().back().seconds == 4);
    CHECK(animator.duration() == 1);
    CHECK(animator.duration({{{"clip 3"}}}) == 8);
}

TEST_CASE("a manager drives only the nodes below it") {
    const Ref<MatrixTransform> inside = updatedTransform("arm"), outside = updatedTransform("arm");
    const Ref<Group> scene = holding({managed({liftTo("up", 5)}, {managed({}, {inside})}), outside});
    const Animator animator{NodeGraph(scene)};
    CHECK(animator.poseOf(*inside, 1).matrix == Matrix::translation({0, 0, 5}));
    CHECK(animator.poseOf(*outside, 1).matrix == Matrix());
    CHECK(inside->matrix == Matrix());
}

TEST_CASE("keys and times that are not numbers leave a finite pose") {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const auto clip =
        clipOf("odd", {{"move", "arm", animation::LinearCurve<Vec3f>{{{nan, {}}, {2, {0, 0, 1}}, {1, {}}}}}});
    clip->duration = nan;
    for (const double time : {nan, -1.0, 1e308}) CHECK(tipAt({clip}, time, {{{"odd"}}}) == Vec3d{1, 0, 1});
}

}  // namespace osgserial::test
