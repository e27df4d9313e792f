// osgTerrain in legacy files. samples/terrain.osg also goes through the real OpenSceneGraph.

#include <osgserial/scene/terrain.h>

#include "legacy/legacy_support.h"

namespace osgserial::test {
namespace {

using namespace terrain;

TEST_CASE("a legacy tile has its locator and its layers by slot") {
    const auto tile = as<TerrainTile>(legacyRoot<Terrain>(legacySample("terrain.osg"))->children.at(0));
    CHECK(tile->locator->transform.rows[1] == Vec4d{0, 3.5, 0, 0});
    CHECK(tile->locator->transform.rows[3] == Vec4d{1, 2, 0, 1});
    CHECK(tile->elevationLayer->locator == tile->locator);
    REQUIRE(tile->colorLayers.size() == 2);
    CHECK(tile->colorLayers[1].slot == 2);
    CHECK(tile->colorLayers[1].layer->minimumLevel == 3);
    CHECK(as<ImageLayer>(tile->colorLayers[1].layer)->image->fileName == "roads.png");
    const Ref<Layer> night = std::get<Ref<Layer>>(as<SwitchLayer>(tile->colorLayers[0].layer)->layers.at(1));
    CHECK(night->name == "night");
    CHECK(night->fileName == "night.png");
}

TEST_CASE("legacy layers that OpenSceneGraph writes but cannot read come back") {
    const auto tile = legacyRoot<TerrainTile>(R"(osgTerrain::TerrainTile {
      ColorLayer { ProxyLayer photo.tif }
      ColorLayer 1 { osgTerrain::CompositeLayer { file a.png osgTerrain::Locator { Format "own" } MinFilter NEAREST } }
    })");
    const auto copy = roundTrip(tile, "osg", {.strict = true, .verify = true});
    CHECK(as<ProxyLayer>(copy->colorLayers.at(0).layer)->fileName == "photo.tif");
    CHECK(copy->colorLayers.at(1).layer->locator->format == "own");
}

TEST_CASE("heights in another file keep their name and get a warning") {
    Warnings warnings;
    const Document document =
        parse("osgTerrain::HeightFieldLayer { file set:coarse:hills.dem }", {.onWarning = warnings.collector()});
    CHECK(warnings.mention("the heights in \"hills.dem\" are not read"));
    CHECK(document.root->name == "coarse");
    CHECK(contains(save(document, "osg"), "set:coarse:hills.dem"));
}

TEST_CASE("what a legacy tile has no place for is listed") {
    const auto tile = make<TerrainTile>();
    tile->tileId = TileId{1, 2, 3};
    tile->locator = make<Locator>();
    tile->locator->ellipsoidModel = make<EllipsoidModel>();
    tile->locator->ellipsoidModel->radiusPolar = 1;
    tile->elevationLayer = make<ProxyLayer>();
    tile->elevationLayer->fileName = "hills.dem";
    tile->elevationLayer->validity = NoDataValue{-1};
    tile->colorLayers = {{0, make<ContourLayer>()}};
    Warnings warnings;
    CHECK(roundTrip(tile, "osg", {.onWarning = warnings.collector()})->colorLayers.empty());
    for (const char* loss : {"TileID", "EllipsoidModel", "proxy layers", "ContourLayer"}) CHECK(warnings.mention(loss));
}

}  // namespace
}  // namespace osgserial::test
