#include "animated_scenes.h"

namespace osgserial::test {

Ref<animation::Animation> clipOf(const std::string& name, std::vector<animation::Channel> channels) {
    auto clip = make<animation::Animation>();
    clip->name = name;
    clip->playMode = animation::Animation::PlayMode::Stay;
    clip->channels = std::move(channels);
    return clip;
}

Ref<Group> managed(std::vector<Ref<animation::Animation>> clips, const std::vector<Ref<Node>>& children) {
    const auto manager = make<animation::BasicAnimationManager>();
    manager->animations = std::move(clips);
    Ref<Group> group = holding(children);
    group->updateCallback = manager;
    return group;
}

void addUpdater(MatrixTransform& transform, const std::string& name, const Vec3f& restPosition) {
    const auto move = make<animation::StackedTranslateElement>();
    move->name = "move";
    move->translation = restPosition;
    const auto turn = make<animation::StackedQuaternionElement>();
    turn->name = "turn";
    const auto roll = make<animation::StackedRotateAxisElement>();
    roll->name = "roll";
    roll->axis = {0, 0, 1};
    const auto updater = make<animation::UpdateMatrixTransform>();
    updater->name = transform.name = name;
    updater->stackedTransforms = {move, turn, roll};
    transform.updateCallback = updater;
}

Ref<MatrixTransform> updatedTransform(const std::string& name, const std::vector<Ref<Node>>& children) {
    Ref<MatrixTransform> transform = holding<MatrixTransform>(children);
    addUpdater(*transform, name);
    return transform;
}

Ref<animation::Skeleton> legWith(Ref<Node> skin) {
    const auto knee = make<animation::Bone>();
    addUpdater(*knee, "knee", {1, 0, 0});
    knee->inverseBindMatrix = Matrix::translation({-1, 0, 0});
    const auto hip = holding<animation::Bone>({knee});
    addUpdater(*hip, "hip");
    return holding<animation::Skeleton>({std::move(skin), hip});
}

}  // namespace osgserial::test
