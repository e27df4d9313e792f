#include "collecting/measurer.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>
#include <numbers>

namespace osgserial::gl {
namespace {

bool isPlacedByTheEye(const DrawNode& entry) {
    return entry.role == Role::Camera || entry.role == Role::Projection || entry.role == Role::AutoTransform ||
           (entry.role == Role::Transform &&
            static_cast<const Transform*>(entry.node)->referenceFrame != ReferenceFrame::Relative);
}

Extent placedExtent(const DrawNode& entry, const NodePose& pose, const Extent& content) {
    if (entry.role == Role::Projection || isAbsolute(*entry.node)) return {};
    const AnimationPathCallback* path = entry.animator != nullptr ? pathCallbackOf(*entry.node) : nullptr;
    if (path == nullptr) return transformed(content, pose.matrix ? *pose.matrix : localMatrixOf(*entry.node));
    std::vector<Extent> poses;
    for (const auto& point : path->animationPath->controlPoints)
        poses.push_back(transformed(content, matrixAt(*path, point)));
    return enclosing(poses);
}

Extent sweptExtent(const DrawNode& billboard, std::size_t slot, const Extent& child) {
    const auto& positions = static_cast<const Billboard*>(billboard.node)->positions;
    return transformed(swept(child), Matrix::translation(slot < positions.size() ? positions[slot] : Vec3d()));
}

void addUserBound(const LOD& levels, Extent& extent) {
    const Extent stated = extentOf(levels.userBound);
    if (levels.centerMode == CenterMode::BoundingSphereCenter || isEmpty(stated.box)) return;
    const bool replaces = levels.centerMode == CenterMode::UserDefinedCenter;
    extent.sphere = replaces ? stated.sphere : enclosing({stated, extent}).sphere;
    if (isEmpty(extent.box)) extent.box = stated.box;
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
    bool varies = isPosed && entry.role != Role::Sequence && pathCallbackOf(*entry.node) == nullptr;
    entry.isCullable =
        entry.node->cullingActive && !isPosed && !isPlacedByTheEye(entry) && entry.role != Role::ClipNode;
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
    Extent extent = contentAt(entry, pose, sample);
    if (entry.role == Role::Transform || isPlacedByTheEye(entry)) extent = placedExtent(entry, pose, extent);
    if (node.initialBound) extent = enclosing({extent, extentOf(*node.initialBound)});
    if (entry.role == Role::Lod || entry.role == Role::PagedLod) addUserBound(static_cast<const LOD&>(node), extent);
    return extent;
}

Extent Measurer::contentAt(const DrawNode& entry, const NodePose& pose, std::size_t sample) {
    parts_.clear();
    if (entry.role == Role::Geometry) {
        const auto& geometry = static_cast<const Geometry&>(*entry.node);
        parts_.push_back(extentOf(meshOf(pose.geometry ? *pose.geometry : geometry)));
        if (geometry.initialBox) parts_.push_back(extentOf(*geometry.initialBox));
    }
    bool holdsOnlyGeometry = true;
    for (std::size_t slot = 0; slot < entry.childCount; ++slot) {
        const std::uint32_t position = graph_.childrenOf(entry)[slot];
        if (position == DrawGraph::gap) continue;
        const DrawNode& child = graph_[position];
        const auto sampled = child.isCullable ? samples_.end() : samples_.find(&child);
        const Extent& extent = sampled != samples_.end() ? sampled->second[sample] : child.extent;
        holdsOnlyGeometry = holdsOnlyGeometry && child.role == Role::Geometry;
        parts_.push_back(entry.role == Role::Billboard ? sweptExtent(entry, slot, extent) : extent);
    }
    const Extent whole = enclosing(parts_);
    return holdsOnlyGeometry && parts_.size() > 1 ? extentOf(whole.box) : whole;
}

}  // namespace osgserial::gl
