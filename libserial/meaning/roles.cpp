#include <osgserial/core/is_any_of.h>
#include <osgserial/core/remnant.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/text.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/levels_by_error.h>
#include <osgserial/spatial/transforms.h>

namespace osgserial {
namespace {

NodeRole roleOf(const Node& node) {
    if (isAnyOf<Camera>(node)) return NodeRole::Camera;
    if (isAnyOf<AutoTransform>(node)) return NodeRole::AutoTransform;
    if (isAnyOf<Transform>(node)) return NodeRole::Transform;
    if (isAnyOf<CustomDrawing>(node)) return NodeRole::Group;
    if (isAnyOf<Geometry>(node)) return NodeRole::Geometry;
    if (isAnyOf<Billboard>(node)) return NodeRole::Billboard;
    if (isAnyOf<Projection>(node)) return NodeRole::Projection;
    if (isAnyOf<Switch>(node)) return NodeRole::Switch;
    if (isAnyOf<sim::MultiSwitch>(node)) return NodeRole::MultiSwitch;
    if (isAnyOf<Sequence>(node)) return NodeRole::Sequence;
    if (isAnyOf<PagedLOD>(node)) return NodeRole::PagedLod;
    if (isAnyOf<LOD>(node)) return NodeRole::Lod;
    if (isAnyOf<LevelsByError>(node)) return NodeRole::LevelsByError;
    if (isAnyOf<ProxyNode>(node)) return NodeRole::Proxy;
    if (isAnyOf<ShapeDrawable>(node)) return NodeRole::Shape;
    if (isAnyOf<terrain::TerrainTile>(node)) return NodeRole::TerrainTile;
    if (isAnyOf<sim::SphereSegment>(node)) return NodeRole::SphereSegment;
    if (isAnyOf<sim::LightPointNode>(node)) return NodeRole::LightPoints;
    if (isAnyOf<text::TextBase>(node)) return NodeRole::Text;
    if (isAnyOf<terrain::Terrain>(node)) return NodeRole::Terrain;
    if (isAnyOf<ClearNode>(node)) return NodeRole::ClearNode;
    if (isAnyOf<LightSource>(node)) return NodeRole::LightSource;
    if (isAnyOf<ClipNode>(node)) return NodeRole::ClipNode;
    if (isAnyOf<TexGenNode>(node)) return NodeRole::TexGenNode;
    return NodeRole::Group;
}

}  // namespace

NodeClass::NodeClass(const Node& node)
    : role(roleOf(node)),
      isGroup(isAnyOf<Group>(node)),
      isGeode(isAnyOf<Geode>(node)),
      drawsItself(isAnyOf<CustomDrawing>(node)) {}

bool drawsOffscreen(const Camera& camera) {
    using Order = Camera::RenderOrder::Stage;
    // Attachments get a copy of what such a camera has drawn over the view.
    if (camera.renderOrder.stage == Order::PostRender && camera.renderTarget == Camera::RenderTarget::FrameBuffer)
        return false;
    return !camera.attachments.empty() && camera.renderOrder.stage != Order::NestedRender;
}

bool leavesWorld(const Node& node, NodeRole role) {
    switch (role) {
        case NodeRole::Projection: return true;
        case NodeRole::Transform:
        case NodeRole::AutoTransform: return isAbsolute(node);
        case NodeRole::Camera: {
            const auto& camera = static_cast<const Camera&>(node);
            return isAbsolute(camera) || drawsOffscreen(camera) ||
                   camera.renderOrder.stage == Camera::RenderOrder::Stage::PreRender;
        }
        default: return false;
    }
}

Ref<Node> asNode(const Ref<Object>& root) { return as<UnknownObject>(root) ? makeStandIn<Node>(root) : as<Node>(root); }

Ref<Node> worldOf(const Ref<Object>& root) {
    const Ref<Camera> viewer = as<Camera>(root);
    return viewer ? make<Group>(static_cast<const Group&>(*viewer)) : asNode(root);
}

const Object* identityOf(const Node& node) {
    const Ref<Object>& original = node.provenance.standsFor;
    return original && isAnyOf<UnknownObject>(*original) ? original.get() : &node;
}

}  // namespace osgserial
