// Target versions, schemas and verification.

#include <osgserial/core/fields.h>
#include <osgserial/scene/geometry.h>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

Ref<Geometry> triangleWithGap() {
    auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    mesh->texCoordArrays = {nullptr, make<Vec2Array>(std::vector<Vec2f>(3))};
    return mesh;
}

constexpr std::string_view reordering = "osg::Object=DataVariance:27 Name:26 \nosg::Node=NodeMask:11 \n";

/// A node called "n" with the mask 5, under that schema.
std::string reorderedNode(const HandBuilt& binary) {
    return binary.object("osg::Node", 1, binary.number(1) + binary.string("n") + binary.number(5));
}

std::string fileWithSchema() {
    const HandBuilt binary;
    return binary.header("0", 2) + binary.string(std::string(reordering)) + reorderedNode(binary);
}

/// A class whose setter does not take what its getter gives.
struct Forgetful : Node {
    std::int32_t value = 0;
    std::int32_t get() const { return value; }
    void set(std::int32_t given) { value = given / 2; }
};
OSGSERIAL_WRAPPER(forgetfulWrapper, Forgetful, "test::Forgetful", "osg::Object osg::Node test::Forgetful",
    OSGSERIAL_INT(Value, get, set));

}  // namespace

TEST_CASE("a target version is in the header and decides the layout") {
    const int version = GENERATE(70, 80, 100, 111, 112, 131, 148, 149, 161, 202);
    Warnings warnings;
    const std::string file =
        save(documentOf(triangleWithGap()), EACH_ENCODING, {.targetVersion = version, .verify = true});
    const Document copy = parse(file, {.onWarning = warnings.collector()});
    CHECK(copy.header.version == version);
    CHECK(warnings.lines.empty());
    CHECK(as<Vec3Array>(as<Geometry>(copy.root)->vertexArray)->elements.at(2) == Vec3f{0, 1, 0});
    CHECK(contains(file, "Vec3Array") == (version >= 112));
}

TEST_CASE("a binary for an old release has that release's block sizes") {
    const auto version = GENERATE(80U, 100U, 161U);
    const HandBuilt binary{.version = version, .blockSizes = version >= 99};
    CHECK(save(tiny(), "osgb", {.targetVersion = version}) == binary.header() + binary.tiny());
}

TEST_CASE("what a target has no place for is listed and needs allowLoss") {
    const std::string format = EACH_ENCODING;
    const Document document = parseBody(stateSetBody(R"(AttributeList 2 {
        osg::Texture2D { UniqueID 3 LODBias 1 } Value OFF osg::Texture2D { UniqueID 4 LODBias 2 } Value OFF }
        BinNumber 3 DefineList 1 { "A" "1" Value ON })"));
    const Error error = errorOf([&] { save(document, format, {.targetVersion = 131}); });
    CHECK(error.code() == ErrorCode::WouldLoseData);
    CHECK(contains(error.what(), "osg::StateSet/DefineList, osg::Texture2D/LODBias (2 times)"));

    Warnings warnings;
    const Document copy = roundTrip(
        document, format, {.targetVersion = 131, .allowLoss = true, .verify = true, .onWarning = warnings.collector()});
    CHECK(warnings.mention("osg::StateSet/DefineList"));
    CHECK(as<Node>(copy.root)->stateSet->defines.empty());
    CHECK(as<Node>(copy.root)->stateSet->binNumber == 3);
}

TEST_CASE("a file for a reader before version 116 has no NULL and keeps its gaps") {
    const int version = GENERATE(112, 115, 116);
    const std::string file = save(documentOf(triangleWithGap()), EACH_ENCODING, {.targetVersion = version});
    CHECK(contains(file, "NULL") == (version >= 116));
    const auto copy = as<Geometry>(parse(file).root);
    CHECK_FALSE(copy->texCoordArrays.at(0));
    CHECK(copy->texCoordArrays.at(1));
}

TEST_CASE("text for a reader before version 116 cannot hold pixels") {
    const std::string format = EACH_TEXTUAL_ENCODING;
    const Error error = errorOf([&] { save(texturedWith({pixelImage(1, 1, {9})}), format, {.targetVersion = 100}); });
    CHECK(contains(error.what(), "write binary"));
}

TEST_CASE("a target outside the known versions is refused") {
    const int version = GENERATE(69, 203);
    CHECK(contains(errorOf([&] { save(tiny(), "osgb", {.targetVersion = version}); }).what(), "70 to 202"));
}

TEST_CASE("an embedded schema decides the fields and their order and is remembered") {
    const Document document = parse(fileWithSchema());
    CHECK(document.root->name == "n");
    CHECK(document.root->dataVariance == DataVariance::Static);
    CHECK(as<Node>(document.root)->nodeMask == 5);
    CHECK(save(roundTrip(document, EACH_ENCODING), "osgb") == fileWithSchema());
}

TEST_CASE("a schema affects neither text nor other files") {
    const std::string text = save(parse(fileWithSchema()), "osgt");
    CHECK(text.find("Name") < text.find("DataVariance"));
    CHECK(save(tiny(), "osgb") == HandBuilt{}.header() + HandBuilt{}.tiny());
}

TEST_CASE("a field that the schema leaves out is not lost") {
    const Document document = parse(fileWithSchema());
    as<Node>(document.root)->cullingActive = false;
    CHECK_FALSE(as<Node>(roundTrip(document, "osgb").root)->cullingActive);
}

TEST_CASE("a schema file applies to the streams that are given it") {
    const Schema schema =
        Schema::parse("# Types are optional.\r\nosg::Object = DataVariance Name\r\n\r\nosg::Node = NodeMask:11");
    const std::string file = HandBuilt{}.header() + reorderedNode({});
    const Document document = parse(file, {.schema = schema});
    CHECK(as<Node>(document.root)->nodeMask == 5);
    CHECK(save(document, "osgb", {.verify = true, .schema = schema}) == file);
    CHECK_THROWS_AS(parse(file), Error);
    CHECK(contains(errorOf([] { Schema::parse("osg::Node NodeMask"); }).what(), "osg::Node NodeMask"));
}

TEST_CASE("the schemas that we make describe the usual layout") {
    const std::string embedded = embeddedSchemaFor(standardRegistry(), tiny().root);
    CHECK(embedded.starts_with("osg::Group=Children:1 \nosg::Node=InitialBound:1 "));
    CHECK_FALSE(contains(embedded, "osg::StateSet="));
    const Document mesh = documentOf(triangleWithGap());
    CHECK(save(mesh, "osgb", {.schema = Schema::parse(schemaFileFor(standardRegistry()))}) == save(mesh, "osgb"));
}

TEST_CASE("verify names what does not come back and writes nothing") {
    Registry registry = makeStandardRegistry();
    registry.add(forgetfulWrapper);
    const auto node = make<Forgetful>();
    node->value = 8;
    const TemporaryFolder folder;
    const std::filesystem::path path = folder / ("scene." + EACH_ENCODING);
    const Error error = errorOf([&] { write(registry, node, path, {.verify = true}); });
    CHECK(error.code() == ErrorCode::VerificationFailed);
    CHECK(contains(error.what(), "test::Forgetful/Value"));
    CHECK(folder.files().empty());

    node->value = 0;
    write(registry, node, path, {.verify = true});
    CHECK(folder.files().size() == 1);
}

}  // namespace osgserial::test
