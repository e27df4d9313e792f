#pragma once

#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/node.h>
#include <osgserial/spatial/clip_mixer.h>

#include <tuple>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Turns a scene's animation paths and osgAnimation clips into a model's clips, which play as the scene does from its
/// time 0.
class ClipCollector {
public:
    /// The managers at and above a node. Null if there are none.
    using Scope = const animation::ClipMixer::Scope*;

    ClipCollector(Model& model, const Registry& registry, Losses& losses)
        : model_(model), registry_(registry), losses_(losses) {}

    /// Whether a track could move the node.
    static bool canMove(const Node& node);

    /// Takes the update callbacks of a node, which is the model's last one, or else reports them. Returns the node for
    /// its children, which may have been added below. Adds the node's managers to `scope`.
    std::size_t takeCallbacksOf(const Node& node, Scope& scope);

    /// Its other callbacks, and all of a drawable's.
    void reportCallbacksOf(const Node& node);

    /// For the MorphGeometry of that node of the model. `parent` may be null.
    void takeMorphUpdatersOf(const Node& morph, const Node* parent, std::size_t node, Scope scope);

    /// Once all nodes are known: the keys that addClips() will repeat, since their channels reach several nodes.
    double countCopiedKeys() const;
    void addClips();

private:
    using SceneClip = animation::ClipMixer::Clip;
    /// By the names of their channels.
    using Curves = std::map<std::string_view, const animation::NumberCurve*>;

    /// A node of the model that channels reach.
    struct Target {
        std::size_t node = 0;
        Scope scope = nullptr;
        std::vector<std::string_view> names;
        const animation::UpdateMatrixTransform* updater = nullptr;  ///< Null for morph weights.
    };

    std::size_t splitOff(std::size_t node, const Vec3d& origin);
    Pose poseOrLoss(const Matrix& matrix, const Object& cause);
    std::size_t followPath(const AnimationPathCallback& callback, std::size_t node);
    std::size_t followStack(const animation::UpdateMatrixTransform& updater, std::size_t node, Scope scope);
    std::size_t positionFor(const SceneClip& clip);
    void addTracksOf(const Target& target);
    std::vector<Track> stackTracks(const Target& target, const Curves& curves, const SceneClip& clip);
    void addLossesOf(const SceneClip& clip);

    Model& model_;
    const Registry& registry_;
    Losses& losses_;
    animation::ClipMixer mixer_;
    std::vector<Target> targets_;
    std::set<std::pair<const SceneClip*, std::string_view>> linked_;
    std::map<std::size_t, Vec3d> origins_;  ///< What splitOff() took from a node's translation.
    std::map<std::pair<float, bool>, std::size_t> pathClips_;
    std::map<std::tuple<std::string, double, double, animation::Animation::PlayMode>, std::size_t> clips_;
};

}  // namespace osgserial::exchange
