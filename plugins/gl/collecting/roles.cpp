#include "collecting/roles.h"

#include <osgserial/core/is_any_of.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/scene/particle/particle.h>
#include <osgserial/scene/particle/processors.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/ui.h>
#include <osgserial/scene/volume/volume.h>
#include <osgserial/spatial/custom_drawing.h>

namespace osgserial::gl {

Role roleOf(const Node& node) {
    if (isAnyOf<Geometry>(node) && !isAnyOf<CustomDrawing>(node)) return Role::Geometry;
    if (isAnyOf<Camera>(node)) return Role::Camera;
    if (isAnyOf<AutoTransform>(node)) return Role::AutoTransform;
    if (isAnyOf<Transform>(node)) return Role::Transform;
    if (isAnyOf<CustomDrawing>(node)) return Role::Group;
    if (isAnyOf<Billboard>(node)) return Role::Billboard;
    if (isAnyOf<Projection>(node)) return Role::Projection;
    if (isAnyOf<Switch>(node)) return Role::Switch;
    if (isAnyOf<sim::MultiSwitch>(node)) return Role::MultiSwitch;
    if (isAnyOf<Sequence>(node)) return Role::Sequence;
    if (isAnyOf<PagedLOD>(node)) return Role::PagedLod;
    if (isAnyOf<LOD>(node)) return Role::Lod;
    if (isAnyOf<ClearNode>(node)) return Role::ClearNode;
    if (isAnyOf<LightSource>(node)) return Role::LightSource;
    if (isAnyOf<ClipNode>(node)) return Role::ClipNode;
    if (isAnyOf<TexGenNode>(node)) return Role::TexGenNode;
    if (isAnyOf<ShapeDrawable>(node)) return Role::Shape;
    if (isAnyOf<terrain::TerrainTile>(node)) return Role::TerrainTile;
    if (isAnyOf<terrain::Terrain>(node)) return Role::Terrain;
    if (isAnyOf<sim::SphereSegment>(node)) return Role::SphereSegment;
    if (isAnyOf<ProxyNode>(node)) return Role::Proxy;
    return Role::Group;
}

std::string_view shortfallOf(const Node& node) {
    if (isAnyOf<CustomDrawing>(node)) return {};
    if (isAnyOf<fx::Effect, sim::OverlayNode>(node)) return "is drawn as a plain group";
    if (isAnyOf<manipulator::Dragger, ui::Widget>(node))
        return "is drawn without the parts that OpenSceneGraph makes for it";
    // Processors are found through the particle systems that they work on.
    const bool needsNoDrawing =
        typeid(node) == typeid(Node) || typeid(node) == typeid(Drawable) ||
        isAnyOf<Group, Geode, particle::ParticleProcessor, particle::ParticleSystemUpdater>(node);
    const bool isDrawn = needsNoDrawing || roleOf(node) != Role::Group;
    return isDrawn && !isAnyOf<volume::VolumeTile>(node) ? "" : "is not drawn";
}

}  // namespace osgserial::gl
