#include <osgserial/core/address_hash.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <utility>

#include "conversion.h"
#include "from_scene/clips.h"
#include "from_scene/instances.h"
#include "from_scene/materials.h"
#include "from_scene/scene_losses.h"
#include "from_scene/skins.h"
#include "from_scene/utf8_names.h"

namespace osgserial::exchange {
namespace {

/// What a node takes over from those above it.
struct ModelParent {
    std::size_t parent = 0;
    const Node* holder = nullptr;
    Matrix world;
    std::optional<std::size_t> skeleton;
    ClipCollector::Scope scope = nullptr;
    bool hasSiblings = false;
    bool hasOneName = false;   ///< The holder is a geode whose drawables have one name, as the parts of a mesh do.
    bool isGeodeNode = false;  ///< `parent` was made for that geode.
};

bool fitsModel(const Matrix& matrix) {
    const auto& [x, y, z, place] = matrix.rows;
    return std::abs(x.w) + std::abs(y.w) + std::abs(z.w) + std::abs(place.w - 1) < 1e-5 &&
           std::ranges::all_of(matrix.rows, [](const Vec4d& row) { return std::hypot(row.x, row.y, row.z) < 1e37; });
}

/// Null also for an empty container.
Ref<UserDataContainer> userValuesOf(const Node& node) {
    const auto plain = as<DefaultUserDataContainer>(node.userDataContainer);
    const bool isEmpty = plain && !plain->userData && plain->descriptions.empty() && plain->userObjects.empty();
    return isEmpty ? nullptr : node.userDataContainer;
}

class ModelBuilder {
public:
    ModelBuilder(const Document& document, const Registry& registry, const WriteOptions& options, Losses& losses)
        : registry_(registry),
          limits_(options.limits),
          losses_(losses),
          materials_(
              model_,
              {model_.pictures, {document.folder, options.allowOutside, document.sources}, registry, options, losses},
              options.lighting, losses),
          clips_(model_, registry, losses) {}

    Model build(const Ref<Object>& object) {
        const Ref<Node> root = asNode(object);
        reserveNodes(NodeGraph(object));
        if (!root || ClipCollector::canMove(*root) || as<Drawable>(root)) model_.addNode(0);
        if (!root) losses_.addClassOf(*object, registry_);
        if (as<Camera>(root) || (root && leavesWorld(*root, NodeClass(*root).role)))
            losses_.addClassOf(*root, registry_);
        double visits = 0;
        forEachShownNode(object, {.limits = limits_}, [&](const ShownNode& shown) {
            requireFewInstances(++visits, limits_);  // Cycles and custom classes can add to the count.
            path_.resize(shown.path.size());
            path_.push_back(add(shown, path_.back()));
        });
        if (model_.nodes.empty()) model_.addNode(0);

        requireFewInstances(visits + clips_.countCopiedKeys() / keysPerInstance, limits_);
        clips_.addClips();
        dropUnusableMatrices();
        skins_.bind(model_, losses_);
        materials_.pictures().encode(model_.materials);
        return std::move(model_);
    }

private:
    struct KnownMesh {
        MeshRecipe recipe;
        std::optional<std::size_t> position;  ///< Empty if it draws nothing.
        Vec3d origin;
    };

    void reserveNodes(const NodeGraph& graph) {
        losses_.add("links that close a cycle", graph.cycles.size());
        const double instances = countShownInstances(graph);
        requireFewInstances(instances, limits_);
        model_.nodes.reserve(static_cast<std::size_t>(instances) + 1);
    }

    /// Returns what the node's children are added to.
    ModelParent add(const ShownNode& shown, ModelParent here) {
        const Ref<Node>& node = shown.path.back();
        if (held_.insert(node).second) {
            addLossesOf(shown, registry_, losses_);
            clips_.reportCallbacksOf(*node);
        }
        if (as<Drawable>(node) && shown.shownChildren == 0) {
            if (shown.geometry != nullptr) addDrawable(shown, here);
            return here;
        }
        const auto geode = as<Geode>(node);
        const bool joins = joinsParent(*node, here);
        if (!joins) {
            const std::size_t own = model_.addNode(here.parent, node->name, shown.toParent);
            model_.nodes[own].userValues = userValuesOf(*node);
            here.parent = clips_.takeCallbacksOf(*node, here.scope);
            for (std::size_t i = own; i <= here.parent; ++i) here.world = model_.nodes[i].matrix * here.world;
            if (as<animation::Skeleton>(node)) here.skeleton = here.parent;
            if (const auto bone = as<animation::Bone>(node); bone && here.skeleton)
                skins_.addBone(*bone, here.parent, *here.skeleton);
        }
        here.holder = node.get();
        here.hasSiblings = shown.shownChildren > 1;
        here.hasOneName = geode && std::ranges::all_of(geode->drawables, [&](const Ref<Drawable>& each) {
                              return each && each->name == geode->drawables.front()->name;
                          });
        here.isGeodeNode = geode && !joins && here.parent != 0;
        return here;
    }

    /// A geode with nothing to say gives its meshes to the node above.
    static bool joinsParent(const Node& node, const ModelParent& here) {
        return typeid(node) == typeid(Geode) && here.holder != nullptr && !here.hasSiblings && node.name.empty() &&
               !userValuesOf(node) && !node.updateCallback;
    }

    void addDrawable(const ShownNode& shown, const ModelParent& here) {
        const Node& drawable = shown.node;
        const auto* rig = dynamic_cast<const animation::RigGeometry*>(&drawable);
        const Geometry* geometry = rig != nullptr && rig->sourceGeometry ? rig->sourceGeometry.get() : shown.geometry;
        const auto appearance = materials_.appearanceOf(*geometry, shown.state, mirrors(here.world));
        const bool isSkinned = rig != nullptr && here.skeleton;
        Indices sourceVertices;
        const KnownMesh mesh = meshFor(*geometry, appearance.recipe, isSkinned ? &sourceVertices : nullptr);
        if (!mesh.position) return;
        model_.meshes[*mesh.position].name = drawable.name;

        const auto* morph = dynamic_cast<const animation::MorphGeometry*>(geometry);
        const Vec3d place = transformPoint(mesh.origin, shown.toParent);
        const bool isDeformed = isSkinned || morph != nullptr;
        const bool needsNode = (isDeformed && (here.hasSiblings || !here.isGeodeNode)) || place != Vec3d() ||
                               userValuesOf(drawable) ||
                               (!drawable.name.empty() && here.hasSiblings && !here.hasOneName);
        const std::size_t node =
            needsNode ? model_.addNode(here.parent, drawable.name, Matrix::translation(place)) : here.parent;
        if (needsNode) model_.nodes[node].userValues = userValuesOf(drawable);
        model_.nodes[node].parts.push_back({*mesh.position, materials_.add(appearance.material)});
        if (isSkinned) skins_.addRig(*rig, node, *here.skeleton, std::move(sourceVertices));
        if (morph == nullptr) return;
        model_.nodes[node].morphWeights =
            mapped(morph->targets, [](const auto& target) { return std::isfinite(target.weight) ? target.weight : 0; });
        clips_.takeMorphUpdatersOf(drawable, here.holder, node, here.scope);
    }

    /// A mesh whose `sourceVertices` are wanted is not shared.
    KnownMesh meshFor(const Geometry& geometry, const MeshRecipe& recipe, Indices* sourceVertices) {
        std::vector<KnownMesh>& known = meshes_[&geometry];
        const auto found = std::ranges::find(known, recipe, &KnownMesh::recipe);
        if (found != known.end() && sourceVertices == nullptr) return *found;

        DerivedMesh derived = deriveMesh(geometry, recipe, losses_);
        KnownMesh mesh{recipe, std::nullopt, derived.origin};
        if (!derived.mesh.isEmpty()) {
            mesh.position = model_.meshes.size();
            model_.meshes.push_back(std::move(derived.mesh));
        }
        if (sourceVertices == nullptr) return known.emplace_back(mesh);
        *sourceVertices = std::move(derived.sourceVertices);
        return mesh;
    }

    void dropUnusableMatrices() {
        for (ModelNode& node : model_.nodes) {
            if (fitsModel(node.matrix)) continue;
            losses_.add("matrices that project or are not finite", 1, node.name);
            node.matrix = {};
            if (node.pose) node.pose.emplace();
        }
    }

    const Registry& registry_;
    const Limits& limits_;
    Losses& losses_;
    Model model_;
    MaterialCollector materials_;
    ClipCollector clips_;
    SkinCollector skins_;
    std::vector<ModelParent> path_;                ///< By depth.
    tsl::robin_set<Ref<Node>, AddressHash> held_;  ///< The walk makes some nodes, and they are known here by address.
    tsl::robin_map<const Geometry*, std::vector<KnownMesh>, AddressHash> meshes_;
};

}  // namespace

Model modelOf(const Document& document, const Registry& registry, const WriteOptions& options, Losses& losses) {
    losses.names = namesOf(document).orReportingTo(options.onWarning);
    Model model = ModelBuilder(document, registry, options, losses).build(document.root);
    convertNamesToUtf8(model, std::exchange(losses.names, {}), registry);
    return model;
}

}  // namespace osgserial::exchange
