#include "animating/animated_node.h"

#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>

#include "animating/deformed_mesh.h"
#include "animating/posed_state.h"

namespace osgserial::animation {

AnimatedNode::AnimatedNode(const Node& node, const Node* parent, const ClipMixer::Scope* scope)
    : node_(node),
      scope_(scope),
      customUpdates_(callbacksIn<CustomUpdate>(node.updateCallback.get())),
      path_(pathCallbackOf(node)),
      runningJoint_(runningJointOf(node)) {
    if (const auto* sequence = dynamic_cast<const Sequence*>(&node)) sequence_.emplace(*sequence);
    if (scope != nullptr && node.stateSet && !updaterNamesOf(*node.stateSet).empty()) state_ = node.stateSet;
    for (const auto* stack : callbacksIn<UpdateMatrixTransform>(node.updateCallback.get())) {
        if (dynamic_cast<const MatrixTransform*>(&node) != nullptr) stack_ = stack;
    }

    if (const auto* rig = dynamic_cast<const RigGeometry*>(&node)) {
        restMesh_ = rig->sourceGeometry && rig->sourceGeometry->vertexArray ? rig->sourceGeometry.get() : rig;
        if (!rig->stateSet) state_ = restMesh_->stateSet;
    }
    morph_ = dynamic_cast<const MorphGeometry*>(restMesh_ != nullptr ? restMesh_ : &node);
    if (morph_ == nullptr) return;
    restMesh_ = morph_;
    for (const Node* holder : {parent, &node}) {
        if (holder == nullptr) continue;
        for (const std::string_view name : morphUpdaterNamesOf(*holder)) morphUpdaterNames_.push_back(name);
    }
}

std::vector<BrokenLink> AnimatedNode::bindTo(const Bones& bones, const Matrix& toSkeleton) {
    const auto& rig = static_cast<const RigGeometry&>(node_);
    const auto jointOf = [&](const std::string& name) -> std::optional<std::uint32_t> {
        const auto bone = bones.find(name);
        if (bone == bones.end()) return std::nullopt;
        joints_.push_back(bone->second);
        return static_cast<std::uint32_t>(joints_.size() - 1);
    };
    influences_ = influencesOf(rig, DeformedMesh(*restMesh_).positions.size(), jointOf);
    toSkeleton_ = toSkeleton;

    const auto isStranded = [&](const RigGeometry::VertexWeight& each) {
        return each.vertex < influences_.size() && each.weight > 0 && influences_[each.vertex].empty();
    };
    std::vector<BrokenLink> missing;
    for (const auto& [name, weights] : rig.influences) {
        if (!weights.empty() && !bones.contains(name))
            missing.push_back({BrokenLink::Kind::Bone, &rig, name, std::ranges::any_of(weights, isStranded)});
    }
    return missing;
}

void AnimatedNode::forEachDrivingClip(
    const std::function<void(const ClipMixer::Clip&, std::string_view)>& visit) const {
    std::vector<std::string_view> targets = morphUpdaterNames_;
    if (stack_ != nullptr) targets.emplace_back(stack_->name);
    if (state_) std::ranges::copy(updaterNamesOf(*state_), std::back_inserter(targets));
    for (const std::string_view target : targets)
        ClipMixer::forEachClipFor(target, scope_, [&](const ClipMixer::Clip& clip) { visit(clip, target); });
}

bool AnimatedNode::isAnimated() const { return isMoved() || sequence_ || state_ || restMesh_ != nullptr; }

std::uint64_t AnimatedNode::complexity() const {
    constexpr std::uint64_t workOfVertex = 8;
    const std::uint64_t passes = workOfVertex + (morph_ != nullptr ? morph_->targets.size() : 0);
    return (restMesh_ != nullptr ? passes * (DeformedMesh(*restMesh_).positions.size() + 1) : 0) +
           morphUpdaterNames_.size() * workOfVertex + (stack_ != nullptr ? stack_->stackedTransforms.size() : 0) +
           (path_ != nullptr ? path_->animationPath->controlPoints.size() : 0) +
           (state_ ? state_->attributes.size() + state_->uniforms.size() : 0);
}

double AnimatedNode::duration() const {
    if (runningJoint_ != nullptr) return durationOfJoint(*runningJoint_);
    return path_ != nullptr ? durationOf(*path_) : sequence_ ? sequence_->duration() : 0;
}

NodePose AnimatedNode::poseAt(const Playhead& playhead) const {
    NodePose pose;
    if (path_ != nullptr) {
        pose.matrix = matrixAt(*path_, playhead.time);
    } else if (runningJoint_ != nullptr) {
        pose.matrix = matrixOfJoint(*runningJoint_, playhead.time);
    } else if (stack_ != nullptr && !stack_->stackedTransforms.empty()) {
        pose.matrix = matrixOfStack(*stack_, ClipMixer::valuesFor(stack_->name, scope_, playhead));
    }
    if (sequence_) pose.shownChildren = sequence_->shownAt(playhead.time);
    if (restMesh_ != nullptr) pose.geometry = geometryAt(playhead);
    if (state_) pose.stateSet = posedState(*state_, scope_, playhead);
    if (!pose.stateSet && state_ != node_.stateSet) pose.stateSet = state_;
    for (const CustomUpdate* custom : customUpdates_) custom->update(node_, playhead.time, pose);
    return pose;
}

Ref<const Geometry> AnimatedNode::geometryAt(const Playhead& playhead) const {
    DeformedMesh mesh(*restMesh_);
    if (morph_ != nullptr) {
        std::vector<double> weights;
        weights.reserve(morph_->targets.size());
        for (const MorphGeometry::Target& target : morph_->targets) weights.push_back(target.weight);
        // As in OpenSceneGraph, a weight that a clip can drive rests at 0, whatever was saved.
        for (const std::string_view name : morphUpdaterNames_)
            setMorphWeights(ClipMixer::zerosFor(name, scope_), weights);
        for (const std::string_view name : morphUpdaterNames_)
            setMorphWeights(ClipMixer::valuesFor(name, scope_, playhead), weights);
        mesh.morph(*morph_, weights);
    }

    const Matrix fromSkeleton = inverseOf(toSkeleton_).value_or(Matrix());
    BoneMatrices known;
    std::vector<Matrix> matrices;
    matrices.reserve(joints_.size());
    for (const AnimatedNode* joint : joints_) {
        const Matrix& inverseBind = static_cast<const Bone&>(joint->node_).inverseBindMatrix;
        matrices.push_back(toSkeleton_ * inverseBind * joint->matrixInSkeleton(playhead, known) * fromSkeleton);
    }
    applySkin(influences_, matrices, mesh.positions, mesh.normals);
    return std::move(mesh).asGeometry();
}

/// A bone that nothing moves stays where the file says that it is.
Matrix AnimatedNode::matrixInSkeleton(const Playhead& playhead, BoneMatrices& known) const {
    std::vector<const AnimatedNode*> chain;
    const AnimatedNode* above = this;
    for (; above != nullptr && above->isMoved() && !known.contains(above); above = above->parentBone_)
        chain.push_back(above);
    Matrix matrix;
    if (above != nullptr)
        matrix = above->isMoved() ? known.at(above) : static_cast<const Bone&>(above->node_).matrixInSkeletonSpace;
    std::for_each(chain.rbegin(), chain.rend(), [&](const AnimatedNode* bone) {
        known[bone] = matrix = bone->poseAt(playhead).matrix.value_or(localMatrixOf(bone->node_)) * matrix;
    });
    return matrix;
}

}  // namespace osgserial::animation
