#include "node_record.h"

#include <osgserial/core/is_any_of.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/ga.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/switch_values.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/volume/volume.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/paged_grid.h>
#include <osgserial/spatial/visitor.h>

#include "box_builder.h"
#include "triangle_tree.h"

namespace osgserial {
namespace {

/// A custom group counts as the group that it is drawn as.
bool onlyHoldsChildren(const Node& node) {
    return (isAnyOf<Group, Geode, CustomDrawing>(node) || typeid(node) == typeid(Node)) &&
           !isAnyOf<Camera, ClearNode, ClipNode, TexGenNode, Projection, PagedLOD, ProxyNode, PagedGrid, ga::Widget,
                    manipulator::Dragger, particle::ParticleEffect, sim::OverlayNode, sim::ScalarBar,
                    sim::SphereSegment, volume::VolumeTile>(node);
}

ClassTraits::Role managedRoleOf(const Node& node) {
    using Role = ClassTraits::Role;
    if (isAnyOf<WorldGeometry>(node)) return Role::World;
    if (isAnyOf<CustomDrawing>(node)) return Role::Holder;
    if (isAnyOf<Geometry>(node)) return Role::Mesh;
    if (isAnyOf<ShapeDrawable>(node)) return Role::Shape;
    if (isAnyOf<sim::LightPointNode>(node)) return Role::LightPoints;
    if (isAnyOf<Switch>(node)) return Role::Switch;
    if (isAnyOf<sim::MultiSwitch>(node)) return Role::MultiSwitch;
    if (isAnyOf<Sequence>(node)) return Role::Sequence;
    if (isAnyOf<LOD>(node)) return Role::Levels;
    if (isAnyOf<Billboard>(node)) return Role::Billboard;
    if (isAnyOf<terrain::Terrain>(node)) return Role::Terrain;
    if (isAnyOf<terrain::TerrainTile>(node)) return Role::Tile;
    if (isAnyOf<LightSource>(node)) return Role::Light;
    if (isAnyOf<text::TextBase>(node)) return Role::Text;
    return Role::Holder;
}

bool isDrawnApart(const Node& node) {
    const auto* camera = dynamic_cast<const Camera*>(&node);
    return isAbsolute(node) || isAnyOf<Projection>(node) ||
           (camera != nullptr && camera->renderOrder.stage == Camera::RenderOrder::Stage::PreRender);
}

bool isAnimatedJoint(const Node& node) {
    const auto* joint = dynamic_cast<const sim::DofTransform*>(&node);
    return joint != nullptr && joint->animationOn;
}

bool holdsHeightField(const ShapeDrawable& drawable) {
    return std::ranges::any_of(partsOf(drawable.shape.get()),
                               [](const Shape* part) { return dynamic_cast<const HeightField*>(part) != nullptr; });
}

/// Shaders may put the vertices of such a drawable anywhere.
bool statesItsBounds(const Drawable& drawable) {
    return drawable.initialBox || drawable.initialBound || drawable.computeBoundingBoxCallback;
}

void addLightPosition(const LightSource& source, const BoxBuilder& builder) {
    if (!source.light || source.referenceFrame != ReferenceFrame::Relative) return;
    const Vec4f& position = source.light->position;
    if (position.w != 0) builder.addPoint(Vec3d{position.x, position.y, position.z} * (1.0 / position.w));
}

}  // namespace

ClassTraits::ClassTraits(const Node& node)
    : role(managedRoleOf(node)),
      isTransform(isAnyOf<Transform>(node)),
      isGroup(isAnyOf<Group>(node)),
      isGeode(isAnyOf<Geode>(node)),
      drawsItself(isAnyOf<CustomDrawing>(node)),
      isPlain(onlyHoldsChildren(node)),
      moves(isAnyOf<AutoTransform, Billboard, Camera, manipulator::AntiSquish, animation::RigGeometry,
                    animation::MorphGeometry>(node)) {}

void NodeRecord::describe(const Node& node, const ClassTraits& classTraits, const terrain::Terrain* terrain) {
    using Role = ClassTraits::Role;
    node_ = &node;
    traits = &classTraits;
    const Role role = traits->role;
    const bool isSolid = role == Role::Mesh || role == Role::Shape;
    leavesWorld = role == Role::Holder && isDrawnApart(node);
    isSteady = !traits->moves && !leavesWorld && !((isSolid || traits->isTransform) && node.updateCallback) &&
               !(traits->isTransform && isAnimatedJoint(node));
    isCullable =
        node.cullingActive && (role == Role::Tile || (isSolid && !statesItsBounds(static_cast<const Drawable&>(node))));

    hasMadeChildren_ = node.provenance.standsFor || traits->drawsItself || role == Role::Tile;
    madeChildren_.clear();
    if (node.provenance.standsFor) {
        madeChildren_ = childrenOf(node);
    } else if (traits->drawsItself && role != Role::World) {
        madeChildren_ = {dynamic_cast<const CustomDrawing&>(node).drawing()};
    }
    if (role == Role::Levels) readLevels();
    measure(terrain);
}

void NodeRecord::measure(const terrain::Terrain* terrain) {
    using Role = ClassTraits::Role;
    bounds = {};
    collider_ = nullptr;
    ownCollider_.reset();
    std::uint64_t work = 0;
    const BoxBuilder builder(bounds, Matrix(), work);
    switch (traits->role) {
        case Role::Mesh:
        case Role::LightPoints: kind = ObjectKind::Geometry; break;
        case Role::Shape:
            kind =
                holdsHeightField(static_cast<const ShapeDrawable&>(*node_)) ? ObjectKind::World : ObjectKind::Geometry;
            break;
        case Role::Tile:
            kind = ObjectKind::World;
            ownCollider_ =
                std::make_unique<TriangleTree>(tessellate(static_cast<const terrain::TerrainTile&>(*node_), terrain));
            collider_ = ownCollider_.get();
            break;
        case Role::World:
            kind = ObjectKind::World;
            collider_ = &dynamic_cast<const WorldGeometry&>(*node_);
            break;
        case Role::Text: kind = ObjectKind::Text; break;
        case Role::Light:
            kind = ObjectKind::Light;
            return addLightPosition(static_cast<const LightSource&>(*node_), builder);
        default: kind = traits->isPlain && !node_->provenance.standsFor ? ObjectKind::None : ObjectKind::Other; return;
    }
    if (kind == ObjectKind::World) return builder.addBox(collider().bounds());
    addContent(*node_, builder);
}

void NodeRecord::readLevels() {
    const auto& levels = static_cast<const LOD&>(*node_);
    const auto* paged = dynamic_cast<const PagedLOD*>(node_);
    ranges.clear();
    for (std::size_t level = 0; level < levels.ranges.size(); ++level) {
        const LOD::Range& range = levels.ranges[level];
        const bool isInFile = paged != nullptr && level < paged->fileNames.size() && !paged->fileNames[level].empty();
        if (!isInFile) {
            ranges.push_back(range);
        } else if (!ranges.empty()) {
            LOD::Range& standIn = ranges.back();
            standIn = {std::min(standIn.minimum, range.minimum), std::max(standIn.maximum, range.maximum)};
        }
    }
    ranges.resize(levels.children.size());

    const bool isByDistance = levels.rangeMode == LOD::RangeMode::DistanceFromEyePoint;
    finestMeasure_ = isByDistance ? HUGE_VAL : -HUGE_VAL;
    for (const LOD::Range& range : ranges) {
        if (!(range.minimum < range.maximum)) continue;
        finestMeasure_ = isByDistance ? std::min<double>(finestMeasure_, range.minimum)
                                      : std::max(finestMeasure_, std::nextafter(double{range.maximum}, -HUGE_VAL));
    }
}

std::size_t NodeRecord::childCount() const {
    if (hasMadeChildren_) return madeChildren_.size();
    if (traits->isGroup) return static_cast<const Group*>(node_)->children.size();
    return traits->isGeode ? static_cast<const Geode*>(node_)->drawables.size() : 0;
}

Ref<Node> NodeRecord::childAt(std::size_t slot) const {
    if (hasMadeChildren_) return madeChildren_[slot];
    if (traits->isGroup) return static_cast<const Group*>(node_)->children[slot];
    return static_cast<const Geode*>(node_)->drawables[slot];
}

bool NodeRecord::showsChild(std::size_t slot) const {
    switch (traits->role) {
        case ClassTraits::Role::Switch: {
            const auto& choice = static_cast<const Switch&>(*node_);
            return isOnIn(choice.values, slot, choice.newChildDefaultValue);
        }
        case ClassTraits::Role::MultiSwitch:
            return isOnIn(activeValuesOf(static_cast<const sim::MultiSwitch&>(*node_)), slot, false);
        case ClassTraits::Role::Sequence:
            return slot ==
                   std::min(static_cast<std::size_t>(static_cast<const Sequence&>(*node_).begin), childCount() - 1);
        case ClassTraits::Role::Levels: return slot < ranges.size() && isWithin(ranges[slot], finestMeasure_);
        default: return true;
    }
}

const Collider& NodeRecord::collider() {
    if (collider_ != nullptr) return *collider_;
    if (traits->role == ClassTraits::Role::Mesh) {
        ownCollider_ = std::make_unique<TriangleTree>(meshOf(static_cast<const Geometry&>(*node_)));
    } else {
        const auto* solid = dynamic_cast<const ShapeDrawable*>(node_);
        ownCollider_ = std::make_unique<TriangleTree>(
            solid != nullptr && solid->shape ? tessellate(*solid->shape, solid->tessellationHints.get()) : Surface());
    }
    return *(collider_ = ownCollider_.get());
}

}  // namespace osgserial
