// How a model looks: maps, sides, alpha and vertex attributes, between file and scene.

#include <osgserial/assets/image_files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/rendering/render.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/uniform.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

using nlohmann::json;

/// A square that faces the scene's -y. Its textures are a grey base, normals, occlusion with roughness and metalness,
/// and a glow. It has only the images that the material uses.
json squareWith(const char* material) {
    json file = json::parse(modelFile("layers.gltf"));
    const json members = (file["materials"][0] = json::parse(material)).flatten();
    const json images = std::exchange(file["images"], json::array());
    const json textures = file["textures"];
    for (const auto& [path, value] : members.items()) {
        if (!path.ends_with("/index")) continue;
        const auto texture = value.get<std::size_t>();
        const json& image = images[textures[texture]["source"].get<std::size_t>()];
        json& used = file["images"];
        if (std::find(used.begin(), used.end(), image) == used.end()) used.push_back(image);
        file["textures"][texture]["source"] = std::find(used.begin(), used.end(), image) - used.begin();
    }
    return file;
}

Ref<Object> strictSceneOf(const json& file) { return parse(file.dump(), {.strict = true}).root; }

json strictGltfOf(const Ref<Object>& scene) { return json::parse(save(documentOf(scene), "gltf", {.strict = true})); }

/// With the names of images in the place of texture numbers, and no hints.
json standardMaterialOf(const json& file) {
    json material = file["materials"][0];
    material.erase("extras");
    material = material.flatten();
    for (const auto& each : material.items()) {
        json& value = each.value();
        if (each.key().ends_with("/index")) {
            const std::string name =
                file["images"][file["textures"][value.get<std::size_t>()]["source"].get<std::size_t>()]["name"];
            value = name.substr(0, name.find_first_of("-."));
        } else if (value.is_number()) {
            value = std::round(value.get<double>() * 1e5) / 1e5;
        }
    }
    return material;
}

/// In the middle of a picture with a magenta background, from the front or the back.
Vec4ub colorSeen(const Ref<Object>& scene, double side = -1) {
    RenderOptions options{.frame = {.width = 8, .height = 8}, .samples = 1};
    options.frame.background = {1, 0, 1, 1};
    options.camera.eye = Vec3d{0, 4 * side, 0};
    return Raster::of(*render(standardRegistry(), as<Node>(scene), options))->at(4, 4);
}

bool isAbout(const Vec4ub& seen, const Vec3i& expected) {
    UNSCOPED_INFO(+seen.x << " " << +seen.y << " " << +seen.z);
    return std::max({std::abs(seen.x - expected.x), std::abs(seen.y - expected.y), std::abs(seen.z - expected.z)}) <= 2;
}

Bytes pngOfRow(int channels, const Bytes& texels) {
    const int width = static_cast<int>(texels.size()) / channels;
    return encodeImage(standardRegistry(), {.width = width, .height = 1, .channels = channels, .bytes = texels},
                       ImageFormat::Png);
}

Ref<Image> imageOfRow(const std::string& name, const Bytes& rgb) {
    return imageCalled(name, Image::Storage::EmbeddedFile, pngOfRow(3, rgb));
}

Raster rasterOfFile(ByteView file) { return Raster::of(*decodeImage(standardRegistry(), file, 1 << 20)).value(); }

const std::vector<Vec2f>& texCoordsAt(const Ref<Object>& scene, std::size_t unit) {
    return as<Vec2Array>(nodesIn<Geometry>(scene).at(0)->texCoordArrays.at(unit))->elements;
}

/// An OBJ of a triangle, with pictures for its material to name.
struct MtlFolder : TemporaryFolder {
    explicit MtlFolder(const std::string& statements, const std::string& header = "") {
        write("a.obj",
              "mtllib a.mtl\nv -9 -2 0\nv 9 -2 0\nv 0 4 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 1\nusemtl m\nf 1/1/1 2/2/1 "
              "3/3/1\n");
        write("a.mtl", header + "newmtl m\n" + statements);
        write("color.png", asText(pngOfRow(3, {10, 20, 30, 40, 50, 60})));
        write("grey.png", asText(pngOfRow(1, {70, 210})));
        write("mask.png", asText(pngOfRow(4, {1, 2, 3, 90, 4, 5, 6, 180})));
        write("normal map.png", asText(pngOfRow(3, {128, 128, 255, 180, 128, 240})));
    }

    Ref<Object> scene() const { return readObject(*this / "a.obj", {.strict = true}); }

    std::string rewritten() const {
        osgserial::write(scene(), *this / "b.obj", {.strict = true});
        return read("b.mtl");
    }
};

}  // namespace

TEST_CASE("a glTF's maps and factors and extensions come back from a scene of any format") {
    const json file = json::parse(modelFile("layers.gltf"));
    const Ref<Object> scene = strictSceneOf(file);
    const TemporaryFolder folder;
    const std::filesystem::path stored = folder / GENERATE("a.osgb", "a.osgt", "a.osg");
    write(scene, stored);
    const json back = json::parse(save(readDocument(stored), "gltf", {.strict = true}));
    CHECK(standardMaterialOf(back) == standardMaterialOf(file));
    const bool namesArrays = stored.extension() != ".osg";
    CHECK(back["meshes"][0]["primitives"][0]["attributes"].contains(namesArrays ? "TANGENT" : "_attribute6"));
    CHECK(back["images"].size() == 4);
    CHECK(back["extensionsUsed"].size() == 4);
    CHECK(texCoordsAt(strictSceneOf(back), 1) == texCoordsAt(scene, 1));
}

TEST_CASE("the maps of a stored scene are found by their uniforms") {
    CHECK(standardMaterialOf(strictGltfOf(parse(modelFile("hints3/layers.osgb")).root)) ==
          standardMaterialOf(json::parse(modelFile("layers.gltf"))));
}

TEST_CASE("the older extension for glossiness comes back") {
    const json file =
        squareWith(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0},
        "diffuseFactor": [1, 0.5, 1, 1], "specularFactor": [0.1, 0.2, 0.3], "glossinessFactor": 0.5,
        "specularGlossinessTexture": {"index": 2}}}})");
    const json back = standardMaterialOf(strictGltfOf(strictSceneOf(file))), given = standardMaterialOf(file);
    for (const auto& each : given.items()) CHECK(back.at(each.key()) == each.value());
    CHECK(back["/pbrMetallicRoughness/baseColorTexture/index"] == "base");
}

TEST_CASE("what a glTF's material has beyond that is listed") {
    const auto [material, kind] = GENERATE(table<const char*, const char*>({
        {R"({"extensions": {"ACME_fur": {"length": 2}}})", "ACME_fur"},
        {R"({"extensions": {"KHR_materials_ior": {"colour": 2}}})", "members of material extensions"},
        {R"({"extensions": {"KHR_materials_ior": {"ior": 0.5}}})", "factors that are out of range"},
        {R"({"extras": {"price": 2}})", "extras of materials"},
        {R"({"normalTexture": {"index": 1, "extras": {"baked": true}}})", "extras of textures"},
    }));
    const json file = squareWith(material);
    CHECK(contains(errorOf([&] { strictSceneOf(file); }).what(), kind));
}

TEST_CASE("only the maps that fixed-function lighting can show change the picture", "[renders]") {
    const auto seenWith = [](const char* members) {
        json material = json::parse(members);
        material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
        return colorSeen(strictSceneOf(squareWith(material.dump().c_str())));
    };
    const int grey = seenWith("{}").x;
    REQUIRE(grey > 80);
    CHECK(isAbout(
        seenWith(
            R"({"normalTexture": {"index": 1}, "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 2}}})"),
        {grey, grey, grey}));
    CHECK(isAbout(seenWith(R"({"occlusionTexture": {"index": 2, "texCoord": 1}})"), {grey / 2, grey / 2, grey / 2}));
    CHECK(isAbout(seenWith(R"({"emissiveFactor": [1, 0, 0]})"), {255, grey, grey}));
    CHECK(isAbout(seenWith(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 3}})"),
                  {grey, 255, grey + 100}));
    CHECK(isAbout(seenWith(R"({"emissiveFactor": [1, 0.214, 0], "emissiveTexture": {"index": 3}})"),
                  {grey, grey + 100, grey}));
    CHECK(isAbout(seenWith(R"({"occlusionTexture": {"index": 2}, "extensions": {"KHR_materials_unlit": {}}})"),
                  {100, 100, 100}));
}

TEST_CASE("an emission comes back with or without a map") {
    const json file = squareWith(GENERATE(
        R"({"emissiveFactor": [1, 0, 0], "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}})",
        R"({"emissiveFactor": [1, 0, 0], "emissiveTexture": {"index": 0}, "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}})",
        R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 3, "texCoord": 1}, "pbrMetallicRoughness": {"metallicFactor": 0}})",
        R"({"emissiveTexture": {"index": 3}, "pbrMetallicRoughness": {"metallicFactor": 0}})"));
    CHECK(standardMaterialOf(strictGltfOf(strictSceneOf(file))) == standardMaterialOf(file));
}

TEST_CASE("each map keeps a transform of its own") {
    const Ref<Object> scene = strictSceneOf(squareWith(R"({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 3], "offset": [0.5, 0]}}}},
        "normalTexture": {"index": 1, "extensions": {"KHR_texture_transform": {"rotation": 1.5707963267948966, "texCoord": 1}}}})"));
    const json back = strictGltfOf(scene);
    CHECK(back["materials"][0]["normalTexture"]["texCoord"] == 1);
    // The first vertex has (0, 1) and (0.25, 0.75) in the file, where v counts from the top.
    CHECK(texCoordsAt(strictSceneOf(back), 0).at(0) == Vec2f{0.5F, -2});
    CHECK(texCoordsAt(strictSceneOf(back), 1).at(0) == Vec2f{0.75F, 1.25F});
}

TEST_CASE("a double-sided material is lit from both sides, also under a mirror", "[renders]") {
    json file = squareWith(R"({"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [0.2, 0.2, 0.2, 1]}})");
    file["nodes"][0]["scale"] = {GENERATE(1, -1), 1, 1};
    const Ref<Object> scene = strictSceneOf(file), again = strictSceneOf(strictGltfOf(scene));
    const int front = colorSeen(scene).x;
    CHECK(front > 100);
    for (const Vec4ub& seen : {colorSeen(scene, 1), colorSeen(again), colorSeen(again, 1)})
        CHECK(isAbout(seen, {front, front, front}));
}

TEST_CASE("a glTF's triangles face as their normals do unless their winding shows") {
    const auto mesh = texturedTriangle();
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, -1}}, Array::Binding::Overall);
    const bool culls = GENERATE(false, true);
    if (culls) mesh->stateSet->modes = {{GlEnum::CullFace}};
    const Points corners = cornersIn(roundTrip(Ref<Object>(mesh), "glb"));
    CHECK((cross(corners[1] - corners[0], corners[2] - corners[0]).z > 0) == culls);
}

TEST_CASE("an alpha cutoff above 1 hides everything", "[renders]") {
    const Ref<Object> scene = strictSceneOf(squareWith(R"({"alphaMode": "MASK", "alphaCutoff": 1.1})"));
    CHECK(isAbout(colorSeen(scene), {255, 0, 255}));
    CHECK(strictGltfOf(scene)["materials"][0]["alphaCutoff"] == 1.1);
    CHECK(colorSeen(strictSceneOf(squareWith(R"({"alphaMode": "MASK", "alphaCutoff": 1})"))).y > 200);
}

TEST_CASE("a second texture that multiplies is a light map with its own coordinates") {
    const auto mesh = texturedTriangle();
    const std::vector<Vec2f> texCoords{{0.25F, 0.5F}, {0.75F, 0.5F}, {0.5F, 1}};
    mesh->texCoordArrays.push_back(make<Vec2Array>(texCoords));
    const bool isGrey = GENERATE(true, false);
    setTexture(*mesh->stateSet,
               imageOfRow("light.png", {200, 200, 200, 90, 90, static_cast<std::uint8_t>(isGrey ? 90 : 9)}), 1);
    if (GENERATE(false, true)) mesh->normalArray = nullptr;
    const TemporaryFolder folder;
    write(mesh, folder / "a.osgb");
    CHECK(contains(warningsOf(folder, "osgserial convert a.osgb a.gltf"), "light maps' colours") == !isGrey);
    const json material = json::parse(folder.read("a.gltf"))["materials"][0];
    CHECK(material["occlusionTexture"]["texCoord"] == 1);
    CHECK_FALSE(material.contains("extensions"));
    CHECK(texCoordsAt(readObject(folder / "a.gltf"), 1) == texCoords);
    CHECK(warningsOf(folder, "osgserial diff --render a.osgb a.gltf").empty());
    CHECK(contains(warningsOf(folder, "osgserial convert a.osgb a.obj"), "light maps (1)"));
}

TEST_CASE("the pixels tell a light map from the colours and from a normal map") {
    const auto materialOf = [](const Bytes& first, const Bytes& second) {
        const auto mesh = texturedTriangle(imageOfRow("first.png", first));
        mesh->texCoordArrays.push_back(mesh->texCoordArrays[0]);
        setTexture(*mesh->stateSet, imageOfRow("second.png", second), 1);
        return standardMaterialOf(json::parse(save(documentOf(mesh), "gltf")));
    };
    const json swapped = materialOf({90, 90, 90}, {200, 10, 10});
    CHECK(swapped.at("/occlusionTexture/index") == "first");
    CHECK(swapped.at("/pbrMetallicRoughness/baseColorTexture/index") == "second");
    const json bumpy = materialOf({200, 10, 10}, {128, 128, 255});
    CHECK(bumpy.at("/normalTexture/index") == "second");
    CHECK_FALSE(bumpy.contains("/occlusionTexture/index"));
}

TEST_CASE("a shader's normal map is no light map") {
    const auto mesh = texturedTriangle();
    setTexture(*mesh->stateSet, imageOfRow("bumps.png", {128, 128, 255}), 1);
    const auto program = make<Program>();
    program->shaders = {make<Shader>()};
    const auto sampler = make<Uniform>();
    sampler->name = "u_NormalMap";
    sampler->type = UniformType::Sampler2D;
    sampler->elements = make<IntArray>(std::vector{1});
    mesh->stateSet->attributes = {{program}};
    mesh->stateSet->uniforms = {{sampler}};
    const json material = standardMaterialOf(json::parse(save(documentOf(mesh), "gltf")));
    CHECK(material["/normalTexture/index"] == "bumps");
    CHECK_FALSE(material.contains("/occlusionTexture/index"));
}

TEST_CASE("what a scene's material hides or does not use is listed") {
    const auto mesh = texturedTriangle();
    mesh->colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}});
    mesh->stateSet->attributes = {{make<Material>()}};
    mesh->stateSet->textureModes.clear();
    const std::string message = errorOf([&] { strictGltfOf(mesh); }).what();
    CHECK(contains(message, "vertex colours that their material hides (1)"));
    CHECK(contains(message, "textures that are switched off or only for shaders (1"));
}

TEST_CASE("named vertex attributes keep their types and leave the usual locations alone") {
    const auto mesh = texturedTriangle();
    const auto kind = make<Vec2ubArray>(std::vector<Vec2ub>{{7, 9}}, Array::Binding::Overall);
    kind->name = "_KIND";
    kind->normalize = true;
    const auto heat = make<FloatArray>(std::vector{1.5F, 2.5F, 3.5F});
    heat->name = "_HEAT";
    mesh->vertexAttribArrays = {nullptr, kind, heat, make<ShortArray>(std::vector<std::int16_t>{-1, 0, 1})};
    const Ref<Object> copy = strictSceneOf(strictGltfOf(mesh));
    const std::vector<Ref<Array>>& arrays = nodesIn<Geometry>(copy).at(0)->vertexAttribArrays;
    REQUIRE(arrays.size() == 10);
    CHECK(arrays[8] == nullptr);
    const auto called = [&](const std::string& name) {
        const auto found =
            std::ranges::find_if(arrays, [&](const Ref<Array>& each) { return each && contains(each->name, name); });
        REQUIRE(found != arrays.end());
        return *found;
    };
    CHECK(as<Vec2ubArray>(called("KIND"))->elements == std::vector<Vec2ub>(3, {7, 9}));
    CHECK(called("KIND")->normalize);
    CHECK(as<FloatArray>(called("HEAT"))->elements == heat->elements);
    CHECK(as<ShortArray>(called("3"))->elements.at(0) == -1);
}

TEST_CASE("a damaged vertex matters only to the meshes that use it") {
    const auto shared = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {HUGE_VALF, 0, 0}});
    const auto mesh = triangleMesh();
    mesh->vertexArray = shared;
    CHECK(cornersIn(strictSceneOf(strictGltfOf(mesh))).size() == 3);
    mesh->primitiveSets.push_back(make<DrawElementsUByte>(PrimitiveSet::Mode::Triangles, Bytes{0, 1, 3}));
    CHECK(contains(errorOf([&] { strictGltfOf(mesh); }).what(), "missing or infinite vertices"));
    CHECK(cornersIn(roundTrip(Ref<Object>(mesh), "glb")).size() == 3);
}

TEST_CASE("an MTL's opacity map becomes the texture's alpha") {
    const auto [map, alpha] = GENERATE(table<std::string, int>({{"grey.png", 210},
                                                                {"mask.png", 180},
                                                                {"-imfchan b mask.png", 6},
                                                                {"-imfchan l mask.png", 5},
                                                                {"-imfchan g color.png", 50}}));
    const MtlFolder folder("map_Kd color.png\nmap_d " + map + "\n");
    CHECK(rasterOfFile(firstTextureIn(folder.scene())->image->data).at(1, 0) ==
          Vec4ub{40, 50, 60, static_cast<std::uint8_t>(alpha)});
    CHECK(strictGltfOf(folder.scene())["materials"][0]["alphaMode"] == "BLEND");
    CHECK(contains(folder.rewritten(), "\nmap_d -imfchan m "));
}

TEST_CASE("an MTL's opacity map needs no colour map, and the colour map's own alpha keeps its file") {
    CHECK(rasterOfFile(firstTextureIn(MtlFolder("map_d grey.png\n").scene())->image->data).at(0, 0) ==
          Vec4ub{255, 255, 255, 70});
    const MtlFolder folder("map_Kd -s 2 2 mask.png\nmap_d mask.png\n");
    CHECK(asText(firstTextureIn(folder.scene())->image->data) == folder.read("mask.png"));
}

TEST_CASE("an MTL's bump map is a normal map if it holds normals") {
    const MtlFolder normals(GENERATE("map_Bump -bm 0.5 normal map.png\n", "bump normal map.png -bm 0.5\n",
                                     "norm -bm 0.5 normal map.png\n"));
    CHECK(strictGltfOf(normals.scene())["materials"][0]["normalTexture"]["scale"] == 0.5);
    CHECK(contains(normals.rewritten(), "\nnorm -bm 0.5 b_normal_map.png\nmap_Bump -bm 0.5 b_normal_map.png\n"));

    const MtlFolder heights(GENERATE("bump -bm 2 grey.png\n", "bump -bm 2 color.png\n"));
    CHECK(contains(errorOf([&] { strictGltfOf(heights.scene()); }).what(), "height maps (1)"));
    CHECK(contains(heights.rewritten(), "\nmap_Bump -bm 2 b_"));
}

TEST_CASE("an MTL's roughness and metallic maps become channels of one") {
    const bool isFromBlender = GENERATE(false, true);
    const MtlFolder folder(isFromBlender ? "map_Ns grey.png\nmap_refl -imfchan r color.png\n"
                                         : "map_Pr grey.png\nmap_Pm -imfchan r color.png\n",
                           isFromBlender ? "# Blender 3.4.1 MTL File: 'None'\n" : "");
    const json surface = strictGltfOf(folder.scene())["materials"][0]["pbrMetallicRoughness"];
    CHECK(surface["metallicFactor"] == 1);
    CHECK(surface.contains("metallicRoughnessTexture"));
    CHECK(contains(folder.rewritten(),
                   "\nmap_Pr -imfchan g b_grey_color_packed.png\nmap_Pm -imfchan b b_grey_color_packed.png\n"));
    CHECK(rasterOfFile(asBytes(folder.read("b_grey_color_packed.png"))).at(1, 0) == Vec4ub{255, 210, 40, 255});
    CHECK(contains(MtlFolder("map_Pr color.png\nmap_Pm color.png\n").rewritten(), "\nmap_Pm -imfchan b b_color.png\n"));
}

TEST_CASE("an MTL's other maps and factors come back") {
    const std::string text = MtlFolder(
                                 "map_Kd color.png\nmap_Ka color.png\nmap_Ks grey.png\nmap_Ke mask.png\ndisp grey.png\n"
                                 "Ni 1.33\nTf 1 0.5 1\nillum 7\n")
                                 .rewritten();
    for (const char* line : {"\nmap_Ks b_grey.png\n", "\nKe 1 1 1\n", "\nmap_Ke b_mask.png\n", "\ndisp b_grey.png\n",
                             "\nNi 1.33\n", "\nTf 1 0.5 1\n", "\nillum 7\n"})
        CHECK(contains(text, line));
}

TEST_CASE("each map of an MTL has its own scale and offset") {
    const Ref<Object> scene =
        MtlFolder("map_Kd -s 2 3 1 -o 0.5 0.25 0 color.png\nnorm -s 4 4 normal map.png\n").scene();
    CHECK(texCoordsAt(scene, 0).at(2) == Vec2f{0.5F, 3.25F});
    CHECK(texCoordsAt(scene, 1).at(2) == Vec2f{0, 4});
    CHECK(strictGltfOf(scene)["materials"][0]["normalTexture"]["texCoord"] == 1);
}

TEST_CASE("what an MTL has beyond that is listed") {
    const auto [statements, kind] = GENERATE(table<const char*, const char*>({
        {"map_Kd -mm 0.2 0.8 color.png\n", "options of maps (1: \"-mm\")"},
        {"map_Kd color.png\nmap_d -s 2 2 grey.png\n", "opacity maps with coordinates of their own"},
        {"d -halo 0.5\n", "halos"},
        {"Kd spectral oak.rfl\n", "colours that are not RGB"},
        {"Km 0.3\n", "statements of materials (1: \"km\")"},
    }));
    const MtlFolder folder(statements);
    CHECK(contains(errorOf([&] { folder.scene(); }).what(), kind));
}

TEST_CASE("the emission of an MTL with older hints is still multiplied by its texture", "[renders]") {
    const std::string statements = "Kd 1 1 1\nKe 1 0 0\nmap_Kd color.png\n";
    CHECK(colorSeen(MtlFolder(statements).scene()).x == 255);
    CHECK(colorSeen(MtlFolder("# osgserial blended 0 lighting 0 0 1\n" + statements).scene()).x <= 40);
}

}  // namespace osgserial::test
