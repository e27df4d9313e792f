#include <osgserial/math/quaternions.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include "exchange/exchange_support.h"

namespace osgserial::test {

#define EACH_OF_FBX_AND_DAE GENERATE(std::string("fbx"), std::string("dae"))

TEST_CASE("FBX and COLLADA keep instances that shear or lie far away and their texture") {
    const std::string format = EACH_OF_FBX_AND_DAE;
    const Ref<Geometry> mesh = texturedTriangle();
    Matrix sheared = Matrix::translation({4412345.678, 0, 3});
    sheared.rows[1].x = 0.5;
    const auto root = make<Group>();
    root->children = {placed(sheared, mesh), placed(scalingMatrix({-1, 2, 3}), mesh)};
    const TemporaryFolder folder;
    write(documentOf(root), folder / ("a." + format));

    Warnings warnings;
    const Ref<Object> copy =
        readDocument(standardRegistry(), folder / ("a." + format), {.onWarning = warnings.collector()}).root;
    CHECK_FALSE(warnings.mention(""));
    CHECK(areNear(cornersIn(copy), cornersIn(root)));
    CHECK(firstTextureIn(copy)->image->data == samplePng());
    CHECK(folder.files().size() == (format == "fbx" ? 1 : 2));
}

TEST_CASE("FBX and COLLADA keep skins and morphs and their clips") {
    const Ref<Object> scene = parse(modelFile("arm.gltf")).root;
    const Ref<Object> copy = roundTrip(scene, EACH_OF_FBX_AND_DAE);
    CHECK_FALSE(areNear(cornersAt(scene, 0.3), cornersAt(scene, 1.7), 0.1));
    CHECK(areNear(cornersIn(copy), cornersIn(scene), 1e-5));
    for (const double time : {0.3, 1.0, 1.7}) CHECK(areNear(cornersAt(copy, time), cornersAt(scene, time), 1e-4));
}

TEST_CASE("a rotation through gimbal lock keeps its way in FBX and COLLADA") {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    for (const double time : {0.0, 1.0, 2.0, 3.0})
        callback->animationPath->controlPoints.push_back(
            {time, {time, 0, 0}, rotationAbout({0, 1, 0}, 2 * time), {1, 1, 1}});
    const Ref<Node> scene = placed(Matrix(), triangleMesh());
    scene->updateCallback = callback;
    const Ref<Node> copy = roundTrip(scene, EACH_OF_FBX_AND_DAE);
    for (int step = 1; step < 15; ++step)
        CHECK(areNear(cornersAt(copy, 0.2 * step), cornersAt(scene, 0.2 * step), 1e-3));
}

TEST_CASE("names and user values stay text in FBX and COLLADA") {
    const std::string format = EACH_OF_FBX_AND_DAE;
    const std::string text = "a \"b\" </node> & {c}::\u00E9 ";
    const auto values = make<DefaultUserDataContainer>();
    values->userObjects = {make<StringValueObject>(text, text), make<IntValueObject>("serial", 17),
                           make<DoubleValueObject>("mass", 0.1)};
    const Ref<Node> scene = placed(Matrix::translation({1, 0, 0}), triangleMesh());
    scene->name = text;
    scene->userDataContainer = values;

    const std::string file = save(documentOf(scene), format);
    CHECK(file == save(documentOf(scene), format));
    const Ref<Object> copy = parse(file).root;
    const std::vector<Node*> nodes = nodesIn<Node>(copy);
    const auto named = std::ranges::find(nodes, text, &Node::name);
    REQUIRE(named != nodes.end());
    CHECK(differences(documentOf(values), documentOf((*named)->userDataContainer)).empty());
}

TEST_CASE("a character that FBX or COLLADA cannot hold is a listed loss") {
    const std::string format = EACH_OF_FBX_AND_DAE;
    const Ref<Node> scene = placed(Matrix::translation({1, 0, 0}), triangleMesh());
    scene->name = std::string("a") + '\0' + "b\uFFFE";
    Warnings warnings;
    const Ref<Object> copy =
        readObject(writeToMemory(documentOf(scene), {.format = format, .onWarning = warnings.collector()}));
    CHECK(warnings.mention("control characters in text"));
    CHECK(std::ranges::count(nodesIn<Node>(copy), format == "dae" ? "a_b_" : "a_b\uFFFE", &Node::name) == 1);
}

TEST_CASE("COLLADA keeps coloured lines") {
    const std::string file = save(parse("v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nl 1 2\n"), "dae");
    const Ref<Object> copy = parse(file, {.strict = true}).root;
    const Geometry& lines = *nodesIn<Geometry>(copy).at(0);
    CHECK(runsOf(lines).at(0).lineCount() == 1);
    CHECK(as<Vec4Array>(lines.colorArray)->elements == std::vector<Vec4f>{{1, 0, 0, 1}, {0, 0, 1, 1}});
}

TEST_CASE("FBX and COLLADA list what they cannot hold") {
    const std::string format = EACH_OF_FBX_AND_DAE;
    Warnings warnings;
    const std::string file =
        save(parse("v 0 0 0\nv 1 0 0\nv 0 1 0\np 1\nl 1 2\nf 1 2 3\n"), format, {.onWarning = warnings.collector()});
    CHECK(warnings.mention("points (1)"));
    CHECK(warnings.mention("lines (1)") == (format == "fbx"));
    CHECK(cornersIn(parse(file).root).size() == 3);
    CHECK(cornersIn(roundTrip(make<Group>(), format)).empty());
}

}  // namespace osgserial::test
