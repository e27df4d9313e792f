// osgTerrain: tiles, their layers and their locators.

#include <osgserial/assets/legacy_statements.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/terrain.h>

#include <map>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

using terrain::Layer;
using terrain::Locator;

constexpr auto blendingPolicies = sequence(terrain::BlendingPolicy::Inherit, "INHERIT", "DO_NOT_SET_BLENDING",
                                           "ENABLE_BLENDING", "ENABLE_BLENDING_WHEN_ALPHA_PRESENT");

void locatorFields(Fields& io, Locator& locator) {
    static constexpr NamedValue anyCase[] = {{"TRUE", 1},  {"FALSE", 0}, {"True", 1},
                                             {"False", 0}, {"true", 1},  {"false", 0}};
    objectFields(io, locator);
    io.fieldIf(!locator.format.empty(), "Format", wordOrQuoted(locator.format));
    io.field("CoordinateSystemType",
             named(locator.coordinateSystemType,
                   sequence(Locator::CoordinateSystemType::Geocentric, "GEOCENTRIC", "GEOGRAPHIC", "PROJECTED")));
    io.fieldIf(!locator.coordinateSystem.empty(), "CoordinateSystem", wordOrQuoted(locator.coordinateSystem));
    io.field("TransformScaledByResolution", {locator.transformScaledByResolution, anyCase});
    io.matrix("Transform", locator.transform);
    if (Vec2d low, high; io.isReading() && io.line("Extents", {low, high}))
        locator.transform.rows = {
            {{high.x - low.x, 0, 0, 0}, {0, high.y - low.y, 0, 0}, {0, 0, 1, 0}, {low.x, low.y, 0, 1}}};

    const EllipsoidModel earth;
    const EllipsoidModel* own = locator.ellipsoidModel.get();
    if (own != nullptr && own->radiusEquator == earth.radiusEquator && own->radiusPolar == earth.radiusPolar)
        io.holds(locator.ellipsoidModel);
}

void levelFields(Fields& io, Layer& layer) {
    static const Layer fresh;
    io.fieldIf(layer.minimumLevel != fresh.minimumLevel, "MinLevel", layer.minimumLevel);
    io.fieldIf(layer.maximumLevel != fresh.maximumLevel, "MaxLevel", layer.maximumLevel);
}

/// Without those of osg::Object, since a composite layer has its entries in between.
void samplingFields(Fields& io, Layer& layer) {
    io.object(layer.locator);
    io.field("MinFilter", named(layer.minFilter, filterModes));
    io.field("MagFilter", named(layer.magFilter, filterModes));
    io.oldField("Filter", named(layer.magFilter, filterModes));
    levelFields(io, layer);
}

void layerFields(Fields& io, Layer& layer) {
    objectFields(io, layer);
    samplingFields(io, layer);
}

void imageLayerFields(Fields& io, terrain::ImageLayer& layer) {
    layerFields(io, layer);
    if (!io.isReading() && io.imageFile("file", {}, layer.image)) {
        if (layer.fileName == layer.image->fileName) io.holds(layer.fileName);
    } else if (io.fieldIf(!layer.fileName.empty(), "file", wordOrQuoted(layer.fileName)) && !layer.fileName.empty()) {
        io.set(layer.image, externalImage(layer.fileName));
    }
}

/// `key file`, or where a layer's name goes with it `key set:name:file`.
bool layerFile(Fields& io, std::string_view key, Layer& layer, bool withName) {
    constexpr std::string_view prefix = "set:";
    const bool spellsName = withName && !layer.name.empty() && layer.name.find(':') == std::string::npos;
    std::string file = spellsName ? std::string(prefix) + layer.name + ":" + layer.fileName : layer.fileName;
    if (!io.fieldIf(!layer.fileName.empty(), key, wordOrQuoted(file))) return false;
    if (withName && file.starts_with(prefix)) {
        const std::size_t end = std::min(file.find(':', prefix.size()), file.size());
        io.set(layer.name, file.substr(prefix.size(), end - prefix.size()));
        file.erase(0, end + 1);
    }
    io.set(layer.fileName, file);
    return true;
}

void heightFieldLayerFields(Fields& io, terrain::HeightFieldLayer& layer) {
    layerFields(io, layer);
    layerFile(io, "file", layer, true);
    io.object(layer.heightField);
    if (io.isEnding() && !layer.heightField && !layer.fileName.empty()) {
        io.warn("the heights in " + inQuotes(layer.fileName) +
                " are not read, and only .osg output will load them; osgconv can take them into an .osgb");
    }
}

/// Gives a layer the locator and the levels that the file had in front of it.
void place(Layer& layer, const Layer& placement) {
    const Layer fresh;
    if (placement.locator) layer.locator = placement.locator;
    if (placement.minimumLevel != fresh.minimumLevel) layer.minimumLevel = placement.minimumLevel;
    if (placement.maximumLevel != fresh.maximumLevel) layer.maximumLevel = placement.maximumLevel;
}

/// A proxy has no block: it is a file name after a locator and levels. If no layer follows, those go to `leftOver`.
bool readLayer(Fields& io, Ref<Layer>& layer, bool withName, Layer& leftOver) {
    terrain::ProxyLayer proxy;
    io.object(proxy.locator);
    levelFields(io, proxy);
    if (layerFile(io, "ProxyLayer", proxy, withName) || layerFile(io, "ProxyFile", proxy, false)) {
        layer = make<terrain::ProxyLayer>(proxy);
        return true;
    }
    const bool isRead = io.object(layer);
    place(isRead ? *layer : leftOver, proxy);
    return isRead;
}

bool writeLayer(Fields& io, Ref<Layer>& layer, bool withName) {
    const auto proxy = as<terrain::ProxyLayer>(layer);
    if (!proxy || proxy->fileName.empty()) return io.object(layer);
    const Layer fresh;
    const bool losesName = withName ? proxy->name.find(':') != std::string::npos : !proxy->name.empty();
    if (losesName || proxy->userDataContainer || proxy->implementation || proxy->validity ||
        proxy->defaultValue != fresh.defaultValue || proxy->minFilter != fresh.minFilter ||
        proxy->magFilter != fresh.magFilter)
        io.lose("what proxy layers hold beyond a file, a locator and levels");
    io.object(proxy->locator);
    levelFields(io, *proxy);
    return layerFile(io, "ProxyLayer", *proxy, withName);
}

void compositeEntries(Fields& io, terrain::CompositeLayer& composite) {
    io.each(composite.layers, [&](terrain::CompositeLayer::Entry& entry) {
        std::string name;
        if (io.isReading() && io.field("file", wordOrQuoted(name))) {
            entry = name;
            return true;
        }
        if (auto* file = std::get_if<std::string>(&entry)) return io.field("file", wordOrQuoted(*file));
        Ref<Layer>& layer = std::get<Ref<Layer>>(entry);
        return io.isReading() ? readLayer(io, layer, true, composite) : writeLayer(io, layer, true);
    });
    samplingFields(io, composite);
}

void compositeLayerFields(Fields& io, terrain::CompositeLayer& composite) {
    objectFields(io, composite);
    compositeEntries(io, composite);
}

void switchLayerFields(Fields& io, terrain::SwitchLayer& layer) {
    objectFields(io, layer);
    io.field("ActiveLayer", layer.activeLayer);
    compositeEntries(io, layer);
}

/// `key head... { layer }`.
bool layerBlock(Fields& io, std::string_view key, Values head, Ref<Layer>& layer) {
    io.holds(layer);
    if (!io.isReading()) return layer && io.block(key, head, [&] { writeLayer(io, layer, false); });
    Layer leftOver;
    if (!io.block(key, head, [&] { readLayer(io, layer, false, leftOver); })) return false;
    if (layer) place(*layer, leftOver);
    return true;
}

void tileFields(Fields& io, terrain::TerrainTile& tile) {
    using ColorLayer = terrain::TerrainTile::ColorLayer;
    nodeFields(io, tile);
    io.object(tile.locator);
    io.field("BlendingPolicy", named(tile.blendingPolicy, blendingPolicies));
    layerBlock(io, "ElevationLayer", {}, tile.elevationLayer);
    io.each(tile.colorLayers,
            [&](ColorLayer& color) { return layerBlock(io, "ColorLayer", {unlessZero(color.slot)}, color.layer); });
    io.object(tile.technique);
    if (!io.isEnding()) return;

    std::map<std::uint32_t, Ref<Layer>> bySlot;
    for (const ColorLayer& color : tile.colorLayers) {
        if (color.layer) bySlot[color.slot] = color.layer;
    }
    tile.colorLayers.clear();
    for (const auto& [slot, layer] : bySlot) tile.colorLayers.push_back({slot, layer});
}

void terrainFields(Fields& io, terrain::Terrain& ground) {
    nodeFields(io, ground);
    io.field("SampleRatio", ground.sampleRatio);
    io.field("VerticalScale", ground.verticalScale);
    io.field("BlendingPolicy", named(ground.blendingPolicy, blendingPolicies));
    coordinateSystemOf(io, ground);
}

}  // namespace

Family terrainClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<terrain::Terrain, withChildren<terrainFields>>("osgTerrain::Terrain"),
        classOf<terrain::TerrainTile, withChildren<tileFields>>("osgTerrain::TerrainTile"),
        classOf<terrain::GeometryTechnique, objectFields>("osgTerrain::GeometryTechnique"),
        classOf<Locator, locatorFields>("osgTerrain::Locator"),
        classOf<Layer, layerFields>("osgTerrain::Layer"),
        classOf<terrain::ImageLayer, imageLayerFields>("osgTerrain::ImageLayer"),
        classOf<terrain::HeightFieldLayer, heightFieldLayerFields>("osgTerrain::HeightFieldLayer"),
        classOf<terrain::CompositeLayer, compositeLayerFields>("osgTerrain::CompositeLayer"),
        classOf<terrain::SwitchLayer, switchLayerFields>("osgTerrain::SwitchLayer"),
    };
    return classes;
}

}  // namespace osgserial::legacy
