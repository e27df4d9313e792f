// Where the content of a tileset lies, and its containers.

#include <osgserial/assets/map_projection.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <bit>
#include <cmath>

#include "reading_support.h"

namespace osgserial::test {
namespace {

// Where the equator meets 90 degrees east: east is -x, north is z and up is y.
const std::string onTheEquator = R"("transform": [-1,0,0,0, 0,0,1,0, 0,1,0,0, 0,6378137,0,1],)";
const std::string aroundThatPlace = R"("boundingVolume": {"sphere": [0, 6378137, 0, 100]},)";

Vec3d earthCornerOf(const Document& scene) {
    Vec3d corner = firstCornersOf(scene.root).at(0);
    MapProjection(georeferenceOf(scene).value()).toEarth({&corner, 1});
    return corner;
}

bool isAt(const Vec3d& point, const Vec3d& expected) { return lengthOf(point - expected) < 1e-4; }

/// The .glb with more members in its JSON.
std::string withMembers(const std::string& glb, const std::string& members) {
    const std::size_t size = static_cast<unsigned char>(glb[12]) + 256U * static_cast<unsigned char>(glb[13]);
    const std::string added = members + std::string(4 - members.size() % 4, ' ');
    return glb.substr(0, 8) + littleEndian(glb.size() + added.size()) + littleEndian(size + added.size()) + "JSON{" +
           added + glb.substr(21);
}

}  // namespace

TEST_CASE("transforms nest, and the scene has metres east, north and up of the tileset's place") {
    const TemporaryFolder folder;
    folder.write("a.glb", triangleGlb({1, 2, 3}));
    writeTileset(folder, tileJson("a.glb", {}, R"("transform": [2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,5,1],)"), "sub.json");
    const std::string turned = R"("transform": [0,1,0,0, -1,0,0,0, 0,0,1,0, 10,0,0,1],)";
    const Document scene =
        finestLevelOf(writeTileset(folder, tileJson("", {tileJson("sub.json", {}, turned)}, onTheEquator)));
    CHECK(isAt(firstCornersOf(scene.root).at(0), {16, 2, 9}));
    CHECK(isAt(earthCornerOf(scene), {-16, 6378146, 2}));
}

TEST_CASE("a region lies on the Earth whatever the transform is") {
    const TemporaryFolder folder;
    writeNumberedModels(folder, 1);
    const std::string region =
        R"("boundingVolume": {"region": [1.5707963267948966, 0, 1.5708063267948966, 0.00001, 0, 20]},)";
    const Document scene =
        readDocument(writeTileset(folder, tileJson("0.glb", {tileJson("0.glb")}, onTheEquator + region)));
    const BoundingSphered bound = as<PagedLOD>(as<Group>(scene.root)->children.at(0))->userBound;
    CHECK(lengthOf(bound.center - Vec3d{31.89, 31.68, 10}) < 0.01);
    CHECK(std::abs(bound.radius - 46.05) < 0.01);
}

TEST_CASE("a tileset that is not on the Earth keeps its coordinates") {
    const TemporaryFolder folder;
    folder.write("a.glb", triangleGlb({1, 2, 3}));
    const auto [axis, expected] =
        GENERATE(std::pair("Y", Vec3d{1, -3, 2}), std::pair("Z", Vec3d{1, 2, 3}), std::pair("X", Vec3d{-3, 2, 1}));
    const std::string far = R"("transform": [1,0,0,0, 0,1,0,0, 0,0,1,0, 500000,2000000,0,1],)";
    const Document scene = readDocument(writeTileset(folder, tileJson("a.glb", {}, far), "tileset.json",
                                                     R"("gltfUpAxis": ")" + std::string(axis) + "\","));
    CHECK_FALSE(georeferenceOf(scene));
    CHECK(isAt(firstCornersOf(scene.root).at(0), expected + Vec3d{500000, 2000000, 0}));
}

TEST_CASE("Earth-centred content keeps its place, and no large coordinate") {
    const TemporaryFolder folder;
    const bool hasZUp = GENERATE(false, true);
    const auto model = [&](const Vec3d& at) { return triangleGlb(hasZUp ? at : Vec3d{at.x, at.z, -at.y}); };
    const auto bytesOf = [](float number) { return littleEndian(std::bit_cast<std::uint32_t>(number)); };
    const std::string near = model({1, 2, 3});
    for (const std::string& content :
         {b3dmOf(near, R"({"BATCH_LENGTH": 0, "RTC_CENTER": [8, 6378137, 16]})"),
          b3dmOf(near, R"({"RTC_CENTER": {"byteOffset": 4}})",
                 bytesOf(0) + bytesOf(8) + bytesOf(6378137) + bytesOf(16)),
          b3dmOf(withMembers(near, R"("extensions": {"CESIUM_RTC": {"center": [8, 6378137, 16]}},)")),
          model({9, 6378139, 19})}) {
        folder.write("a.b3dm", content);
        const Document scene = readDocument(writeTileset(folder, tileJson("a.b3dm", {}, aroundThatPlace),
                                                         "tileset.json", hasZUp ? R"("gltfUpAxis": "Z",)" : ""));
        CHECK(isAt(earthCornerOf(scene), {9, 6378139, 19}));
        forEachShown(scene.root, {}, [](const Shown& item) {
            CHECK(lengthOf(VertexPositions(item.geometry).find(0).value()) < 100);
            for (const Ref<Node>& node : item.path) CHECK(lengthOf(transformPoint({}, localMatrixOf(*node))) < 100);
        });
    }
}

TEST_CASE("every header of a b3dm is read, also in a composite, and batch tables are listed as lost") {
    const std::string glb = triangleGlb({1, 0, 0}), table = R"({"name": ["a"]} )";
    const auto old = [&](const std::string& fields) {
        return "b3dm" + littleEndian(1) + littleEndian(12 + fields.size() + table.size() + glb.size()) + fields +
               table + glb;
    };
    const std::string parts = b3dmOf(glb, "{}", "", table) + old(littleEndian(1) + littleEndian(table.size())) +
                              old(littleEndian(table.size()) + littleEndian(0) + littleEndian(1));
    const std::string composite = "cmpt" + littleEndian(1) + littleEndian(16 + parts.size()) + littleEndian(3) + parts;
    Warnings warnings;
    CHECK(numbersOf(firstCornersOf(parse(composite, {.onWarning = warnings.collector()}).root)) ==
          std::vector{1, 1, 1});
    CHECK(warnings.mention("batch tables (3)"));
    CHECK(errorOf([&] { parse(composite, {.strict = true}); }).code() == ErrorCode::WouldLoseData);
    for (std::size_t size = 4; size < composite.size(); size += 13)
        CHECK(errorOf([&] { parse(composite.substr(0, size)); }).code() == ErrorCode::Truncated);
}

TEST_CASE("content that cannot be read is refused by name") {
    const TemporaryFolder folder;
    const auto causeOf = [&](const std::string& content) {
        folder.write("a.b3dm", content);
        return std::string(errorOf([&] { readDocument(writeTileset(folder, tileJson("a.b3dm"))); }).what());
    };
    CHECK(contains(causeOf("pnts" + littleEndian(1)), "a.b3dm: point clouds (pnts)"));
    CHECK(contains(causeOf("i3dm" + littleEndian(1)), "(i3dm)"));
    CHECK(contains(causeOf(b3dmOf("glTF" + littleEndian(1) + littleEndian(12))), "glTF version 1"));
    CHECK(contains(causeOf(withMembers(triangleGlb({}), R"("extensionsRequired": ["KHR_texture_basisu"],)")),
                   "KHR_texture_basisu"));
    CHECK(contains(causeOf(b3dmOf(triangleGlb({})).replace(12, 4, littleEndian(1'000'000))),
                   "the feature table should have 1000000 bytes"));
}

TEST_CASE("a material that has only a technique shows its diffuse texture unlit") {
    const TemporaryFolder folder;
    const std::string material =
        GENERATE(R"({"extensions": {"KHR_techniques_webgl": {"technique": 0, "values": {"u_diffuse": {"index": 0}}}}})",
                 R"({"technique": 0, "values": {"diffuse": 0}})");
    folder.write("pictures/a.ppm", "P6 1 1 255 abc");
    folder.write("models/a.bin", std::string(36, '\0'));
    folder.write("models/a.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_techniques_webgl"],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "buffers": [{"uri": "a.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                      {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
        "images": [{"uri": "../pictures/a.ppm"}], "textures": [{"source": 0}], "materials": [)" +
                                      material + "]}");
    const std::string exported = save(readDocument(writeTileset(folder, tileJson("models/a.gltf"))), "glb");
    CHECK(contains(exported, "baseColorTexture"));
    CHECK(contains(exported, "KHR_materials_unlit"));
}

}  // namespace osgserial::test
