#include "collecting/measurer.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>
#include <numbers>

namespace osgserial::gl {
namespace {

bool isPlacedByTheEye(const DrawNode& entry) {
    return entry.role == NodeRole::Camera || entry.role == NodeRole::AutoTransform ||
           leavesWorld(*entry.node, entry.role);
}

}  // namespace

Measurer::Measurer(const DrawGraph& graph) : graph_(graph) {
    constexpr int sampleCount = 12;
    constexpr double usualDuration = 10;
    const Animator& animator = graph.animator();
    if (!animator.isAnimated()) return;
    // Steps of the golden ratio fall in with no shorter loop.
    const double duration = animator.duration() > 0 ? animator.duration() : usualDuration;
    for (int i = 1; i < sampleCount; ++i) times_.push_back(std::fmod(i * std::numbers::phi, 1) * duration);
    times_.push_back(duration);
}

void Measurer::measure(DrawNode& entry) {
    const bool isPosed = entry.animator != nullptr;
    bool varies = isPosed && entry.role != NodeRole::Sequence && pathCallbackOf(*entry.node) == nullptr;
    entry.isCullable =
        entry.node->cullingActive && !isPosed && !isPlacedByTheEye(entry) && entry.role != NodeRole::ClipNode;
    for (const std::uint32_t child : graph_.childrenOf(entry)) {
        if (child == DrawGraph::gap || graph_[child].isCullable) continue;
        entry.isCullable = false;
        varies = varies || samples_.contains(&graph_[child]);
    }
    entry.extent = extentAt(entry, 0);
    if (!varies || times_.size() == 1) return;
    std::vector<Extent> extents{entry.extent};
    while (extents.size() < times_.size()) extents.push_back(extentAt(entry, extents.size()));
    entry.extent = enclosing(extents);
    samples_[&entry] = std::move(extents);
}

Extent Measurer::extentAt(const DrawNode& entry, std::size_t sample) {
    const Node& node = *entry.node;
    const NodePose pose = entry.animator != nullptr ? entry.animator->poseOf(node, times_[sample]) : NodePose();
    parts_.clear();
    for (const std::uint32_t position : graph_.childrenOf(entry)) {
        const DrawNode* child = position != DrawGraph::gap ? &graph_[position] : nullptr;
        const auto sampled = child == nullptr || child->isCullable ? samples_.end() : samples_.find(child);
        parts_.push_back(sampled != samples_.end() ? sampled->second[sample]
                         : child != nullptr        ? child->extent
                                                   : Extent());
    }
    if (entry.role == NodeRole::Geometry) {
        const auto& geometry = static_cast<const Geometry&>(node);
        parts_.push_back(extentOf(meshOf(pose.geometry ? *pose.geometry : geometry)));
        if (geometry.initialBox) parts_.push_back(extentOf(*geometry.initialBox));
    }
    matrices_.clear();
    if (isTransform(entry.role)) {
        if (const AnimationPathCallback* path = entry.animator != nullptr ? pathCallbackOf(node) : nullptr) {
            for (const auto& point : path->animationPath->controlPoints) matrices_.push_back(matrixAt(*path, point));
        } else {
            matrices_.push_back(pose.matrix ? *pose.matrix : localMatrixOf(node));
        }
    }
    return extentAround(node, entry.role, parts_, matrices_);
}

}  // namespace osgserial::gl
