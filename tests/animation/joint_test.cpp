#include <osgserial/scene/sim/groups.h>

#include <numbers>

#include "animated_scenes.h"

namespace osgserial::test {
namespace {

Ref<sim::DofTransform> runningJoint() {
    auto joint = holding<sim::DofTransform>({square(red, {1, 0, 0})});
    joint->scale = {1, 1, 1};
    joint->animationOn = true;
    return joint;
}

double slideAt(double time, const Ref<sim::DofTransform>& joint) {
    return Animator(NodeGraph(joint)).poseOf(*joint, time).matrix.value_or(Matrix()).rows[3].x;
}

}  // namespace

TEST_CASE("a joint moves by its increments and to and fro between its limits") {
    const auto joint = runningJoint();
    joint->translation.x = 0.25F;
    joint->translationIncrement.x = 1;
    joint->minimumTranslation.x = -1;
    joint->maximumTranslation.x = 1;
    CHECK(slideAt(2, joint) == 2.25);
    joint->limitationFlags = 0x8000'0000;
    CHECK(slideAt(2, joint) == -0.25);
    CHECK(slideAt(4, joint) == 0.25);
    CHECK(Animator(NodeGraph(joint)).duration() == 4);
    joint->translationIncrement.x = -1;
    CHECK(slideAt(3, joint) == -1);
    joint->animationOn = false;
    CHECK_FALSE(Animator(NodeGraph(joint)).affects(*joint));
}

TEST_CASE("a joint that turns is drawn where it has got to") {
    const auto joint = runningJoint();
    joint->rotationIncrement.x = std::numbers::pi_v<float>;
    Studio studio;
    studio.settings.time = 0.5;
    CHECK(studio.shoot(joint).at(0, 1) == red);
}

}  // namespace osgserial::test
