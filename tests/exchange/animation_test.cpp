#include <osgserial/math/quaternions.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/shown.h>

#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

using PlayMode = animation::Animation::PlayMode;

void checkSameMotion(const Ref<Object>& scene, const Ref<Object>& copy, double tolerance = 2e-3) {
    CHECK_FALSE(areNear(cornersAt(scene, 0.013), cornersAt(scene, 1.213), tolerance));
    for (int step = 0; step < 24; ++step) {
        const double time = 0.013 + 0.3 * step;
        CAPTURE(time);
        REQUIRE(areNear(cornersAt(scene, time), cornersAt(copy, time), tolerance));
    }
}

template <class Element>
Ref<Element> elementNamed(const std::string& name) {
    auto element = make<Element>();
    element->name = name;
    return element;
}

/// With the elements "move", "turn" and "size".
template <class Transform = MatrixTransform>
Ref<Transform> drivenNode(const std::string& name, const std::vector<Ref<Node>>& children) {
    using namespace animation;
    const Ref<UpdateMatrixTransform> updater =
        std::is_same_v<Transform, Bone> ? make<UpdateBone>() : make<UpdateMatrixTransform>();
    updater->stackedTransforms = {elementNamed<StackedTranslateElement>("move"),
                                  elementNamed<StackedQuaternionElement>("turn"),
                                  elementNamed<StackedScaleElement>("size")};
    const auto node = make<Transform>();
    node->name = updater->name = name;
    node->updateCallback = updater;
    node->children = children;
    return node;
}

Ref<Node> playing(std::vector<animation::Channel> channels, const Ref<Node>& child, PlayMode mode = PlayMode::Loop,
                  double seconds = 0) {
    const auto clip = make<animation::Animation>();
    clip->name = "act";
    clip->channels = std::move(channels);
    clip->playMode = mode;
    clip->duration = seconds;
    const auto manager = make<animation::BasicAnimationManager>();
    manager->animations = {clip};
    const auto group = groupOf({child});
    group->updateCallback = manager;
    return group;
}

animation::Channel slideOf(const std::string& target, double start, const Vec3f& to) {
    return {"move", target, animation::LinearCurve<Vec3f>{{{start, {}}, {start + 2, to}}}};
}

Ref<Node> riggedTriangle(const std::string& bone) {
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = triangleMesh();
    rig->influences = {{bone, {{0, 1}, {1, 1}, {2, 1}}}};
    const auto geode = make<Geode>();
    geode->drawables = {rig};
    return geode;
}

/// Two meshes in different places on two of its three bones.
Ref<Node> walker(const Vec3f& stride) {
    using namespace animation;
    const auto hip = drivenNode<Bone>("hip", {drivenNode<Bone>("knee", {drivenNode<Bone>("toe", {})})});
    const auto skeleton =
        groupOf<Skeleton>({hip, riggedTriangle("hip"),
                           placed(scalingMatrix({2, 2, 2}) * Matrix::translation({0, 3, 0}), riggedTriangle("knee"))});
    return playing(
        {slideOf("hip", 0, stride), {"turn", "knee", LinearCurve<Quat>{{{0, {}}, {2, rotationAbout({0, 0, 1}, 2)}}}}},
        skeleton);
}

}  // namespace

TEST_CASE("a path moves in glTF as it does in the scene") {
    using Mode = AnimationPath::LoopMode;
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->loopMode = GENERATE(Mode::Loop, Mode::Swing, Mode::NoLooping);
    const double start = GENERATE(0.0, 0.7, -0.5);
    const Quat turn = rotationAbout({0, 1, 0}, 2);
    callback->animationPath->controlPoints = {{start, {1, 0, 0}, {}},
                                              {start + 1, {0, 2, 0}, {-turn.x, -turn.y, -turn.z, -turn.w}, {2, 2, 2}},
                                              {start + 2.5, {4, 0, 1}, {}}};
    SECTION("as it is") {}
    SECTION("late and fast, about a pivot") {
        callback->timeOffset = 0.4;
        callback->timeMultiplier = 1.7;
        callback->pivotPoint = {1, 1, 0};
    }
    SECTION("backwards") {
        callback->timeOffset = 2;
        callback->timeMultiplier = -1;
    }
    SECTION("inverted") { callback->useInverseMatrix = true; }
    const auto scene =
        groupOf({placed({}, triangleMesh()), placed({}, placed(Matrix::translation({5, 0, 0}), triangleMesh()))});
    for (const Ref<Node>& child : scene->children) child->updateCallback = callback;
    Warnings warnings;
    const Ref<Object> copy = roundTrip(Ref<Object>(scene), "glb", {.onWarning = warnings.collector()});
    checkSameMotion(scene, copy);
    CHECK(warnings.lines.empty() == (callback->animationPath->loopMode != Mode::NoLooping));
    CHECK_FALSE(as<Node>(copy)->updateCallback);
}

TEST_CASE("every kind of channel plays in glTF as it does in the scene") {
    using namespace animation;
    const auto node = drivenNode("arm", {triangleMesh()});
    auto& stack = as<UpdateMatrixTransform>(node->updateCallback)->stackedTransforms;
    const Channel steps{"size", "arm", StepCurve<Vec3f>{{{0, {1, 1, 1}}, {0.5, {1, -2, 1}}, {1.5, {3, 1, 1}}}}};
    std::vector<Channel> channels{slideOf("arm", 0, {3, 0, 0})};
    SECTION("steps and a shorter track") { channels.push_back(steps); }
    SECTION("a late start") { channels = {slideOf("arm", 0.5, {3, 0, 0})}; }
    SECTION("Bezier") {
        channels[0].curve = BezierCurve<Vec3f>{{{0, {{}, {0, 4, 0}, {2, -3, 0}}}, {2, {{3, 0, 0}, {}, {}}}}};
    }
    SECTION("several turns about an axis, with steps") {
        const auto roll = elementNamed<StackedRotateAxisElement>("roll");
        roll->axis = {0, 0, 1};
        stack[1] = roll;
        channels.push_back({"roll", "arm", LinearCurve<float>{{{0, 0}, {2, 25.1327F}}}});
        channels.push_back(steps);
    }
    SECTION("a matrix") {
        stack = {elementNamed<StackedMatrixElement>("all")};
        channels = {{"all", "arm", LinearCurve<Matrix>{{{0, {}}, {2, rotationMatrix(rotationAbout({0, 0, 1}, 2))}}}}};
    }
    SECTION("far from zero") {
        const auto place = elementNamed<StackedMatrixElement>("place");
        place->matrix = Matrix::translation({5400000.24, 0, 0});
        stack.insert(stack.begin(), place);
    }
    const Ref<Node> scene =
        playing(channels, node, GENERATE(PlayMode::Loop, PlayMode::PingPong, PlayMode::Stay), GENERATE(0.0, 3.1));
    checkSameMotion(scene, roundTrip(Ref<Object>(scene), "glb"));
}

TEST_CASE("steps stay steps, and quaternions take the short way") {
    using namespace animation;
    const Ref<Node> scene = playing({{"move", "arm", StepCurve<Vec3f>{{{0, {}}, {1, {1, 0, 0}}}}},
                                     {"turn", "arm", LinearCurve<Quat>{{{0, {}}, {1, {0, 0, -0.6, -0.8}}}}}},
                                    drivenNode("arm", {triangleMesh()}));
    const Ref<Node> copy = roundTrip(scene, "glb");
    const std::vector<Channel>& channels = as<AnimationManagerBase>(copy->updateCallback)->animations.at(0)->channels;
    CHECK(std::get<StepCurve<Vec3f>>(channels.at(0).curve).keys.size() == 2);
    CHECK(std::get<LinearCurve<Quat>>(channels.at(1).curve).keys.at(1).value == Quat{0, 0, 0.6F, 0.8F});
}

TEST_CASE("what glTF cannot play is listed") {
    const auto node = drivenNode("arm", {triangleMesh()});
    std::ranges::reverse(as<animation::UpdateMatrixTransform>(node->updateCallback)->stackedTransforms);
    const Ref<Node> scene = playing({slideOf("leg", 1, {}),
                                     {"size", "arm", animation::LinearCurve<Vec3f>{{{1, {3, 1, 1}}, {2, {3, 1, 1}}}}},
                                     {"turn", "arm", animation::LinearCurve<Quat>{{{1, {0, 0, 0.6, 0.8}}}}},
                                     {}},
                                    node);
    Warnings warnings;
    save(documentOf(scene), "glb", {.onWarning = warnings.collector()});
    for (const char* loss : {"move no node and no mesh (1: \"leg\")", "unknown types", "never plays", "shear"})
        CHECK(warnings.mention(loss));
}

TEST_CASE("copies of keys count towards the limit on instances") {
    const auto node = drivenNode("arm", {triangleMesh()});
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    animation::LinearCurve<Vec3f> curve;
    for (int key = 0; key < 1000; ++key) {
        curve.keys.push_back({key / 30.0, {}});
        callback->animationPath->controlPoints.push_back({key / 30.0, {}, {}});
    }
    if (GENERATE(false, true)) node->updateCallback = callback;
    const auto exportOf = [&](const Ref<Node>& child) {
        return save(documentOf(playing({{"move", "arm", curve}}, child)), "glb", {.limits = {.maxInstances = 50}});
    };
    CHECK_NOTHROW(exportOf(node));
    CHECK(contains(errorOf([&] { exportOf(groupOf({node, node})); }).what(), "the limit \"instances\""));
}

TEST_CASE("a glTF clip that starts late waits, and then moves") {
    const Ref<Node> scene = playing({slideOf("arm", 0, {})}, drivenNode("arm", {triangleMesh()}));
    nlohmann::json file = nlohmann::json::parse(save(documentOf(scene), "gltf"));
    // The floats 2, 3; 0, 0, 0, 3, 0, 0.
    file["buffers"].push_back(
        {{"byteLength", 32},
         {"uri", "data:application/octet-stream;base64,AAAAQAAAQEAAAAAAAAAAAAAAAAAAAEBAAAAAAAAAAAA="}});
    for (const auto& [role, type, offset] : {std::tuple("input", "SCALAR", 0), {"output", "VEC3", 8}}) {
        file["animations"][0]["samplers"][0][role] = file["accessors"].size();
        file["accessors"].push_back({{"bufferView", file["bufferViews"].size()},
                                     {"byteOffset", offset},
                                     {"componentType", 5126},
                                     {"count", 2},
                                     {"type", type}});
    }
    file["bufferViews"].push_back({{"buffer", 1}, {"byteLength", 32}});
    const Ref<Object> late = parse(file.dump()).root;
    for (const auto& [time, x] : {std::pair(1.0, 0.0), {2.5, 1.5}, {4.0, 0.0}, {5.75, 2.25}})
        CHECK(std::abs(cornersAt(late, time).at(0).x - x) < 1e-6);
}

TEST_CASE("a skeleton is one skin, and a manager moves only what is below it") {
    const auto scene = groupOf({walker({2, 0, 0}), placed(Matrix::translation({0, 0, 9}), walker({0, 1, 0}))});
    Ref<Object> copy = scene;
    for (int trip = 0; trip < 2; ++trip) {
        const std::string text = save(documentOf(copy), "gltf", {.strict = true});
        const nlohmann::json file = nlohmann::json::parse(text);
        CHECK(file["animations"].size() == 1);
        REQUIRE(file["skins"].size() == 2);
        CHECK(file["skins"][0]["joints"].size() == 3);
        copy = parse(text, {.strict = true}).root;
        CHECK(nodesIn<animation::Skeleton>(copy).size() == 2);
        CHECK(nodesIn<animation::Bone>(copy).size() == 6);
        checkSameMotion(scene, copy);
    }
}

TEST_CASE("skins that differ by a bind shape come back as one") {
    // The same joints, with the inverse binds of a second walker whose first mesh is moved.
    const Ref<Node> other = walker({2, 0, 0});
    Ref<Node>& mesh = nodesIn<animation::Skeleton>(other).at(0)->children.at(1);
    mesh = placed(Matrix::translation({0, 0, 4}), mesh);
    nlohmann::json file = nlohmann::json::parse(save(documentOf(groupOf({walker({2, 0, 0}), other})), "gltf"));
    file["skins"][1]["joints"] = file["skins"][0]["joints"];

    const Ref<Object> scene = parse(file.dump()).root;
    CHECK(nodesIn<animation::Bone>(scene).size() == 3);
    checkSameMotion(groupOf({walker({2, 0, 0}), other}), scene);
    CHECK(nlohmann::json::parse(save(documentOf(scene), "gltf"))["skins"].size() == 1);
}

TEST_CASE("no morph target has an empty name in glTF") {
    const Ref<Object> scene = parse(modelFile("arm.gltf")).root;
    auto& targets = as<animation::MorphGeometry>(nodesIn<animation::RigGeometry>(scene).at(0)->sourceGeometry)->targets;
    const auto exportedMesh = [&] { return nlohmann::json::parse(save(documentOf(scene), "gltf"))["meshes"][0]; };
    targets.push_back({triangleMesh(), 0});
    CHECK(exportedMesh()["extras"]["targetNames"] == nlohmann::json::array({"bulge", "target 1"}));
    targets[0].geometry->name.clear();
    CHECK_FALSE(exportedMesh().contains("extras"));
}

TEST_CASE("morph weights keep their motion, and their rest in clips that do not drive them") {
    nlohmann::json file = nlohmann::json::parse(modelFile("arm.gltf"));
    const Ref<Object> scene = parse(file.dump()).root;
    checkSameMotion(scene, roundTrip(scene, "glb"));
    Warnings warnings;
    save(documentOf(scene), "osgb", {.onWarning = warnings.collector()});
    CHECK(warnings.lines.empty());

    file["animations"].push_back(file["animations"][0]);
    file["animations"][0]["channels"].erase(1);
    CHECK(std::abs(cornersAt(parse(file.dump()).root, 0.1).back().y + 2) < 1e-6);
}

}  // namespace osgserial::test
