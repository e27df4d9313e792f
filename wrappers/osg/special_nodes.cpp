// Nodes that place state, hide what is occluded, or stand for one OpenGL call.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/direct_drawables.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/occlusion.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"
#include "osg/shared_names.h"

namespace osgserial {
namespace {

constexpr auto polygonList = [](auto& io, auto& polygons) {
    io.list(polygons, [&](auto& vertices) {
        io.items("Polygon");
        layouts::list(io, vertices);
    });
};

constexpr auto pixelArea = [](auto& io, auto& area) { io.line(area.x, area.y, area.width, area.height); };

bool usesSubImage(const DrawPixels& drawable) { return drawable.useSubImage; }

OSGSERIAL_WRAPPER(lightSourceWrapper, LightSource, "osg::LightSource",
    "osg::Object osg::Node osg::Group osg::LightSource",
    OSGSERIAL_OBJECT(Light, light),
    OSGSERIAL_ENUM(ReferenceFrame, referenceFrame, referenceFrames));

OSGSERIAL_WRAPPER(clipNodeWrapper, ClipNode, "osg::ClipNode", "osg::Object osg::Node osg::Group osg::ClipNode",
    OSGSERIAL_LIST(ClipPlaneList, clipPlanes),
    OSGSERIAL_ENUM(ReferenceFrame, referenceFrame, referenceFrames));

OSGSERIAL_WRAPPER(texGenNodeWrapper, TexGenNode, "osg::TexGenNode", "osg::Object osg::Node osg::Group osg::TexGenNode",
    OSGSERIAL_UINT(TextureUnit, textureUnit),
    OSGSERIAL_OBJECT(TexGen, texGen),
    OSGSERIAL_ENUM(ReferenceFrame, referenceFrame, referenceFrames));

OSGSERIAL_WRAPPER(occluderWrapper, ConvexPlanarOccluder, "osg::ConvexPlanarOccluder",
    "osg::Object osg::ConvexPlanarOccluder",
    OSGSERIAL_USER(Occluder, outline, layouts::list),
    OSGSERIAL_USER(Holes, holes, polygonList));

OSGSERIAL_WRAPPER(occluderNodeWrapper, OccluderNode, "osg::OccluderNode",
    "osg::Object osg::Node osg::Group osg::OccluderNode",
    OSGSERIAL_OBJECT(Occluder, occluder));

OSGSERIAL_WRAPPER(occlusionQueryWrapper, OcclusionQueryNode, "osg::OcclusionQueryNode",
    "osg::Object osg::Node osg::Group osg::OcclusionQueryNode",
    OSGSERIAL_BOOL(QueriesEnabled, queriesEnabled),
    OSGSERIAL_UINT(VisibilityThreshold, visibilityThreshold),
    OSGSERIAL_UINT(QueryFrameCount, queryFrameCount),
    OSGSERIAL_BOOL(DebugDisplay, debugDisplay));

OSGSERIAL_WRAPPER(drawPixelsWrapper, DrawPixels, "osg::DrawPixels",
    "osg::Object osg::Node(154+) osg::Drawable osg::DrawPixels",
    OSGSERIAL_VEC3F(Position, position),
    OSGSERIAL_IMAGE(Image, image),
    OSGSERIAL_BOOL(UseSubImage, useSubImage),
    OSGSERIAL_USER(Area, subImage, pixelArea).writtenIf<usesSubImage>());

OSGSERIAL_WRAPPER(dispatchComputeWrapper, DispatchCompute, "osg::DispatchCompute",
    "osg::Object osg::Node osg::Drawable osg::DispatchCompute",
    OSGSERIAL_USER(ComputeGroups, workGroups, layouts::plain));

}  // namespace

void addSpecialNodeWrappers(Registry& registry) {
    registry.add({lightSourceWrapper, clipNodeWrapper, texGenNodeWrapper, occluderWrapper, occluderNodeWrapper,
                  occlusionQueryWrapper, drawPixelsWrapper, dispatchComputeWrapper});
}

}  // namespace osgserial
