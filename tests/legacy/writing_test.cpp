#include <osgserial/core/dismantle.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/manipulator.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/user_data.h>

#include <cmath>

#include "legacy/legacy_support.h"
#include "wrappers/random_graph.h"

namespace osgserial::test {
namespace {

std::string summaryOf(const Ref<Object>& root) {
    Warnings warnings;
    save(documentOf(root), "osg", {.onWarning = warnings.collector()});
    REQUIRE(warnings.lines.size() == 1);
    return warnings.lines[0];
}

TEST_CASE("every class of the legacy format comes back whole") {
    const std::string name = EACH_LEGACY_SAMPLE;
    const Document original = parse(legacySample(name), {.strict = true});
    CHECK(differences(original, parse(save(original, "osg", {.strict = true}), {.strict = true})) == "");
}

TEST_CASE("numbers keep every digit in a legacy file") {
    const float infinity = std::numeric_limits<float>::infinity();
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3dArray>(std::vector<Vec3d>{{4412345.678901234, 1.0 / 3, 5e-324}});
    mesh->fogCoordArray = make<FloatArray>(std::vector<float>{16777215, 0.1F, -infinity, std::nanf("")});
    const Ref<Geometry> copy = roundTrip(mesh, "osg");
    CHECK(elementsIn<Vec3d>(copy->vertexArray) == elementsIn<Vec3d>(mesh->vertexArray));
    std::vector<float> fog = elementsIn<float>(copy->fogCoordArray);
    CHECK(std::isnan(fog.at(3)));
    fog.pop_back();
    CHECK(fog == std::vector<float>{16777215, 0.1F, -infinity});
}

TEST_CASE("any text stays text in a legacy file") {
    const auto node = make<Node>();
    node->name = "\" } Geode { name \"码头\n\\' \\";
    CHECK(roundTrip(node, "osg")->name == node->name);

    const auto shader = make<Shader>();
    shader->sourceLines = {"", "void main()", "", "", "{ }", ""};
    CHECK(roundTrip(shader, "osg")->sourceLines == shader->sourceLines);
}

TEST_CASE("a height field whose heights do not fit its size is not written as a legacy file") {
    const auto field = make<HeightField>();
    field->size = {60000, 60000};
    CHECK(contains(errorOf([&] { save(documentOf(field), "osg"); }).what(), "0 heights for 3600000000 points"));
    field->heights = make<FloatArray>(std::vector<float>{0, 1});
    CHECK(contains(errorOf([&] { save(documentOf(field), "osg"); }).what(),
                   "HeightField: there are 2 heights for 3600000000 points"));
    field->size = {1, 2};
    CHECK(elementsIn<float>(roundTrip(field, "osg")->heights) == std::vector<float>{0, 1});
}

TEST_CASE("whatever is written as a legacy file can be read") {
    const int version = GENERATE(80, 161);
    const std::uint32_t seed = GENERATE(1U, 2U, 3U);
    const Document graph = randomGraph(seed, version);
    std::size_t written = 0;
    for (const Ref<Object>& object : as<DefaultUserDataContainer>(graph.root)->userObjects) {
        std::string file;
        try {
            file = save(documentOf(object), "osg");
        } catch (const Error&) {
            continue;
        }
        ++written;
        CAPTURE(version, seed, file);
        CHECK_NOTHROW(parse(file));
    }
    CHECK(written > 100);
}

TEST_CASE("only shared objects get an ID in a legacy file") {
    const auto root = make<Group>();
    const auto shared = make<Node>();
    root->children = {shared, make<Geode>(), shared};
    CHECK(save(documentOf(root), "osg") == R"(Group {
  nodeMask 0xffffffff
  cullingActive TRUE
  num_children 3
  Node {
    UniqueID Node_0
    nodeMask 0xffffffff
    cullingActive TRUE
  }
  Geode {
    nodeMask 0xffffffff
    cullingActive TRUE
  }
  Use Node_0
}
)");
}

TEST_CASE("what a legacy file cannot hold is listed by kind and count and is an error when strict") {
    const auto texture = make<Texture2D>();
    texture->lodBias = 1;
    const auto set = make<StateSet>();
    set->attributes = {{make<ClampColor>()}, {make<ClampColor>()}, {make<Fog>(), StateFlags::overrides}};
    set->textureAttributes = {{{texture}}};
    CHECK(summaryOf(set) ==
          "not kept in osg: OVERRIDE and PROTECTED on attributes and uniforms (1), "
          "osg::ClampColor (2), osg::Texture/LODBias (1)");
    CHECK(errorOf([&] { save(documentOf(set), "osg", {.strict = true}); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("a node that the legacy format lacks is written as its base with its children") {
    const auto dragger = make<manipulator::TranslateAxisDragger>();
    dragger->matrix = Matrix::translation({1, 2, 3});
    dragger->children = {make<Geode>()};
    CHECK(contains(summaryOf(dragger), "osgManipulator::TranslateAxisDragger (1)"));
    const auto copy = as<MatrixTransform>(roundTrip(documentOf(dragger), "osg").root);
    CHECK(copy->matrix == dragger->matrix);
    CHECK(copy->children.size() == 1);
}

TEST_CASE("a cycle is cut when it goes into a legacy file") {
    const auto root = make<Group>();
    root->children = {root};
    CHECK(contains(summaryOf(root), "references that close a cycle (1)"));
    dismantle(standardRegistry(), root);
}

TEST_CASE("an embedded image goes to a side file of a legacy file") {
    const auto texture = make<Texture2D>();
    texture->image = make<Image>();
    texture->image->storage = Image::Storage::EmbeddedFile;
    texture->image->fileName = "C:\\art\\wood.jpg";
    texture->image->data = {0xFF, 0xD8, 0xFF, 1, 2, 3};
    const TemporaryFolder folder;
    write(texture, folder / "wood.osg", {.strict = true});
    CHECK(folder.files() == std::vector<std::string>{"wood.jpg", "wood.osg"});
    CHECK(readFile(folder / "wood.jpg") == texture->image->data);
    CHECK(as<Texture2D>(readObject(folder / "wood.osg"))->image->fileName == "wood.jpg");
    CHECK(contains(summaryOf(texture), "embedded images"));
}

TEST_CASE("osgz is the legacy format in gzip") {
    const TemporaryFolder folder;
    folder.write("a.osg", legacySample("nodes.osg"));
    warningsOf(folder,
               "osgserial convert a.osg b.osg && osgserial convert a.osg b.OSGZ && gzip -dc <b.OSGZ | cmp - b.osg");
    warningsOf(folder, "osgserial convert b.OSGZ - --to osgz | gzip -dc | cmp - b.osg");
    warningsOf(folder, "gzip <a.osg >a.osgz && osgserial diff a.osgz a.osg");
}

}  // namespace
}  // namespace osgserial::test
