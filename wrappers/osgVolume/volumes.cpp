// osgVolume: tiles, their layers and their techniques.

#include <osgserial/core/registry.h>
#include <osgserial/scene/volume/volume.h>
#include <osgserial/wrappers/layouts.h>

#include "namespaces.h"
#include "osgVolume/families.h"

namespace osgserial {
namespace {

using namespace volume;

constexpr auto tileCoordinates = [](auto& io, auto& id) { io.line(id.level, id.x, id.y, id.z); };

OSGSERIAL_WRAPPER(locatorWrapper, Locator, "osgVolume::Locator", "osg::Object osgVolume::Locator",
    OSGSERIAL_MATRIX(Transform, transform),
    OSGSERIAL_USER(LocatorCallbacks, callbacks, layouts::list).until(89));

OSGSERIAL_WRAPPER(imageDetailsWrapper, ImageDetails, "osgVolume::ImageDetails", "osg::Object osgVolume::ImageDetails",
    OSGSERIAL_VEC4F(TexelOffset, texelOffset),
    OSGSERIAL_VEC4F(TexelScale, texelScale),
    OSGSERIAL_USER(Matrix, matrix, layouts::plain));

OSGSERIAL_WRAPPER(layerWrapper, Layer, "osgVolume::Layer", "osg::Object osgVolume::Layer",
    OSGSERIAL_STRING(FileName, fileName),
    OSGSERIAL_OBJECT(Locator, locator),
    OSGSERIAL_VEC4F(DefaultValue, defaultValue),
    OSGSERIAL_USER(MinFilter, minFilter, layouts::plain).always(),
    OSGSERIAL_USER(MagFilter, magFilter, layouts::plain).always(),
    OSGSERIAL_OBJECT(Property, property));

OSGSERIAL_WRAPPER(imageLayerWrapper, ImageLayer, "osgVolume::ImageLayer",
    "osg::Object osgVolume::Layer osgVolume::ImageLayer",
    OSGSERIAL_VEC4F(TexelOffset, texelOffset),
    OSGSERIAL_VEC4F(TexelScale, texelScale),
    OSGSERIAL_IMAGE(Image, image));

OSGSERIAL_WRAPPER(compositeLayerWrapper, CompositeLayer, "osgVolume::CompositeLayer",
    "osg::Object osgVolume::Layer osgVolume::CompositeLayer",
    OSGSERIAL_USER(Layers, layers, layouts::list));

OSGSERIAL_WRAPPER(techniqueWrapper, VolumeTechnique, "osgVolume::VolumeTechnique",
    "osg::Object osgVolume::VolumeTechnique");

OSGSERIAL_WRAPPER(fixedFunctionWrapper, FixedFunctionTechnique, "osgVolume::FixedFunctionTechnique",
    "osg::Object osgVolume::VolumeTechnique osgVolume::FixedFunctionTechnique",
    OSGSERIAL_UINT(NumSlices, sliceCount));

OSGSERIAL_WRAPPER(rayTracedWrapper, RayTracedTechnique, "osgVolume::RayTracedTechnique",
    "osg::Object osgVolume::VolumeTechnique osgVolume::RayTracedTechnique");

OSGSERIAL_WRAPPER(multipassWrapper, MultipassTechnique, "osgVolume::MultipassTechnique",
    "osg::Object osgVolume::VolumeTechnique osgVolume::MultipassTechnique");

OSGSERIAL_WRAPPER(sceneWrapper, VolumeScene, "osgVolume::VolumeScene",
    "osg::Object osg::Node osg::Group osgVolume::VolumeScene");

OSGSERIAL_WRAPPER(volumeWrapper, Volume, "osgVolume::Volume", "osg::Object osg::Node osg::Group osgVolume::Volume",
    OSGSERIAL_OBJECT(VolumeTechniquePrototype, techniquePrototype));

OSGSERIAL_WRAPPER(tileWrapper, VolumeTile, "osgVolume::VolumeTile",
    "osg::Object osg::Node osg::Group osgVolume::VolumeTile",
    OSGSERIAL_OBJECT(Volume, volume).until(89),
    OSGSERIAL_BOOL(Dirty, dirty),
    OSGSERIAL_USER(TileID, tileId, tileCoordinates).always(),
    OSGSERIAL_OBJECT(VolumeTechnique, technique),
    OSGSERIAL_OBJECT(Locator, locator),
    OSGSERIAL_OBJECT(Layer, layer));

}  // namespace

void addVolumeWrappers(Registry& registry) {
    registry.add({locatorWrapper, imageDetailsWrapper, layerWrapper, imageLayerWrapper, compositeLayerWrapper,
                  techniqueWrapper, fixedFunctionWrapper, rayTracedWrapper, multipassWrapper, sceneWrapper,
                  volumeWrapper, tileWrapper});
    addVolumePropertyWrappers(registry);
}

}  // namespace osgserial
