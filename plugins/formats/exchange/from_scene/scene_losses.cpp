#include "from_scene/scene_losses.h"

#include <osgserial/land/world.h>
#include <osgserial/meaning/attribute_families.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>

#include "material_state.h"

namespace osgserial::exchange {
namespace {

template <class... Types>
bool isExactlyOneOf(const Object& object) {
    return !object.described && ((typeid(object) == typeid(Types)) || ...);
}

/// Whether materials take it in, or it only repeats what every viewer does.
bool hasPlaceInMaterial(const StateAttribute& attribute) {
    if (const auto* shading = dynamic_cast<const ShadeModel*>(&attribute))
        return shading->mode == ShadeModel::Mode::Smooth;
    if (const auto* polygons = dynamic_cast<const PolygonMode*>(&attribute))
        return polygons->mode.front == PolygonMode::Mode::Fill;
    if (const auto* blend = dynamic_cast<const BlendFunc*>(&attribute))
        return blend->sourceRgb == GlEnum::SrcAlpha && blend->destinationRgb == GlEnum::OneMinusSrcAlpha;
    if (const auto* model = dynamic_cast<const LightModel*>(&attribute)) {
        static const Vec4f usualAmbient = twoSidedLightModel()->ambientIntensity;
        return model->ambientIntensity == usualAmbient && model->colorControl == LightModel::ColorControl::SingleColor;
    }
    return isExactlyOneOf<Material, AlphaFunc, CullFace, FrontFace, Texture1D, Texture2D, TextureRectangle, TexEnv,
                          TexEnvCombine, TexGen, TexMat>(attribute);
}

/// Whether a model has all that the node's class does to a picture.
bool hasPlaceInModel(const Node& node) {
    using namespace animation;
    return !node.provenance.standsFor &&
           isExactlyOneOf<Geometry, Geode, Group, MatrixTransform, PagedLOD, LOD, Node, Transform,
                          PositionAttitudeTransform, ProxyNode, Switch, Sequence, ShapeDrawable, sim::MultiSwitch,
                          terrain::TerrainTile, Skeleton, Bone, RigGeometry, MorphGeometry>(node);
}

void addUnreadFiles(const Node& node, Losses& losses) {
    const auto add = [&](const std::vector<std::string>& names, const std::string& className) {
        const auto first = std::ranges::find_if(
            names, [&](const std::string& name) { return !name.empty() && !includesFile(node, name); });
        if (first == names.end()) return;
        losses.add(node, className + " nodes' child files", *first);
    };
    if (const auto* paged = dynamic_cast<const PagedLOD*>(&node)) add(paged->fileNames, "PagedLOD");
    if (const auto* proxy = dynamic_cast<const ProxyNode*>(&node)) add(proxy->fileNames, "ProxyNode");
    if (const auto* world = dynamic_cast<const land::World*>(&node); world != nullptr && !world->tiles.empty())
        add({world->tiles.begin()->second.fileName}, "World");
}

void addLossesOfState(const StateSet& set, const Registry& registry, Losses& losses) {
    const auto addCallback = [&](const Ref<Callback>& callback) {
        if (callback) losses.addClassOf(*callback, registry);
    };
    const auto addAttributes = [&](const std::vector<StateSet::AttributeEntry>& entries) {
        for (const StateSet::AttributeEntry& entry : entries) {
            if (!entry.attribute) continue;
            if (!hasPlaceInMaterial(*entry.attribute)) losses.addClassOf(*entry.attribute, registry);
            addCallback(entry.attribute->updateCallback);
            if (entry.attribute->userDataContainer)
                losses.add(*entry.attribute, "user values of materials and textures");
        }
    };
    addAttributes(set.attributes);
    for (const auto& unit : set.textureAttributes) addAttributes(unit);
    for (const StateSet::UniformEntry& entry : set.uniforms) {
        if (entry.uniform && !entry.uniform->name.starts_with(uniformPrefix))
            losses.addClassOf(*entry.uniform, registry);
    }
    addCallback(set.updateCallback);
    const auto endsDepthTest = [](const StateSet::ModeEntry& entry) {
        return entry.mode == GlEnum::DepthTest && (entry.flags & (StateFlags::on | StateFlags::inherits)) == 0;
    };
    if (std::ranges::any_of(set.modes, endsDepthTest)) losses.add(set, "drawing without a depth test");
    if (set.userDataContainer) losses.add(set, "user values of state sets");
}

void addMissingHeights(const Shape* shape, Losses& losses) {
    for (const Shape* part : partsOf(shape)) {
        const auto* field = dynamic_cast<const HeightField*>(part);
        if (field != nullptr && gridOf(*field).rows < field->size.rows)
            losses.add(*field, "height fields' rows without heights");
    }
}

void addLossOfHidden(const Node& child, NodeRole parent, const Registry& registry, Losses& losses) {
    const NodeRole role = child.nodeMask != 0 && !hasLevels(parent) ? NodeClass(child).role : NodeRole::Group;
    if (leavesWorld(child, role))
        return isTransform(role) && role != NodeRole::Camera ? losses.add(child, "nodes that follow the eye")
                                                             : losses.addClassOf(child, registry);
    losses.add(child, hasLevels(parent) || parent == NodeRole::LevelsByError ? "coarser levels of detail"
                      : parent == NodeRole::Sequence                         ? "later frames of sequences"
                                                                             : "hidden nodes");
}

}  // namespace

void addLossesOf(const ShownNode& shown, const Registry& registry, Losses& losses) {
    const Node& node = shown.node;
    if (!hasPlaceInModel(node)) losses.addClassOf(node, registry);
    for (const UnknownObject* unknown : unknownObjectsAffecting(Aspect::Picture, node, shown.role))
        losses.addClassOf(*unknown, registry);
    if (node.provenance.remnant) losses.add(node, "nodes' unknown fields");
    if (const auto state = ownStateOf(node, shown.role)) addLossesOfState(*state, registry, losses);
    for (const Ref<Node>& child : shown.hiddenChildren) addLossOfHidden(*child, shown.role, registry, losses);
    addUnreadFiles(node, losses);
    if (shown.role == NodeRole::Shape) addMissingHeights(static_cast<const ShapeDrawable&>(node).shape.get(), losses);
    if (shown.role != NodeRole::TerrainTile) return;
    if (const auto layer = as<terrain::HeightFieldLayer>(static_cast<const terrain::TerrainTile&>(node).elevationLayer))
        addMissingHeights(layer->heightField.get(), losses);
}

}  // namespace osgserial::exchange
