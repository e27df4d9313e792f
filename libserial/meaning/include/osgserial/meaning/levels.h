#pragma once

// Which levels of a LOD show, and which are the finest?

#include <osgserial/meaning/children.h>
#include <osgserial/scene/lod.h>

#include <functional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a LOD's ranges are compared with: its distance, or its size on screen in pixels. `sphere` is its bounding
/// sphere, and `pixelSize` the length that a pixel covers there. All is in the node's own coordinates.
double measureOf(const LOD& lod, const BoundingSphered& sphere, const Vec3d& eye, double pixelSize);

/// False for a slot that has no range.
bool isInRange(const LOD& lod, std::size_t slot, double measure);

/// A slot of a LOD whose range is not empty.
struct DetailLevel : Slot {
    std::size_t slot = 0;
    std::size_t stage = 0;  ///< Where it comes into view.
};

/// False for a node that only holds others, and for a mesh without primitives.
bool drawsByItself(const Node& node);

enum class LevelContent { Missing, Blank, Drawn };

/// Blank if it is null, or nothing in or below it draws.
LevelContent contentOfLevel(const Ref<Node>& node);

/// What a LOD shows as the viewer comes closer. A stage begins wherever a range does, and stage 0 is the coarsest. It
/// shows one level where the ranges replace each other, and several where they overlap, as in a point cloud.
class DetailLevels {
public:
    using Choice = std::vector<const DetailLevel*>;

    /// The node must outlive this.
    explicit DetailLevels(const LOD& lod);

    const std::vector<DetailLevel>& all() const { return levels_; }
    std::size_t stageCount() const { return starts_.size(); }

    /// Those in range.
    Choice at(double measure) const;
    /// Those that are in range for most of a stage. Past the last stage, that one counts.
    Choice ofStage(std::size_t stage) const;
    Choice finest() const { return ofStage(stageCount()); }

    /// What shows in the place of `wanted` if part of it is missing, or all of it blank: the nearest coarser stage that
    /// is whole, else the nearest finer one. Without either, missing levels stay in the result.
    Choice withStandIns(Choice wanted, const std::function<LevelContent(const DetailLevel&)>& contentOf) const;

private:
    /// A range, on a scale that grows with detail in both range modes.
    struct Span {
        double start;
        double end;
    };

    Span spanOf(std::size_t slot) const;
    Choice select(const auto& isChosen) const;

    const LOD& lod_;
    double unlimited_;
    std::vector<DetailLevel> levels_;
    std::vector<double> starts_;  ///< Of the stages.
};

}  // namespace osgserial
#pragma GCC visibility pop
