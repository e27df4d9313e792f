#include "terrain_plugin.h"

#include <osgserial/core/registry.h>
#include <osgserial/land/world.h>
#include <osgserial/wrappers/layouts.h>

#include "terrain_check.h"
#include "terrain_manager.h"

namespace osgserial::land {
namespace {

constexpr auto sizesAndSpacing = [](auto& io, auto& layout) {
    io.block([&] {
        io.line("Size", layout.size);
        io.line("Batches", layout.minBatch, layout.maxBatch);
        io.line("Spacing", layout.spacing);
    });
    if constexpr (std::remove_cvref_t<decltype(io)>::isReading) {
        try {
            requireValid(layout);
        } catch (const Error& error) {
            io.fail(error.diagnostic().message);
        }
    }
};

constexpr auto cellBytes = [](auto& io, auto& holes) { io.block([&] { io.line(blob(holes)); }); };

using ListedTiles = std::vector<std::pair<Vec2i, World::Entry>>;

void tileLines(auto& io, auto& tiles) {
    io.list(tiles, [&](auto& tile) { io.line(tile.first, tile.second.heights, tile.second.fileName); });
}

void readTileList(InputStream& in, decltype(World::tiles)& tiles) {
    ListedTiles listed;
    tileLines(in, listed);
    tiles = {listed.begin(), listed.end()};
    if (tiles.size() != listed.size()) in.fail("a slot is listed twice");
}

void writeTileList(OutputStream& out, const decltype(World::tiles)& tiles) {
    const ListedTiles listed(tiles.begin(), tiles.end());
    tileLines(out, listed);
}

constexpr layouts::TwoWay<readTileList, writeTileList> tileList;

OSGSERIAL_WRAPPER(layerTable, Layer, "osgLand::Layer", "osg::Object osgLand::Layer",
    OSGSERIAL_VEC3F(Color, color),
    OSGSERIAL_DOUBLE(Size, size),
    OSGSERIAL_IMAGE(Texture, texture),
    OSGSERIAL_IMAGE(NormalMap, normalMap));

OSGSERIAL_WRAPPER(tileTable, Tile, "osgLand::Tile", "osg::Object osg::Node osgLand::Tile",
    OSGSERIAL_USER(Layout, layout, sizesAndSpacing).always(),
    OSGSERIAL_VEC2I(Slot, slot).always(),
    OSGSERIAL_VEC2I(CutOff, cutOff),
    OSGSERIAL_VECTOR(Heights, heights, 8),
    OSGSERIAL_USER(Holes, holes, cellBytes),
    OSGSERIAL_IMAGE(BlendMap, blendMap),
    OSGSERIAL_IMAGE(CompositeMap, compositeMap),
    OSGSERIAL_IMAGE(ColorMap, colorMap),
    OSGSERIAL_IMAGE(LightMap, lightMap));

OSGSERIAL_WRAPPER(worldTable, World, "osgLand::World", "osg::Object osg::Node osg::Group osgLand::World",
    OSGSERIAL_USER(Layout, layout, sizesAndSpacing).always(),
    OSGSERIAL_USER(Extent, extent, layouts::boundingBox),
    OSGSERIAL_VEC3D(Sun, sun),
    OSGSERIAL_DOUBLE(LoadRadius, loadRadius),
    OSGSERIAL_DOUBLE(HoldRadius, holdRadius),
    OSGSERIAL_DOUBLE(PixelError, pixelError),
    OSGSERIAL_DOUBLE(CompositeDistance, compositeDistance),
    OSGSERIAL_BOOL(HolesAreOpen, holesAreOpen),
    OSGSERIAL_USER(Layers, layers, layouts::list),
    OSGSERIAL_USER(Tiles, tiles, tileList));

constexpr ObjectWrapper inLandDomain(const ObjectWrapper& table) { return table.inDomain("osgLand", 1); }

constexpr ObjectWrapper layerWrapper = inLandDomain(layerTable);
constexpr ObjectWrapper tileWrapper = inLandDomain(tileTable);
constexpr ObjectWrapper worldWrapper = inLandDomain(worldTable);

}  // namespace
}  // namespace osgserial::land

namespace osgserial {

void addTerrainPlugin(Registry& registry) {
    registry.add({land::layerWrapper, land::tileWrapper, land::worldWrapper});
    registry.add(land::makeTerrainManagerFactory());
    registry.add(std::make_shared<land::TerrainCheck>());
}

}  // namespace osgserial
