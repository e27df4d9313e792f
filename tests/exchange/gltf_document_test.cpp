#include <osgserial/scene/lod.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

nlohmann::json documentJsonOf(const Ref<Object>& root) {
    return nlohmann::json::parse(save(documentOf(root), "gltf", {.strict = true}));
}

/// One node with a triangle.
nlohmann::json plainDocument() { return documentJsonOf(texturedTriangle()); }

}  // namespace

TEST_CASE("copyright and extras are user values, and return to their places") {
    using nlohmann::json;
    json file = plainDocument();
    file["asset"]["copyright"] = "Harbour Trust";
    file["asset"]["extras"] = {{"licence", "CC0"}};
    file["extras"] = json::array({"draft", nullptr});
    file["scenes"][0]["extras"] = {{"tide", 2.5}};
    file["scenes"][0]["name"] = "Quay";
    file["meshes"][0]["extras"] = {{"tags", json::array({"wet", "stone"})}};
    const json own = json::parse(R"({"a.b": 1, "c": {"d": [], "e": {"f": true}}, "id": 9007199254740993})");
    const bool hasOwn = GENERATE(false, true);
    if (hasOwn) file["nodes"][0]["extras"] = own;

    const Ref<Object> scene = roundTrip(parse(file.dump(), {.strict = true}).root, "osgt");
    const auto values = as<DefaultUserDataContainer>(as<Node>(scene)->userDataContainer);
    const auto copyright = std::ranges::find(values->userObjects, "copyright", &Object::name);
    REQUIRE(copyright != values->userObjects.end());
    CHECK(as<StringValueObject>(*copyright)->value == "Harbour Trust");

    json back = documentJsonOf(scene);
    for (const char* place : {"/asset", "/extras", "/scenes/0/extras", "/meshes/0/extras"})
        CHECK(back[json::json_pointer(place)] == file[json::json_pointer(place)]);
    CHECK((hasOwn ? back["nodes"][0] : back["scenes"][0])["name"] == "Quay");
    CHECK(back["nodes"].back()["extras"].dump() == (hasOwn ? own : json()).dump());
}

TEST_CASE("an edit of a user value wins over the shape that its extras had") {
    nlohmann::json file = plainDocument();
    file["nodes"][0]["extras"] = {{"owner", {{"name", "Ada"}, {"phone", "555"}}}};
    const Ref<Object> scene = parse(file.dump()).root;
    as<DefaultUserDataContainer>(as<Node>(scene)->userDataContainer)->userObjects = {
        make<StringValueObject>("owner.name", "Bo"), make<IntValueObject>("berth", 4)};
    CHECK(documentJsonOf(scene)["nodes"][0]["extras"] == nlohmann::json{{"owner", {{"name", "Bo"}}}, {"berth", 4}});
    CHECK_FALSE(contains(save(documentOf(scene), "osgt"), "Ada"));
}

TEST_CASE("instances on the graphics card become nodes that share a geometry") {
    nlohmann::json file = plainDocument();
    file["extensionsUsed"] = file["extensionsRequired"] = {"EXT_mesh_gpu_instancing"};
    file["nodes"][0]["translation"] = {10, 0, 0};
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file["meshes"][0]["primitives"][0]["attributes"]["POSITION"];
    const Ref<Object> scene = parse(file.dump(), {.strict = true}).root;
    const Points triangle = cornersIn(texturedTriangle());
    Points expected;
    for (const Vec3d& place : triangle) {
        for (const Vec3d& corner : triangle) expected.push_back(corner + place + Vec3d{10, 0, 0});
    }
    CHECK(areNear(cornersIn(scene), expected));
    CHECK(nodesIn<Geometry>(scene).size() == 1);
}

TEST_CASE("what a glTF holds beside its scene is listed") {
    const auto [patch, loss] = GENERATE(table<std::string, std::string>({
        {R"({"scenes": [{"nodes": [0]}, {"name": "Night"}]})", R"(further scenes (1: "Night"))"},
        {R"({"nodes": [{"mesh": 0}, {"name": "Spare"}]})", R"(nodes outside the scene (1: "Spare"))"},
        {R"({"nodes": [{}]})",
         R"(meshes outside the scene (1), unused images (1: "red brick.png"), unused materials (1))"},
        {R"({"skins": [{"joints": [0]}]})", "unused skins (1)"},
        {R"({"cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]})", "cameras (1)"},
        {R"({"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}})", "lights (1)"},
        {R"({"extensionsUsed": ["KHR_materials_variants"]})", "KHR_materials_variants"},
        {R"({"skins": [{"joints": [0], "extras": 1}]})", "extras of skins (1)"},
        {R"({"materials": [{"extras": "oak"}]})", "extras of materials (1)"},
        {R"({"textures": [{"extras": {"artist": "Ada"}}], "samplers": [{"extras": 1}]})", "extras of textures (2)"},
    }));
    nlohmann::json file = plainDocument();
    file.merge_patch(nlohmann::json::parse(patch));
    const Error error = errorOf([&] { parse(file.dump(), {.strict = true}); });
    INFO(error.what());
    CHECK(contains(error.what(), loss));
}

TEST_CASE("two images of a glTF with one name get different ones") {
    const auto other = samplePixels();
    other->data.at(0) ^= 0xFF;
    nlohmann::json file = nlohmann::json::parse(
        save(documentOf(groupOf({texturedTriangle(samplePixels()), texturedTriangle(other)})), "gltf"));
    for (nlohmann::json& image : file["images"]) image["name"] = "Image";
    const Ref<Object> scene = parse(file.dump()).root;
    const std::vector<Geometry*> meshes = nodesIn<Geometry>(scene);
    const auto nameOf = [&](std::size_t i) { return firstTextureIn(make<Geometry>(*meshes.at(i)))->image->fileName; };
    CHECK(nameOf(0) == "Image.png");
    CHECK(nameOf(1) != nameOf(0));
}

TEST_CASE("the limit on instances counts those that show") {
    const auto levels = groupOf<LOD>({doubled(triangleMesh(), 30), doubled(triangleMesh(), 2)});
    levels->ranges = {{100, 1000}, {0, 100}};
    const auto exportWith = [&](std::uint64_t most) {
        return save(documentOf(levels), "glb", {.limits = {.maxInstances = most}});
    };
    CHECK(cornersIn(parse(exportWith(8)).root).size() == 12);
    const Error error = errorOf([&] { exportWith(7); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    CHECK(contains(error.what(), "the limit \"instances\""));
}

}  // namespace osgserial::test
