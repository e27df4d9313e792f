// osgTerrain: tiles, their layers and their techniques.

#include <osgserial/core/registry.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/wrappers/layouts.h>

#include "alternatives.h"
#include "namespaces.h"

namespace osgserial {
namespace {

using namespace terrain;
using CoordinateSystemType = Locator::CoordinateSystemType;

constexpr auto coordinateSystemTypes = names<CoordinateSystemType>({
    {"GEOCENTRIC", CoordinateSystemType::Geocentric},
    {"GEOGRAPHIC", CoordinateSystemType::Geographic},
    {"PROJECTED", CoordinateSystemType::Projected},
});

constexpr auto blendingPolicies = names<BlendingPolicy>({
    {"INHERIT", BlendingPolicy::Inherit},
    {"DO_NOT_SET_BLENDING", BlendingPolicy::DoNotSet},
    {"ENABLE_BLENDING", BlendingPolicy::Enable},
    {"ENABLE_BLENDING_WHEN_ALPHA_PRESENT", BlendingPolicy::EnableWhenAlphaPresent},
});

constexpr auto validityTest = [](auto& io, auto& validity) {
    io.items(alternativeIndex(validity));
    if (auto* noData = std::get_if<NoDataValue>(&validity)) io.items(noData->value);
    if (auto* range = std::get_if<ValidRange>(&validity)) io.items(range->minimum, range->maximum);
    io.line();
};

constexpr auto layerImage = [](auto& io, auto& image) {
    io.block([&] { io.line(imageRecord(image)); }, BlockKind::TextOnly);
};

constexpr auto layersOrFiles = [](auto& io, auto& entries) {
    io.list(entries, [&](auto& entry) {
        io.items(alternativeWord(entry, "Object", "File"));
        std::visit([&](auto& value) { io.line(value); }, entry);
    });
};

constexpr auto matrixRows = [](auto& io, auto& rows) {
    io.block([&] {
        for (auto& row : rows) io.line(row);
    });
};

constexpr auto tileCoordinates = [](auto& io, auto& id) { io.line(id.level, id.x, id.y); };

constexpr auto colorLayerList = [](auto& io, auto& colorLayers) {
    io.list(colorLayers, [&](auto& entry) { io.line("Layer", entry.slot, entry.layer); });
};

OSGSERIAL_WRAPPER(locatorWrapper, Locator, "osgTerrain::Locator", "osg::Object osgTerrain::Locator",
    OSGSERIAL_ENUM(CoordinateSystemType, coordinateSystemType, coordinateSystemTypes),
    OSGSERIAL_STRING(Format, format),
    OSGSERIAL_STRING(CoordinateSystem, coordinateSystem),
    OSGSERIAL_OBJECT(EllipsoidModel, ellipsoidModel),
    OSGSERIAL_MATRIX(Transform, transform),
    OSGSERIAL_BOOL(DefinedInFile, definedInFile),
    OSGSERIAL_BOOL(TransformScaledByResolution, transformScaledByResolution));

OSGSERIAL_WRAPPER(layerWrapper, Layer, "osgTerrain::Layer", "osg::Object osgTerrain::Layer",
    OSGSERIAL_STRING(FileName, fileName),
    OSGSERIAL_OBJECT(Locator, locator),
    OSGSERIAL_UINT(MinLevel, minimumLevel),
    OSGSERIAL_UINT(MaxLevel, maximumLevel),
    OSGSERIAL_USER(ValidDataOperator, validity, validityTest),
    OSGSERIAL_VEC4F(DefaultValue, defaultValue),
    OSGSERIAL_GLENUM(MinFilter, minFilter),
    OSGSERIAL_GLENUM(MagFilter, magFilter));

OSGSERIAL_WRAPPER(imageLayerWrapper, ImageLayer, "osgTerrain::ImageLayer",
    "osg::Object osgTerrain::Layer osgTerrain::ImageLayer",
    OSGSERIAL_USER(Image, image, layerImage));

OSGSERIAL_WRAPPER(heightFieldLayerWrapper, HeightFieldLayer, "osgTerrain::HeightFieldLayer",
    "osg::Object osgTerrain::Layer osgTerrain::HeightFieldLayer",
    OSGSERIAL_OBJECT(HeightField, heightField));

OSGSERIAL_WRAPPER(contourLayerWrapper, ContourLayer, "osgTerrain::ContourLayer",
    "osg::Object osgTerrain::Layer osgTerrain::ContourLayer",
    OSGSERIAL_OBJECT(TransferFunction, transferFunction));

OSGSERIAL_WRAPPER(proxyLayerWrapper, ProxyLayer, "osgTerrain::ProxyLayer",
    "osg::Object osgTerrain::Layer osgTerrain::ProxyLayer",
    OSGSERIAL_OBJECT(Implementation, implementation));

OSGSERIAL_WRAPPER(compositeLayerWrapper, CompositeLayer, "osgTerrain::CompositeLayer",
    "osg::Object osgTerrain::Layer osgTerrain::CompositeLayer",
    OSGSERIAL_USER(Layers, layers, layersOrFiles));

OSGSERIAL_WRAPPER(switchLayerWrapper, SwitchLayer, "osgTerrain::SwitchLayer",
    "osg::Object osgTerrain::Layer osgTerrain::CompositeLayer osgTerrain::SwitchLayer",
    OSGSERIAL_INT(ActiveLayer, activeLayer));

OSGSERIAL_WRAPPER(techniqueWrapper, TerrainTechnique, "osgTerrain::TerrainTechnique",
    "osg::Object osgTerrain::TerrainTechnique");

OSGSERIAL_WRAPPER(displacementTechniqueWrapper, DisplacementMappingTechnique,
    "osgTerrain::DisplacementMappingTechnique",
    "osg::Object osgTerrain::TerrainTechnique osgTerrain::DisplacementMappingTechnique");

OSGSERIAL_WRAPPER(geometryTechniqueWrapper, GeometryTechnique, "osgTerrain::GeometryTechnique",
    "osg::Object osgTerrain::TerrainTechnique osgTerrain::GeometryTechnique",
    OSGSERIAL_FLOAT(FilterBias, filterBias),
    OSGSERIAL_FLOAT(FilterWidth, filterWidth),
    OSGSERIAL_USER(FilterMatrix, filterMatrix, matrixRows).always());

OSGSERIAL_WRAPPER(tileWrapper, TerrainTile, "osgTerrain::TerrainTile",
    "osg::Object osg::Node osg::Group osgTerrain::TerrainTile",
    OSGSERIAL_USER(TileID, tileId, tileCoordinates),
    OSGSERIAL_OBJECT(TerrainTechnique, technique),
    OSGSERIAL_OBJECT(Locator, locator),
    OSGSERIAL_OBJECT(ElevationLayer, elevationLayer),
    OSGSERIAL_USER(ColorLayers, colorLayers, colorLayerList),
    OSGSERIAL_BOOL(RequiresNormals, requiresNormals),
    OSGSERIAL_BOOL(TreatBoundariesToValidDataAsDefaultValue, treatsBoundariesToValidDataAsDefaultValue),
    OSGSERIAL_ENUM(BlendingPolicy, blendingPolicy, blendingPolicies));

OSGSERIAL_WRAPPER(terrainWrapper, Terrain, "osgTerrain::Terrain",
    "osg::Object osg::Node osg::Group osg::CoordinateSystemNode osgTerrain::Terrain",
    OSGSERIAL_FLOAT(SampleRatio, sampleRatio),
    OSGSERIAL_FLOAT(VerticalScale, verticalScale),
    OSGSERIAL_ENUM(BlendingPolicy, blendingPolicy, blendingPolicies));

}  // namespace

void addTerrainWrappers(Registry& registry) {
    registry.add({locatorWrapper, layerWrapper, imageLayerWrapper, heightFieldLayerWrapper, contourLayerWrapper,
                  proxyLayerWrapper, compositeLayerWrapper, switchLayerWrapper, techniqueWrapper,
                  displacementTechniqueWrapper, geometryTechniqueWrapper, tileWrapper, terrainWrapper});
}

}  // namespace osgserial
