#pragma once

// What a scene looks like at a time. Nothing here changes the scene, or depends on the times that were asked before.

#include <osgserial/spatial/node_graph.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct Geometry;

/// How a node differs from what it holds. What is empty or null stays as it is.
struct NodePose {
    std::optional<Matrix> matrix = {};                    ///< Of a transform, in the place of localMatrixOf().
    std::optional<std::vector<bool>> shownChildren = {};  ///< By position. Those past its end are hidden.
    Ref<const Geometry> geometry = {};                    ///< Of a Geometry: other arrays and primitives.
    Ref<const StateSet> stateSet = {};
};

/// An application animates a node with an update callback that derives from this too:
///
///     struct Spin : osgserial::NodeCallback, osgserial::CustomUpdate { ... };
class CustomUpdate {
public:
    virtual ~CustomUpdate() = default;

    /// `pose` holds what the standard callbacks have made of the node. Times come in any order, and more than once.
    virtual void update(const Node& node, double time, NodePose& pose) const = 0;
};

/// An osgAnimation clip. Those of several managers that have one name count as one.
struct ClipSummary {
    std::string name;      ///< Its own, with a number if that is empty or taken.
    double seconds = 0;    ///< From start to end, once.
    bool isFirst = false;  ///< In its manager.
};

struct ClipChoice {
    std::string name;
    double weight = 1;  ///< Its share where several clips drive one value.
    bool operator==(const ClipChoice&) const = default;
};

/// The clips that play, all from time 0. Files do not say, so without a list the scene has its saved pose at time 0,
/// as in OpenSceneGraph, and after that each manager plays its first clip.
using ClipChoices = std::optional<std::vector<ClipChoice>>;

/// A name in an animation that leads to nothing, so that what has it is ignored.
struct BrokenLink {
    enum class Kind {
        Skeleton,  ///< A RigGeometry lies below no Skeleton.
        Bone,      ///< A RigGeometry has weights for a bone that its skeleton lacks.
        Target,    ///< A clip has channels for an update callback that is not below its manager.
    };

    Kind kind = Kind::Bone;
    const Object* holder = nullptr;  ///< The RigGeometry or the Animation.
    std::string name = {};           ///< Of the bone or the target.
    /// Of a bone: some of its vertices have no other, and so stay behind when the skeleton moves.
    bool strandsVertices = false;
};

/// Plays animation paths, sequences, clips, skins, morphs and custom updates. Threads may share one.
class Animator {
public:
    /// The scene must outlive the animator, and not change. Throws Error if it deforms tens of millions of vertices.
    explicit Animator(const NodeGraph& scene);
    Animator(const Animator&) = delete;
    Animator& operator=(const Animator&) = delete;
    ~Animator();

    const std::vector<ClipSummary>& clips() const;
    /// Seconds that the longest cycle takes, of all paths, sequences and playing clips.
    double duration(const ClipChoices& clips = {}) const;
    /// Whether any pose can depend on the time.
    bool isAnimated() const;

    /// The links of one holder follow each other.
    std::vector<BrokenLink> brokenLinks() const;

    /// False if the node's pose is always empty.
    bool affects(const Node& node) const;
    /// `time` is in seconds. Names that are not among clips() are ignored.
    NodePose poseOf(const Node& node, double time, const ClipChoices& clips = {}) const;

private:
    class Implementation;
    std::unique_ptr<const Implementation> implementation_;
};

}  // namespace osgserial
#pragma GCC visibility pop
