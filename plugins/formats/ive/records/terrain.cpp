// osgTerrain.

#include <osgserial/scene/terrain.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

constexpr std::uint32_t proxyLayerTag = 0x200007;

/// Layers and locators have had IDs since version 23.
template <class T>
auto sharedOrOwn(Ref<T>& member) {
    return [&](Reader& in) { in(since(23, member), before(23, opt(unshared<T>(member)))); };
}

Ref<terrain::TerrainTechnique> readTerrainTechnique(Reader& in) {
    return in.get<bool>() && in.get<std::uint32_t>() == 0x200009 ? make<terrain::GeometryTechnique>() : nullptr;
}

constexpr auto terrainTileFields = [](Reader& in, terrain::TerrainTile& tile) {
    terrain::TileId id{-1, -1, -1};
    std::vector<Ref<terrain::Layer>> colorLayers;
    in(since(44, tile.blendingPolicy), since(26, id.level, id.x, id.y), sharedOrOwn(tile.locator),
       sharedOrOwn(tile.elevationLayer),
       list(colorLayers, [&](Ref<terrain::Layer>& layer) { in(sharedOrOwn(layer)); }));
    tile.technique = readTerrainTechnique(in);
    if (id.level >= 0) tile.tileId = id;
    for (std::uint32_t slot = 0; slot < colorLayers.size(); ++slot) {
        if (colorLayers[slot]) tile.colorLayers.push_back({slot, colorLayers[slot]});
    }
};

constexpr auto layerFields = [](Reader& in, terrain::Layer& layer) {
    in(sharedOrOwn(layer.locator), since(34, layer.minFilter, layer.magFilter));
    if (in.version() >= 23 && in.version() < 34)
        layer.magFilter = in.get<std::uint32_t>() != 0 ? GlEnum::Linear : GlEnum::Nearest;
    in(layer.minimumLevel, layer.maximumLevel);
    const std::uint32_t test = in.version() >= 27 && in.get<bool>() ? in.get<std::uint32_t>() : 0;
    if (test == 0x20000B) layer.validity = terrain::ValidRange{in.get<float>(), in.get<float>()};
    if (test == 0x20000C) layer.validity = terrain::NoDataValue{in.get<float>()};
};

template <class Step>
void readSteppedHeights(Reader& in, std::uint32_t count, std::vector<float>& heights) {
    const auto [lowest, highest] = in.get<Vec2f>();
    in.requireRoomFor(count, sizeof(Step));
    const float step = 1 / (static_cast<float>(std::numeric_limits<Step>::max()) / (highest - lowest));
    heights.resize(count);
    for (float& height : heights) height = lowest + static_cast<float>(in.get<Step>()) * step;
}

/// One height for all, or steps between two heights, or each as it is.
std::vector<float> readPackedHeights(Reader& in) {
    std::vector<float> heights;
    const auto count = static_cast<std::uint32_t>(std::max(in.get<std::int32_t>(), 0));
    if (count == 0) return heights;
    if (in.get<bool>()) {
        in.claim(count * sizeof(float));
        heights.assign(count, in.get<float>());
    } else if (const auto width = in.get<std::int32_t>(); width == 1) {
        readSteppedHeights<std::uint8_t>(in, count, heights);
    } else if (width == 2) {
        readSteppedHeights<std::uint16_t>(in, count, heights);
    } else {
        in.requireRoomFor(count, sizeof(float));
        heights.resize(count);
        in.takeNumbers(heights.data(), sizeof(float), count);
    }
    return heights;
}

constexpr auto heightLayerFields = [](Reader& in, terrain::HeightFieldLayer& layer) {
    if (!in.get<bool>()) {
        in(layer.fileName);
        return in.warn("the heights are in " + inQuotes(layer.fileName) +
                       ", which OpenSceneGraph loads only for an .ive; the layer keeps the name");
    }
    if (in.version() < 35) return in(layer.heightField);
    layer.heightField = make<HeightField>();
    readGrid(in, *layer.heightField);
    layer.heightField->heights = make<FloatArray>(readPackedHeights(in), Array::Binding::Undefined);
};

void readProxyLayer(Reader& in, terrain::ProxyLayer& layer, bool hasLocatorId) {
    in(layer.fileName, when(hasLocatorId, layer.locator),
       when(!hasLocatorId, opt(unshared<terrain::Locator>(layer.locator))), layer.minimumLevel, layer.maximumLevel);
}

// These layers have no IDs in any version, and neither has the locator of a proxy among them.
void readLayerEntry(Reader& in, terrain::CompositeLayer::Entry& entry) {
    if (!in.get<bool>()) return in(entry.emplace<std::string>());
    if (!in.get<bool>()) return;
    if (in.peek() != proxyLayerTag) return in(unshared<terrain::Layer>(entry.emplace<Ref<terrain::Layer>>()));
    const auto proxy = make<terrain::ProxyLayer>();
    in(skipped<std::uint32_t>);
    readProxyLayer(in, *proxy, false);
    entry = proxy;
}

}  // namespace

Family terrainRecords() {
    using namespace terrain;
    static constexpr Record records[] = {
        record<TerrainTile, Group>(0x200001, "osgTerrain::TerrainTile").with(terrainTileFields),
        record<Locator>(0x200002, "osgTerrain::Locator").with([](Reader& in, Locator& locator) {
            in(locator.coordinateSystemType, locator.format, locator.coordinateSystem, opt(locator.ellipsoidModel),
               locator.definedInFile, locator.transformScaledByResolution, locator.transform);
        }),
        baseRecord<Layer>(0x200003, "osgTerrain::Layer").with(layerFields),
        record<ImageLayer, Layer>(0x200004, "osgTerrain::ImageLayer").with([](Reader& in, ImageLayer& layer) {
            readImage(in, {layer.image, layer}, readImageMode(in));
        }),
        record<HeightFieldLayer, Layer>(0x200005, "osgTerrain::HeightFieldLayer").with(heightLayerFields),
        record<CompositeLayer, Layer>(0x200006, "osgTerrain::CompositeLayer")
            .with([](Reader& in, CompositeLayer& layer) {
                in(list(layer.layers, [&](CompositeLayer::Entry& entry) { readLayerEntry(in, entry); }));
            }),
        record<ProxyLayer, void>(proxyLayerTag, "osgTerrain::ProxyLayer").with([](Reader& in, ProxyLayer& layer) {
            readProxyLayer(in, layer, in.version() >= 23);
        }),
        record<SwitchLayer, CompositeLayer>(0x20000D, "osgTerrain::SwitchLayer")
            .with([](Reader& in, SwitchLayer& layer) { in(layer.activeLayer); }),
        record<Terrain, CoordinateSystemNode>(0x20000E, "osgTerrain::Terrain").with([](Reader& in, Terrain& node) {
            in(node.sampleRatio, node.verticalScale, node.blendingPolicy);
            readTerrainTechnique(in);  // For tiles that have none. They get this one anyway.
        }),
    };
    return records;
}

}  // namespace osgserial::ive
