#pragma once

#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/node.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Turns a scene's animation paths and osgAnimation clips into a model's clips.
class ClipCollector {
public:
    ClipCollector(Model& model, const Registry& registry, Losses& losses)
        : model_(model), registry_(registry), losses_(losses) {}

    /// Takes the callbacks of a node, which is the model's last one, or else reports them. Returns the node for its
    /// children, which a path may have added below.
    std::size_t takeCallbacksOf(const Node& node);

    /// For a drawable that has no node of its own.
    void reportCallbacksOf(const Node& node);

    /// `holder` is the MorphGeometry of that node of the model, or its geode.
    void takeMorphUpdatersOf(const Node& holder, std::size_t node);

    /// Once all nodes are known.
    void addClips();

private:
    std::size_t followPath(const AnimationPathCallback& callback, std::size_t node);
    void addClip(const animation::Animation& animation);

    Model& model_;
    const Registry& registry_;
    Losses& losses_;
    std::vector<Ref<animation::Animation>> animations_;
    std::multimap<std::string, std::pair<std::size_t, const animation::UpdateMatrixTransform*>> transforms_;
    std::multimap<std::string, std::size_t> morphs_;
    std::map<float, std::size_t> pathClipsByDuration_;
};

}  // namespace osgserial::exchange
