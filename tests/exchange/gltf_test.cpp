#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

nlohmann::json gltfOf(const Ref<Object>& root, WriteOptions options = {}) {
    return nlohmann::json::parse(save(documentOf(root), "gltf", std::move(options)));
}

const DefaultUserDataContainer& valuesOfNode(const Ref<Object>& root, const std::string& name) {
    const std::vector<Node*> nodes = nodesIn<Node>(root);
    const auto found = std::ranges::find(nodes, name, &Node::name);
    REQUIRE(found != nodes.end());
    return dynamic_cast<const DefaultUserDataContainer&>(*(*found)->userDataContainer);
}

/// The elbow has moved the top of the sleeve 3 along x, and half of the morph target one corner 2 to the front.
const Points posedArm{{0, 0, 0}, {1, 0, 0}, {3, 0, 2}, {3, 0, 2}, {1, 0, 0}, {4, -2, 2}};

}  // namespace

TEST_CASE("glTF has Y up unless the axes are to be kept") {
    const auto scene = placed(Matrix::translation({1, 2, 3}), triangleMesh());
    CHECK(gltfOf(scene)["nodes"][0]["translation"] == nlohmann::json{1, 3, -2});
    CHECK(gltfOf(scene, {.keepsAxes = true})["nodes"][0]["translation"] == nlohmann::json{1, 2, 3});
    CHECK(as<MatrixTransform>(roundTrip(Ref<Object>(scene), "glb"))->matrix == scene->matrix);
}

TEST_CASE("large coordinates go in a node of the glTF") {
    const auto mesh = triangleMesh();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{500000, 0, 0}, {500002, 0, 0}, {500000, 2, 0}});
    const nlohmann::json file = gltfOf(mesh);
    CHECK(file["nodes"][1]["translation"] == nlohmann::json{500001, 0, 0});
    CHECK(file["accessors"][0]["max"] == nlohmann::json{1, 2, 0});
}

TEST_CASE("instances share one mesh in glTF and one geometry afterwards") {
    const auto mesh = triangleMesh();
    const auto scene =
        groupOf({placed(Matrix::translation({1, 0, 0}), mesh), placed(Matrix::translation({2, 0, 0}), mesh)});
    scene->children[1]->name = "caf\xE9 \"2\"";
    const nlohmann::json file = gltfOf(scene);
    CHECK(file["meshes"].size() == 1);
    CHECK(file["nodes"][0]["children"] == nlohmann::json{1, 2});
    CHECK(file["nodes"][2]["mesh"] == 0);
    CHECK(file["nodes"][2]["name"] == R"(caf\xe9 "2")");
    CHECK(nodesIn<Geometry>(roundTrip(Ref<Object>(scene), "glb")).size() == 1);
}

TEST_CASE("a textured mesh without normals is unlit in glTF") {
    const auto mesh = texturedTriangle();
    CHECK_FALSE(gltfOf(mesh).contains("extensionsUsed"));
    mesh->normalArray = nullptr;
    CHECK(gltfOf(mesh)["materials"][0]["extensions"].contains("KHR_materials_unlit"));
}

TEST_CASE("colours are linear in glTF and only translucent ones are blended") {
    const auto mesh = triangleMesh();
    mesh->stateSet = make<StateSet>();
    mesh->stateSet->modes = {{GlEnum::Blend}};
    const auto colors = make<Vec4Array>(std::vector<Vec4f>{{0.5F, 0, 1, 1}}, Array::Binding::Overall);
    mesh->colorArray = colors;
    const nlohmann::json material = gltfOf(mesh)["materials"][0];
    CHECK(std::abs(material["pbrMetallicRoughness"]["baseColorFactor"][0].get<double>() - 0.21404) < 1e-5);
    CHECK_FALSE(material.contains("alphaMode"));
    colors->elements[0].w = 0.5F;
    CHECK(gltfOf(mesh)["materials"][0]["alphaMode"] == "BLEND");
}

TEST_CASE("user values are extras and come back") {
    const auto values = make<DefaultUserDataContainer>();
    values->descriptions = {"north pier"};
    values->userObjects = {make<IntValueObject>("berths", 4), make<Vec3dValueObject>("datum", Vec3d{1.5, 2, 3})};
    const auto scene = groupOf({triangleMesh()});
    scene->name = "pier";
    scene->userDataContainer = values;
    CHECK(gltfOf(scene)["nodes"][0]["extras"] ==
          nlohmann::json::parse(R"({"berths": 4, "datum": [1.5, 2, 3], "descriptions": ["north pier"]})"));

    const Ref<Object> copy = roundTrip(Ref<Object>(scene), "glb");
    CHECK(valuesOfNode(copy, "pier").descriptions == values->descriptions);
    CHECK(as<IntValueObject>(valuesOfNode(copy, "pier").userObjects.at(0))->value == 4);
    CHECK(as<Vec3dValueObject>(valuesOfNode(copy, "pier").userObjects.at(1))->value == Vec3d{1.5, 2, 3});
}

TEST_CASE("an animation path is a glTF animation and comes back as a path") {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {1, 0, 0}, {}}, {4, {0, 5, 0}, {0, 0, 1, 0}}};
    callback->timeMultiplier = 2;
    const auto scene = placed({}, triangleMesh());
    scene->updateCallback = callback;
    CHECK(gltfOf(scene)["animations"][0]["channels"].size() == 3);

    const Ref<Object> copy = roundTrip(Ref<Object>(scene), "glb");
    const auto returned = as<AnimationPathCallback>(nodesIn<MatrixTransform>(copy).at(0)->updateCallback);
    REQUIRE(returned);
    CHECK(returned->animationPath->controlPoints ==
          std::vector<AnimationPath::ControlPoint>{{0, {1, 0, 0}, {}}, {2, {0, 5, 0}, {0, 0, 1, 0}}});
}

TEST_CASE("skins and morphs and clips become osgAnimation and survive another trip") {
    Ref<Object> scene = parse(modelFile("arm.gltf")).root;
    if (GENERATE(false, true)) scene = roundTrip(scene, "glb", {.strict = true});
    CHECK(areNear(cornersIn(scene), posedArm));

    const animation::RigGeometry& rig = *nodesIn<animation::RigGeometry>(scene).at(0);
    REQUIRE(rig.influences.size() == 2);
    CHECK(rig.influences[1].boneName == "elbow");
    CHECK(rig.influences[1].weights.size() == 3);
    CHECK(as<animation::MorphGeometry>(rig.sourceGeometry)->targets.at(0).geometry->name == "bulge");

    const animation::Animation& clip =
        *as<animation::AnimationManagerBase>(as<Node>(scene)->updateCallback)->animations.at(0);
    CHECK(clip.name == "reach");
    CHECK(clip.channels.front().targetName == "elbow");
    const auto& keys = std::get<animation::LinearCurve<Vec3f>>(clip.channels.front().curve).keys;
    for (const auto& [time, value] : keys) CHECK(std::abs(value.x - (3 + time * time * (3 - time) / 2)) < 1e-6);
    CHECK(keys.size() > 8);
    CHECK(std::get<animation::LinearCurve<float>>(clip.channels.back().curve).keys.back() ==
          animation::Keyframe<float>{2, 1});
    const auto morpher = as<animation::UpdateMorph>(nodesIn<Geode>(scene).at(0)->updateCallback);
    CHECK(morpher->targetNames == std::vector{clip.channels.back().targetName});
}

TEST_CASE("a skinned mesh goes to OBJ in its pose") {
    CHECK(areNear(cornersIn(roundTrip(parse(modelFile("arm.gltf")).root, "obj")), posedArm));
}

TEST_CASE("nested extras and large integers become user values") {
    const Ref<Object> scene = parse(modelFile("arm.gltf")).root;
    const std::vector<Ref<Object>>& values = valuesOfNode(scene, "elbow").userObjects;
    REQUIRE(values.size() == 2);
    CHECK(values[0]->name == "maker.name");
    CHECK(as<DoubleValueObject>(values[1])->value == 1700000000000.0);
}

TEST_CASE("a damaged glTF is an error that says where") {
    const auto errorWith = [](std::string_view part, std::string_view replacement) -> std::string {
        return errorOf([&] { parse(replaced(modelFile("arm.gltf"), part, replacement)); }).what();
    };
    CHECK(contains(errorWith("\"scene\": 0,", "\"scene\": ?,"), "3: syntax error"));
    CHECK(contains(errorWith("\"VEC3\", \"count\": 4", "\"VEC3\", \"count\": 5"),
                   "accessors[0]: its 5 elements run past"));
    CHECK(contains(errorWith("\"byteOffset\": 0", "\"byteOffset\": 9999"), "bufferViews[0]: it runs past"));
    CHECK(contains(errorWith("\"mesh\": 0", "\"mesh\": 7"), "meshes[7]: this is referred to"));
    CHECK(contains(errorWith("\"children\": [1]", "\"children\": [0]"), "nodes[0]: it has two parents"));
    CHECK(contains(errorWith("\"joints\": [0, 1]", "\"joints\": [0]"), "skins[0]: its mesh needs 2 joints"));
    CHECK(
        contains(errorWith("\"scene\": 0,", R"("extensionsRequired": ["KHR_texture_basisu"],)"), "KHR_texture_basisu"));
}

TEST_CASE("a glb that is cut anywhere is an error at that byte") {
    const std::string file = save(documentOf(texturedTriangle()), "glb");
    for (std::size_t size = 4; size < file.size(); ++size) {
        const Error error = errorOf([&] { parse(file.substr(0, size)); });
        REQUIRE(error.code() == ErrorCode::Truncated);
        REQUIRE(error.diagnostic().position.value == size);
    }
}

TEST_CASE("glTF obeys the limits") {
    const std::string arm = modelFile("arm.gltf");
    const auto limitPassedBy = [](const std::string& file, const Limits& limits) {
        const Error error = errorOf([&] { parse(file, {.limits = limits}); });
        CHECK(error.code() == ErrorCode::LimitExceeded);
        return std::string(error.what());
    };
    const std::string deep = replaced(arm, "\"Ada\"", std::string(100'000, '['));
    CHECK(contains(limitPassedBy(deep, {.maxDepth = 50}), "50 deep, which is the limit \"depth\""));
    CHECK(contains(limitPassedBy(deep, {}), "1000 deep, which is the most that can be parsed"));
    CHECK(contains(limitPassedBy(replaced(arm, R"({"componentType": 5126, "type": "VEC3", "count": 4)",
                                          R"({"componentType": 5126, "type": "VEC3", "count": 4000000000)"),
                                 {}),
                   "\"inflated\""));
    Ref<Node> chain = triangleMesh();
    for (int i = 0; i < 30; ++i) chain = groupOf({chain});
    CHECK(contains(limitPassedBy(save(documentOf(chain), "glb"), {.maxDepth = 20}), "nodes lie more than 20 deep"));
}

TEST_CASE("an image in a data URI is read whatever type that names") {
    nlohmann::json file = gltfOf(texturedTriangle());
    file["images"][0] = {{"uri", "data:image/jpg;base64,AQID"}};
    CHECK(firstTextureIn(parse(file.dump()).root)->image->data == Bytes{1, 2, 3});
    file["images"][0] = {{"uri", "data:image/jpg,123"}};
    CHECK(contains(errorOf([&] { parse(file.dump()); }).what(), "images[0]: its data URI holds no base64"));
}

}  // namespace osgserial::test
