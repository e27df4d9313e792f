#include "collecting/draw_graph.h"

#include <osgserial/core/is_any_of.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/state.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/scene/particle/processors.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/ui.h>
#include <osgserial/scene/volume/volume.h>

#include "collecting/frame_budget.h"
#include "collecting/measurer.h"
#include "collecting/posing.h"
#include "collecting/substitutes.h"

namespace osgserial::gl {
namespace {

/// What the renderer leaves undone for a class that no feature takes, as the end of a sentence. Empty if nothing.
std::string_view shortfallOf(const Node& node, const NodeClass& kind) {
    if (kind.drawsItself) return {};
    if (isAnyOf<fx::Effect, sim::OverlayNode>(node)) return "is drawn as a plain group";
    if (isAnyOf<manipulator::Dragger, ui::Widget>(node))
        return "is drawn without the parts that OpenSceneGraph makes for it";
    // Processors are found through the particle systems that they work on.
    const bool needsNoDrawing = typeid(node) == typeid(Node) || typeid(node) == typeid(Drawable) || kind.isGroup ||
                                kind.isGeode ||
                                isAnyOf<particle::ParticleProcessor, particle::ParticleSystemUpdater>(node);
    return (needsNoDrawing || kind.role != NodeRole::Group) && !isAnyOf<volume::VolumeTile>(node) ? "" : "is not drawn";
}

}  // namespace

/// Walks the scene without recursion, and adds each node once its children are in.
class DrawGraph::Builder {
public:
    Builder(DrawGraph& graph, const SceneSource& source, SceneFiles& files, Problems& problems)
        : graph_(graph), source_(source), files_(files), problems_(problems) {}

    void build(const Ref<Node>& root) {
        for (enter({root.get(), true}, nullptr); !path_.empty();) {
            if (Level& level = path_.back(); level.nextChild < children_.size()) {
                const Child child = children_[level.nextChild++];
                enter(child, level.terrain);
            } else {
                leave();
            }
        }
    }

    /// A pose can depend on nodes anywhere in the graph, so this waits until that is whole.
    void bringToLife() {
        graph_.animator_ = std::make_unique<Animator>(animatedPartOf(graph_));
        graph_.isAnimated_ = graph_.animator_->isAnimated();
        for (DrawNode& entry : graph_.nodes_) {
            if (graph_.animator_->affects(*entry.node)) entry.animator = graph_.animator_.get();
        }
        Measurer measurer(graph_);
        for (std::size_t i = 0; i < graph_.size(); ++i) {
            measurer.measure(graph_.nodes_[i]);
            if (features_[i] != nullptr) addHandler(*features_[i], graph_.nodes_[i], measurer);
        }
    }

private:
    struct Child {
        const Node* node = nullptr;
        bool isShared = false;  ///< A node with one owner is met once, and need not be remembered.
    };

    struct DrawnClass : NodeClass {
        using NodeClass::NodeClass;
        Feature* feature = nullptr;
    };

    struct Level {
        DrawNode entry;
        std::size_t firstChild = 0;  ///< Its children end `children_`, and those that are done end `done_`.
        std::size_t nextChild = 0;
        std::uint32_t* position = nullptr;  ///< Where it is remembered.
        const terrain::Terrain* terrain = nullptr;
        Feature* feature = nullptr;
    };

    Feature* featureFor(const Node& node) const {
        for (const auto& feature : graph_.features_) {
            if (feature->handlesClassOf(node)) return feature.get();
        }
        return nullptr;
    }

    const DrawnClass& classOf(const Node& node) {
        const auto [known, isNew] = classes_.try_emplace(&typeid(node), node);
        DrawnClass& kind = known->second;
        if (!isNew) return kind;
        kind.feature = featureFor(node);
        if (const std::string_view shortfall = shortfallOf(node, kind); kind.feature == nullptr && !shortfall.empty())
            problems_.report(node, std::string(shortfall));
        return kind;
    }

    void enter(const Child& child, const terrain::Terrain* terrain) {
        if (child.node == nullptr || (child.node->nodeMask == 0 && !source_.unmaskedNodes.contains(child.node)))
            return done_.push_back(gap);
        const Node& node = *child.node;
        const Object* original = node.provenance.standsFor.get();
        std::uint32_t* position = nullptr;
        if (child.isShared || original != nullptr) {
            const auto [known, isNew] = positions_.try_emplace(identityOf(node), gap);
            if (!isNew) return done_.push_back(known->second);
            position = &known->second;
        }
        const DrawnClass& kind = classOf(node);
        if (kind.role == NodeRole::Terrain) terrain = static_cast<const terrain::Terrain*>(&node);
        Level& level =
            path_.emplace_back(Level{{}, children_.size(), children_.size(), position, terrain, kind.feature});
        level.entry.node = &node;
        level.entry.role = kind.role;
        if (kind.role == NodeRole::Geometry)
            level.entry.primitives = primitivesToDraw(static_cast<const Geometry&>(node));
        Ref<const StateSet> state = ownStateOf(node, kind.role);
        level.entry.stateSet = state.get();
        if (state.use_count() == 1) graph_.made_.push_back(std::move(state));
        if (original != nullptr && !isAnyOf<Node>(*original))
            problems_.report(node, "is not drawn, but the nodes inside it are");
        for (const UnknownObject* unknown : unknownObjectsAffecting(Aspect::Picture, node, kind.role)) {
            if (unknown != original) problems_.report(*unknown, "has no effect on the picture");
        }
        addChildren(node, kind, terrain);
    }

    void addMade(Ref<Node> node) {
        children_.push_back({node.get(), true});
        graph_.made_.push_back(std::move(node));
    }

    void addChildren(const Node& node, const NodeClass& kind, const terrain::Terrain* terrain) {
        switch (kind.role) {
            case NodeRole::Shape: {
                const auto& drawable = static_cast<const ShapeDrawable&>(node);
                return addMade(geometryOf(tessellator_(drawable), drawable.color));
            }
            case NodeRole::SphereSegment: return addMade(substituteFor(static_cast<const sim::SphereSegment&>(node)));
            case NodeRole::TerrainTile:
                return addMade(
                    osgserial::substituteFor(static_cast<const terrain::TerrainTile&>(node), terrain,
                                             [&](const Ref<Image>& image) { return files_.pixelsOf(image); }));
            case NodeRole::Proxy: addFilesOf(static_cast<const ProxyNode&>(node)); break;
            default: break;
        }
        const Children children(node, kind);
        for (std::size_t i = 0; i < children.size(); ++i) {
            const Ref<Node> child = children[i];
            kind.drawsItself ? addMade(child) : children_.push_back({child.get(), child.use_count() > 2});
        }
    }

    void addFilesOf(const ProxyNode& proxy) {
        for (const Slot& slot : slotsOf(proxy)) {
            if (!slot.fileName.empty())
                addMade(nodeShowing(files_.sceneOf(proxy, nameInDatabase(proxy, slot.fileName)), files_));
        }
    }

    void leave() {
        Level& level = path_.back();
        DrawNode& entry = level.entry;
        entry.firstChild = static_cast<std::uint32_t>(graph_.links_.size());
        entry.childCount = static_cast<std::uint32_t>(children_.size() - level.firstChild);
        graph_.links_.insert(graph_.links_.end(), done_.end() - entry.childCount, done_.end());
        done_.resize(done_.size() - entry.childCount);
        children_.resize(level.firstChild);

        graph_.nodes_.push_back(entry);
        features_.push_back(level.feature);
        done_.push_back(graph_.root());
        if (level.position != nullptr) *level.position = graph_.root();
        path_.pop_back();
    }

    void addHandler(Feature& feature, DrawNode& entry, Measurer& measurer) {
        const BoundingBoxd measured = entry.extent.box;
        std::unique_ptr<NodeHandler> handler = feature.handlerFor(graph_, entry);
        if (entry.extent.box != measured) measurer.trustExtentOf(entry);
        if (!handler) return;
        entry.handler = handler.get();
        graph_.isAnimated_ = graph_.isAnimated_ || handler->isAnimated();
        graph_.handlers_.push_back(std::move(handler));
    }

    DrawGraph& graph_;
    const SceneSource& source_;
    SceneFiles& files_;
    Problems& problems_;
    Tessellator tessellator_{source_.limits};
    std::vector<Level> path_;
    std::vector<Child> children_;
    std::vector<std::uint32_t> done_;
    std::vector<Feature*> features_;  ///< Of each node of the graph, or null.
    std::unordered_map<const std::type_info*, DrawnClass> classes_;
    std::unordered_map<const Object*, std::uint32_t> positions_;  ///< A gap while the node is on the path.
};

DrawGraph::DrawGraph(const SceneSource& source, SceneFiles& files, Problems& problems)
    : features_(makeFeatures({source, files, problems})) {
    const Ref<Object>& root = source.root;
    auto top = make<Group>();
    top->cullingActive = false;
    top->children = {nodeShowing(root, files)};
    if (root && !top->children.front()) problems.report(*root, "is not a node, so there is nothing to draw");
    made_.push_back(top);
    Builder builder(*this, source, files, problems);
    builder.build(top);
    builder.bringToLife();
    for (const auto& feature : features_) feature->finish(*this);
}

}  // namespace osgserial::gl
