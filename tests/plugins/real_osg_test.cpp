// OpenSceneGraph's own osgconv reads what we write, and writes what we read.

#include <osgserial/core/object_walk.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/transform.h>

#include <cmath>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// Has osgconv convert `in` to `out`, both in the folder, and reads the result.
Document osgconv(const TemporaryFolder& folder, const std::string& in, const std::string& out,
                 const std::string& options = {}) {
    const std::string arguments = "-O " + shellWord(options) + " " + in + " " + out;
    const Outcome outcome = run(folder, "OSG_OPTIMIZER=OFF timeout 60 osgconv " + arguments);
    CAPTURE(arguments);
    INFO("osgconv, from the package openscenegraph, said: " << outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return readDocument(folder / out);
}

Document seenByOsg(const Document& document, const std::string& format, const WriteOptions& options = {}) {
    const TemporaryFolder folder;
    write(document, folder / ("ours." + format), options);
    // A schema that OpenSceneGraph has read stays in force when it writes, so have it say which one it used.
    return osgconv(folder, "ours." + format, "seen.osgb", "SchemaData");
}

/// A textured triangle, twice, in the form in which OpenSceneGraph keeps it. Six digits hold all its numbers.
Document pier() {
    const auto mesh = make<Geometry>();
    mesh->dataVariance = DataVariance::Static;
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1.5, 0, 0}, {0, -0.25, 0}});
    mesh->texCoordArrays = {nullptr, make<Vec2Array>(std::vector<Vec2f>{{0, 0}, {1, 0}, {0, 1}})};
    mesh->primitiveSets = {
        make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, std::vector<std::uint16_t>{0, 1, 2})};
    const auto root = make<MatrixTransform>();
    root->name = "码头 \"<a & b>\"\n\\";
    root->matrix = Matrix::translation({0.5, 20, 3});
    root->children = {mesh, mesh};
    root->stateSet = as<Node>(texturedWith({pixelImage(8, 16, image_samples::counting(128))}).root)->stateSet;
    root->stateSet->textureModes = {{{GlEnum::Texture2D, StateFlags::on}}};
    root->stateSet->modes = {{GlEnum::Lighting, StateFlags::overrides}, {GlEnum{36281}, StateFlags::on}};
    root->stateSet->defines = {{"A", "1"}, {"B", ""}};
    return documentOf(root);
}

void checkIsPier(const Document& document) {
    // OpenSceneGraph gives each array a buffer object of its own accord.
    const Document copy = roundTrip(document, "osgb");
    forEachObject(standardRegistry(), copy.root, [](const Ref<Object>& object) {
        if (const auto data = as<BufferData>(object)) data->bufferObject = nullptr;
    });
    checkSame(copy, pier());
}

}  // namespace

TEST_CASE("OpenSceneGraph reads our scene") { checkIsPier(seenByOsg(pier(), EACH_ENCODING)); }

TEST_CASE("we read OpenSceneGraph's scene") {
    const TemporaryFolder folder;
    write(pier(), folder / "ours.osgb");
    checkIsPier(osgconv(folder, "ours.osgb", "theirs." + EACH_ENCODING));
}

TEST_CASE("OpenSceneGraph reads every form of our binary") {
    Document document = pier();
    BinaryForm& form = document.header.binary;
    SECTION("big-endian") { form.bigEndian = true; }
    SECTION("big-endian and zlib") {
        form.bigEndian = true;
        form.compressor = "zlib";
    }
    SECTION("null") { form.compressor = "null"; }
    SECTION("no block sizes") { form.blockSizes = false; }
    SECTION("a schema") {
        as<Geometry>(childOf(document, 0))->vertexArray->bufferObject = make<BufferObject>();  // Grew after 3.6.5.
        form.schema = embeddedSchemaFor(standardRegistry(), document.root);
    }
    SECTION("a schema that reorders") { form.schema = "osg::Object=UserDataContainer:2 DataVariance:27 Name:26 \n"; }
    checkIsPier(seenByOsg(document, "osgb"));
}

TEST_CASE("every form of OpenSceneGraph's binary comes back byte for byte") {
    const std::string options =
        GENERATE("Compressor=null", "SchemaData", "RobustBinaryFormat=false", "CustomDomains=a:1");
    const TemporaryFolder folder;
    write(pier(), folder / "ours.osgb");
    const Document theirs = osgconv(folder, "ours.osgb", "theirs.osgb", options);
    checkIsPier(theirs);
    CHECK(save(roundTrip(roundTrip(theirs, "osgt"), "osgx"), "osgb") == folder.read("theirs.osgb"));
}

TEST_CASE("we read OpenSceneGraph's zlib and its schema files and it reads ours") {
    const TemporaryFolder folder;
    write(pier(), folder / "ours.osgb");
    checkIsPier(osgconv(folder, "ours.osgb", "zlib.osgb", "Compressor=zlib"));

    folder.write("schema.txt", schemaFileFor(standardRegistry()));
    checkIsPier(osgconv(folder, "ours.osgb", "theirs.osgb", "SchemaFile=schema.txt"));
    checkIsPier(readDocument(folder / "theirs.osgb", {.schema = Schema::parse(folder.read("schema.txt"))}));
}

TEST_CASE("OpenSceneGraph reads our files for older releases") {
    const std::string format = EACH_ENCODING;
    const int version = GENERATE(80, 112, 131);
    const Document document = pier();
    const auto root = as<Group>(document.root);
    root->stateSet = nullptr;
    const auto geode = make<Geode>();
    geode->drawables = {as<Drawable>(root->children[0])};
    root->children = {geode};
    const Document seen = seenByOsg(document, format, {.targetVersion = version});
    const auto mesh = as<Geometry>(as<Geode>(childOf(seen, 0))->drawables.at(0));
    CHECK(as<Vec3Array>(mesh->vertexArray)->elements.at(1) == Vec3f{1.5, 0, 0});
    CHECK(as<Vec2Array>(mesh->texCoordArrays.at(1))->elements.size() == 3);
    CHECK(as<MatrixTransform>(seen.root)->matrix == as<MatrixTransform>(root)->matrix);
}

TEST_CASE("OpenSceneGraph reads our custom domains and GBK names") {
    Document document = tiny();
    document.header.domains = {{"a", 1}, {"b", 2}};
    document.root->name = "\xC2\xEB\xCD\xB7";
    checkSame(seenByOsg(document, EACH_ENCODING), document);
}

TEST_CASE("OpenSceneGraph reads our infinities and NaN") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const auto transform = make<PositionAttitudeTransform>();
    transform->position = {infinity, -infinity, std::nan("")};
    const Vec3d seen = as<PositionAttitudeTransform>(seenByOsg(documentOf(transform), EACH_ENCODING).root)->position;
    CHECK(seen.x == infinity);
    CHECK(seen.y == -infinity);
    CHECK(std::isnan(seen.z));
}

TEST_CASE("OpenSceneGraph shows embedded JPEGs and the first level of mipmaps") {
    const auto mipmapped = pixelImage(2, 2, {1, 2, 3, 4, 5});
    mipmapped->mipmapOffsets = {4};
    const std::string format = EACH_ENCODING;
    const Document seen =
        seenByOsg(texturedWith({jpegImage("a.jpg", "1"), mipmapped, jpegImage("a.jpg", "2")}), format);
    for (const std::size_t unit : {0U, 2U}) {
        CHECK(imageOf(seen.root, unit)->data == image_samples::join({Bytes(64, 128), Bytes(64, 144)}));
    }
    CHECK(imageOf(seen.root, 1)->data == (format == "osgb" ? Bytes{1, 2, 3, 4, 5} : Bytes{1, 2, 3, 4}));
}

TEST_CASE("OpenSceneGraph does not give a parent's fields to its last child") {
    const auto inner = make<MatrixTransform>();
    const auto middle = make<PositionAttitudeTransform>();
    const auto outer = make<PositionAttitudeTransform>();
    const auto root = make<MatrixTransform>();
    outer->position = {1, 2, 3};
    outer->children = {middle};
    root->matrix = Matrix::translation({4, 5, 6});
    root->children = {outer, inner};
    CHECK(differences(documentOf(root), seenByOsg(documentOf(root), EACH_ENCODING)).empty());
}

TEST_CASE("OpenSceneGraph passes over carried unknown classes and still sees what they share") {
    const std::string format = EACH_ENCODING;
    const Document document =
        format != "osgb" ? parse(HandBuilt{}.unknownClassFile()) : parseBody(R"(osg::Group { UniqueID 1 Children 2 {
            my::Thing { UniqueID 2 Part { osg::Node { UniqueID 3 Name "shared" } } } osg::Node { UniqueID 3 } } })");
    const Document seen = seenByOsg(document, format);
    CHECK(as<Group>(seen.root)->children.size() == 1);
    CHECK(childOf(seen, 0)->name == "shared");
}

}  // namespace osgserial::test
