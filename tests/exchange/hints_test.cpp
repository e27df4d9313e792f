// A model's standard values win over our hints, and the hints that still agree with them count.

#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>

#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

/// The folders of `models` that hold swatches.osgt as each version of the hints has it. Empty stands for a new export.
#define EACH_HINTS_VERSION GENERATE("hints1", "hints2", "hints3", "")

namespace osgserial::test {
namespace {

using Json = nlohmann::json;

/// A mesh of swatches.osgt, after its way back.
class Swatch {
public:
    Swatch(const Ref<Object>& scene, const std::string& name) {
        for (const Geometry* mesh : nodesIn<Geometry>(scene)) {
            if (as<Material>(mesh->stateSet->attributes.at(0).attribute)->name == name) state = mesh->stateSet;
        }
        REQUIRE(state);
    }

    const Material& material() const { return dynamic_cast<const Material&>(*state->attributes.at(0).attribute); }
    const Texture2D& texture() const {
        return dynamic_cast<const Texture2D&>(*state->textureAttributes.at(0).at(0).attribute);
    }
    bool sets(GlEnum mode) const {
        return std::ranges::any_of(state->modes, [&](const auto& each) { return each.mode == mode; });
    }
    bool isLit() const { return !sets(GlEnum::Lighting); }

    Ref<StateSet> state;
};

std::filesystem::path modelsFolder() { return sourceFolder() / "tests/exchange/models"; }

/// Puts swatches.gltf and swatches.obj in the folder.
void placeSwatches(const std::string& version, const TemporaryFolder& folder) {
    if (!version.empty()) return std::filesystem::copy(modelsFolder() / version, folder / "");
    const Document scene = readDocument(modelsFolder() / "swatches.osgt");
    folder.write("swatches.gltf", save(scene, "gltf"));
    write(scene, folder / "swatches.obj");
}

Json swatchesGltf(const std::string& version) {
    const TemporaryFolder folder;
    placeSwatches(version, folder);
    return Json::parse(folder.read("swatches.gltf"));
}

Json& entryCalled(Json& list, const std::string& name) {
    const auto found =
        std::find_if(list.begin(), list.end(), [&](Json& each) { return each.value("name", "") == name; });
    REQUIRE(found != list.end());
    return *found;
}

/// `patch` is merged into the material; a null in it deletes a member.
Swatch afterGltfEdit(const std::string& version, const std::string& name, const char* patch) {
    Json file = swatchesGltf(version);
    entryCalled(file["materials"], name).merge_patch(Json::parse(patch));
    return {parse(file.dump()).root, name};
}

Swatch afterMtlEdit(const std::string& version, const std::string& name, std::string_view part,
                    std::string_view replacement) {
    const TemporaryFolder folder;
    placeSwatches(version, folder);
    const std::string text = folder.read("swatches.mtl");
    const std::size_t start = text.find("newmtl " + name);
    folder.write("swatches.mtl", text.substr(0, start) + replaced(text.substr(start), part, replacement));
    return {readObject(folder / "swatches.obj"), name};
}

Json exportedJson(const Ref<Object>& root) { return Json::parse(save(documentOf(root), "gltf")); }

Ref<Node> alongPath(double seconds) {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {1, 0, 0}, {}}, {seconds, {0, 5, 0}, {}}};
    const auto moved = placed({}, triangleMesh());
    moved->updateCallback = callback;
    return moved;
}

}  // namespace

TEST_CASE("unedited models of every version of the hints keep their picture") {
    const TemporaryFolder folder;
    placeSwatches(EACH_HINTS_VERSION, folder);
    const std::string scene = shellWord((modelsFolder() / "swatches.osgt").string());
    CHECK(warningsOf(folder, "osgserial diff --render swatches.gltf " + scene).empty());
    CHECK(warningsOf(folder, "osgserial diff --render swatches.obj " + scene).empty());
}

TEST_CASE("hints survive a program that writes numbers through floats") {
    const std::string version = EACH_HINTS_VERSION;
    Json file = swatchesGltf(version);
    Json numbers = file["materials"].flatten();
    for (Json& each : numbers) {
        if (each.is_number_float()) each = each.get<float>();
    }
    const Json before = std::exchange(file["materials"], numbers.unflatten());
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!before[i].contains("extensions")) continue;
        file["materials"][i]["extensions"] = before[i]["extensions"];
        file["materials"][i]["pbrMetallicRoughness"]["roughnessFactor"] = 0.9;
    }
    const Ref<Object> scene = parse(file.dump()).root;
    CHECK(Swatch(scene, "paint").material().ambient.front == Vec4f{0.8F, 0.1F, 0.1F, 1});
    CHECK(Swatch(scene, "paint").material().specular.front == Vec4f{0.9F, 0.2F, 0.2F, 1});
    CHECK(Swatch(scene, "glass").state->binNumber == 11);
    CHECK(Swatch(scene, "capture").material().specular.front == Vec4f{0, 0, 0, 1});
    if (version != "hints1") CHECK(Swatch(scene, "odd").material().ambient.front == Vec4f{0, 0, 1, 1});
}

TEST_CASE("a new base colour in a glTF leaves no tint of the old one") {
    const char* patch =
        GENERATE(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}})",
                 R"({"pbrMetallicRoughness": {"baseColorFactor": [0.3, 0.3, 0.3, 1]}})",
                 R"({"pbrMetallicRoughness": {"baseColorFactor": null, "baseColorTexture": {"index": 0}}})");
    const Swatch paint = afterGltfEdit(EACH_HINTS_VERSION, "paint", patch);
    CHECK(paint.material().ambient.front == paint.material().diffuse.front);
    CHECK(paint.material().specular.front == Vec4f{0.9F, 0.9F, 0.9F, 1});
    CHECK(paint.material().shininess.front == 40);
}

TEST_CASE("an edit that old hints leave to be inferred is listed") {
    const std::string version = EACH_HINTS_VERSION;
    Json file = swatchesGltf(version);
    entryCalled(file["materials"], "paint")["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 1, 1};
    Warnings warnings;
    parse(file.dump(), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("colours in hints, which seem to predate an edit") == (version == "hints1"));
}

TEST_CASE("roughness and sides and lighting edited in a glTF win") {
    const std::string version = EACH_HINTS_VERSION;
    const Swatch rough = afterGltfEdit(version, "paint", R"({"pbrMetallicRoughness": {"roughnessFactor": null}})");
    CHECK(rough.material().specular.front == Vec4f{0, 0, 0, 1});
    CHECK(rough.material().ambient.front == Vec4f{0.8F, 0.1F, 0.1F, 1});
    CHECK(afterGltfEdit(version, "odd", R"({"pbrMetallicRoughness": {"roughnessFactor": 0.5}})")
              .material()
              .shininess.front == 30);

    CHECK_FALSE(afterGltfEdit(version, "paint", R"({"doubleSided": true})").sets(GlEnum::CullFace));
    CHECK(afterGltfEdit(version, "odd", R"({"doubleSided": null})").sets(GlEnum::CullFace));
    CHECK_FALSE(afterGltfEdit(version, "paint", R"({"extensions": {"KHR_materials_unlit": {}}})").isLit());
    CHECK(afterGltfEdit(version, "sign", R"({"extensions": null})").isLit());
}

TEST_CASE("alpha edited in a glTF wins") {
    const std::string version = EACH_HINTS_VERSION;
    const Swatch blended = afterGltfEdit(version, "paint", R"({"alphaMode": "BLEND"})");
    CHECK(blended.sets(GlEnum::Blend));
    CHECK(blended.state->binName == "DepthSortedBin");

    const Swatch opaque = afterGltfEdit(version, GENERATE("glass", "leaf"), R"({"alphaMode": null})");
    CHECK_FALSE(opaque.sets(GlEnum::Blend));
    CHECK_FALSE(opaque.sets(GlEnum::AlphaTest));
    CHECK(opaque.state->binNumber == 0);

    const Swatch faint =
        afterGltfEdit(version, "glass", R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.25]}})");
    CHECK_FALSE(faint.sets(GlEnum::AlphaTest));
    CHECK(faint.state->binNumber == 11);
    const Swatch thin = afterGltfEdit(version, "leaf", R"({"alphaCutoff": 0.75})");
    CHECK(as<AlphaFunc>(thin.state->attributes.at(1).attribute)->referenceValue == 0.75F);
}

TEST_CASE("a sampler edited in a glTF wins member by member") {
    Json file = swatchesGltf(EACH_HINTS_VERSION);
    file["samplers"][0]["wrapS"] = GlEnum::MirroredRepeat;
    const Swatch mirrored(parse(file.dump()).root, "leaf");
    CHECK(mirrored.texture().wrapS == GlEnum::MirroredRepeat);
    CHECK(mirrored.texture().wrapT == GlEnum::ClampToBorder);
    CHECK(mirrored.texture().maxAnisotropy == 8);

    file["samplers"][0]["magFilter"] = GlEnum::Nearest;
    const Swatch sharp(parse(file.dump()).root, "leaf");
    CHECK(sharp.texture().magFilter == GlEnum::Nearest);
    CHECK(sharp.texture().maxAnisotropy == 1);
}

TEST_CASE("an unlit capture stays unlit when an editor adds normals") {
    const TemporaryFolder folder;
    placeSwatches(EACH_HINTS_VERSION, folder);
    Json file = Json::parse(folder.read("swatches.gltf"));
    entryCalled(file["meshes"], "capture")["primitives"][0]["attributes"]["NORMAL"] =
        entryCalled(file["meshes"], "paint")["primitives"][0]["attributes"]["NORMAL"];
    CHECK_FALSE(Swatch(parse(file.dump()).root, "capture").isLit());
    folder.write("swatches.obj", replaced(folder.read("swatches.obj"), "usemtl odd", "usemtl capture"));
    CHECK_FALSE(Swatch(readObject(folder / "swatches.obj"), "capture").isLit());
}

TEST_CASE("a node that is scaled in a glTF keeps its brightness") {
    const std::string version = EACH_HINTS_VERSION;
    Json file = swatchesGltf(version);
    file["nodes"][0]["scale"] = {10, 10, 10};
    if (version == "hints1") file["asset"]["generator"] = "Khronos glTF Blender I/O";
    CHECK(Swatch(parse(file.dump()).root, "paint").sets(GlEnum::Normalize));

    const Ref<Object> scaled = placed(scalingMatrix({2, 2, 2}), texturedTriangle());
    CHECK_FALSE(Swatch(roundTrip(scaled, "glb"), "").sets(GlEnum::Normalize));
}

TEST_CASE("colours and lighting edited in an MTL win") {
    const std::string version = EACH_HINTS_VERSION;
    const auto paint = [&](std::string_view part, std::string_view replacement) {
        return afterMtlEdit(version, "paint", part, replacement);
    };
    CHECK(paint("Ka 0.8 0.1 0.1", "Ka 0 1 0").material().ambient.front == Vec4f{0, 1, 0, 1});
    CHECK(paint("Ka 0.8 0.1 0.1\nKd 0.8 0.1 0.1", "Kd 0 0 1").material().ambient.front == Vec4f{0, 0, 1, 1});
    CHECK(paint("Ks 0.9 0.2 0.2", "Ks 0 0 1").material().specular.front == Vec4f{0, 0, 1, 1});
    CHECK(paint("Ns 312.5", "Ns 1000").material().shininess.front == 128);
    CHECK(paint("Ns 312.5", "Ns 1000").sets(GlEnum::CullFace));
    CHECK(paint("illum 2", "illum 1").material().specular.front == Vec4f{0, 0, 0, 1});
    CHECK_FALSE(paint("illum 2", "illum 0").isLit());
    CHECK(afterMtlEdit(version, "sign", "illum 0", "illum 2").isLit());
}

TEST_CASE("alpha edited in an MTL wins") {
    const std::string version = EACH_HINTS_VERSION;
    const Swatch faded = afterMtlEdit(version, GENERATE("paint", "leaf"), "\nd 1", GENERATE("\nd 0.75", "\nTr 0.25"));
    CHECK(faded.sets(GlEnum::Blend));
    CHECK(faded.state->binName == "DepthSortedBin");
    CHECK_FALSE(afterMtlEdit(version, "glass", "\nd 0.75", "\nd 0.25").sets(GlEnum::AlphaTest));
    CHECK_FALSE(afterMtlEdit(version, "leaf", "map_d", "# map_d").sets(GlEnum::AlphaTest));
    CHECK(afterMtlEdit(version, "odd", "illum", "map_Kd swatches_leaf.png\nmap_d swatches_leaf.png\nillum")
              .sets(GlEnum::Blend));
}

TEST_CASE("clamping edited in an MTL wins") {
    const std::string version = EACH_HINTS_VERSION;
    const Swatch repeated = afterMtlEdit(version, "leaf", "map_Kd -clamp on", "map_Kd");
    CHECK(repeated.texture().wrapS == GlEnum::Repeat);
    CHECK(repeated.texture().maxAnisotropy == 8);
    CHECK(afterMtlEdit(version, "capture", "map_Kd", "map_Kd -clamp on").texture().wrapT == GlEnum::ClampToEdge);
}

TEST_CASE("a texture that is scaled in an MTL repeats") {
    const TemporaryFolder folder;
    write(texturedTriangle(), folder / "a.obj");
    folder.write("a.mtl", replaced(folder.read("a.mtl"), "map_Kd", "map_Kd -s 4 4"));
    CHECK(firstTextureIn(readObject(folder / "a.obj"))->wrapS == GlEnum::Repeat);
}

TEST_CASE("vertices edited far from zero keep their digits") {
    const auto far = triangleMesh();
    far->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{500000, 0, 0}, {500002, 0, 0}, {500000, 2, 0}});
    const auto edited = triangleMesh();
    edited->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0.01F, 0, 0}, {1, 0, 0}, {0, 2, 0}});
    Json file = exportedJson(far);
    file["buffers"] = exportedJson(edited)["buffers"];
    CHECK(areNear(cornersIn(parse(file.dump()).root), {{500001.01, 0, 0}, {500002, 0, 0}, {500001, 2, 0}}));
}

TEST_CASE("edited texture coordinates do not get the last bits of the old ones") {
    const auto edited = texturedTriangle();
    const std::vector<Vec2f> texCoords{{0, 1}, {1, 1}, {0, 0.999F}};
    edited->texCoordArrays = {make<Vec2Array>(texCoords)};
    const auto old = texturedTriangle();
    old->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, -0.3F}, {1, -0.7F}, {0, -0.9F}})};
    Json file = exportedJson(groupOf({old, edited}));
    file["meshes"][0]["primitives"][0]["attributes"] = file["meshes"][0]["primitives"][1]["attributes"];
    const Ref<Object> scene = parse(file.dump()).root;
    CHECK(as<Vec2Array>(nodesIn<Geometry>(scene).at(0)->texCoordArrays.at(0))->elements == texCoords);
}

TEST_CASE("a path that no longer plays by itself becomes a clip") {
    Json file = exportedJson(groupOf({alongPath(2), alongPath(4)}));
    Json& clips = file["animations"];
    std::size_t expected = 1;
    SECTION("another animation moves its node") {
        clips.push_back(clips[0]);
        if (GENERATE(false, true)) clips.back().erase("extras");
        expected = 2;
    }
    SECTION("its animation has become longer") {
        for (Json channel : clips[1]["channels"]) {
            clips[0]["samplers"].push_back(clips[1]["samplers"][channel["sampler"].get<std::size_t>()]);
            channel["sampler"] = clips[0]["samplers"].size() - 1;
            clips[0]["channels"].push_back(channel);
        }
        clips.erase(1);
    }
    const auto manager = as<animation::AnimationManagerBase>(as<Node>(parse(file.dump()).root)->updateCallback);
    REQUIRE(manager);
    CHECK(manager->animations.size() == expected);
}

TEST_CASE("the path of a node that has become a joint stays a clip") {
    Json file = Json::parse(modelFile("arm.gltf"));
    Json& clip = file["animations"][0];
    clip["extras"] = {{"osgserial", "path"}};
    clip["samplers"] = Json::array();
    clip["channels"] = Json::array();
    for (const char* path : {"translation", "rotation", "scale"}) {
        const char* type = std::string_view(path) == "rotation" ? "VEC4" : "VEC3";
        clip["channels"].push_back({{"sampler", clip["samplers"].size()}, {"target", {{"node", 1}, {"path", path}}}});
        clip["samplers"].push_back({{"input", 4}, {"output", file["accessors"].size()}});
        file["accessors"].push_back({{"bufferView", 5}, {"componentType", 5126}, {"type", type}, {"count", 2}});
    }
    const Ref<Callback> callback = as<Node>(parse(file.dump()).root)->updateCallback;
    CHECK(as<animation::AnimationManagerBase>(callback) != nullptr);
}

}  // namespace osgserial::test
