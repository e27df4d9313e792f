#pragma once

// How the renderer draws what is more than plain data: text, particles, shadows, pages.

#include <memory>
#include <vector>

#include "scene_files.h"

namespace osgserial::gl {

class Collector;
class DrawGraph;
struct DrawNode;
struct CullState;

/// Takes over one node in every frame, for each of its instances that is not culled.
class NodeHandler {
public:
    virtual ~NodeHandler() = default;

    /// `inner` includes the node's own StateSet. Nothing below the node is drawn unless this asks the collector to.
    virtual void collect(Collector& collector, const DrawNode& entry, const CullState& inner) = 0;
    /// Whether the picture depends on the time.
    virtual bool isAnimated() const { return false; }
};

/// Supplies the handlers of one DrawGraph, and holds what they share. It outlives them, and makes no OpenGL call.
class Feature {
public:
    virtual ~Feature() = default;

    /// Asked once for each class. The first feature that agrees gets all its nodes.
    virtual bool handlesClassOf(const Node& node) const = 0;
    /// The node's children are in the graph, and it has been measured. This may change its extent and `isCullable`.
    /// Null leaves the node as it is.
    virtual std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& graph, DrawNode& entry) = 0;
    /// Follows when the graph is whole.
    virtual void finish(const DrawGraph& /*graph*/) {}
};

/// What a feature may use for as long as it lives.
struct FeatureContext {
    const SceneSource& source;
    SceneFiles& files;
    Problems& problems;
};

std::vector<std::unique_ptr<Feature>> makeFeatures(const FeatureContext& context);

}  // namespace osgserial::gl
