#include <osgserial/core/image_codec.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/volume/volume.h>

#include "ive/ive_file.h"

namespace osgserial::test {
namespace {

template <class T>
Ref<T> iveDrawable(const std::string& record, const IveForm& form = {}) {
    Ref<T> drawable = as<T>(iveRoot<Geode>("@ #6 +Node ( @ " + record + " )", form)->drawables.at(0));
    REQUIRE(drawable);
    return drawable;
}

Ref<Texture2D> textureOf(const Ref<Object>& node) {
    return as<Texture2D>(as<Node>(node)->stateSet->textureAttributes.at(0).at(0).attribute);
}

std::string texturedWith(const std::string& image) { return iveNodeWith("", "@ #122 +Texture " + image + " 0"); }

TEST_CASE("byte order and compression make no difference to the scene of an ive file") {
    const int version = GENERATE(2, 33, 45);
    for (const IveSample& sample : iveSamples()) {
        CAPTURE(sample.name, version);
        const Document usual = parse(iveFile(sample.root, {version}));
        CHECK(usual.format == "ive");
        CHECK(differences(usual, parse(iveFile(sample.root, {version, true}))) == "");
        if (version < 33) continue;
        const Document packed = parse(iveFile(sample.root, {version, true, true}));
        CHECK(packed.header.binary.compressor == "zlib");
        CHECK(differences(documentOf(usual.root), documentOf(packed.root)) == "");
    }
}

TEST_CASE("the scene of an ive file survives each encoding") {
    const std::string format = EACH_ENCODING;
    for (const IveSample& sample : iveSamples()) {
        const Document document = parse(iveFile(sample.root));
        CHECK(differences(document, roundTrip(document, format)) == "");
    }
}

TEST_CASE("the seeds of the ive fuzzer are whole files") {
    for (const IveSample& sample : iveSamples())
        CHECK(
            as<Node>(readDocument(sourceFolder() / "tests/ive/seeds" / (sample.name + ".ive"), {.strict = true}).root));
}

TEST_CASE("each kind of object in an ive file has its own IDs") {
    const auto group = iveRoot<Group>("0 #3 +Node ( 1 #6 +Node ( 1 +Mesh | 1 ) | 1 | -1 +Node | -1 )");
    CHECK(group->children[0] == group->children[1]);
    CHECK(group->children[2] == group->children[3]);
    CHECK(group->children[2] != nullptr);
    const auto& drawables = as<Geode>(group->children[0])->drawables;
    CHECK(as<Geometry>(drawables[0]) == drawables[1]);
}

TEST_CASE("an ive mesh keeps its index arrays and its colours for each primitive") {
    const auto mesh =
        iveDrawable<Geometry>("#1001 +Drawable 0 1b 7b 2 f6 1b 1b 3 1b 0b 1b 0b 0b 1b 2b 8b 1 f4 0b 0b 0b 0b 0b 0 0");
    CHECK(mesh->colorArray->binding == Array::Binding::PerPrimitive);
    REQUIRE(mesh->oldStyleUses.size() == 2);
    CHECK(mesh->oldStyleUses[0].attribute == Geometry::Attribute::Vertex);
    CHECK(as<UByteArray>(mesh->oldStyleUses[0].indices)->elements == std::vector<std::uint8_t>{1, 0, 1});
}

TEST_CASE("an ive file can hold just an image") {
    const Document document = parse(iveFile("1b +Image", {.isBigEndian = GENERATE(false, true)}));
    CHECK(document.header.content == ContentType::Image);
    const auto image = as<Image>(roundTrip(document, "osgb").root);
    REQUIRE(image);
    CHECK(image->width == 2);
    CHECK(asText(image->data) == "rgbaRGBA");
}

TEST_CASE("an image file inside an ive file keeps its bytes") {
    const auto [mode, name, kept] = GENERATE(table<std::string, std::string, std::string>(
        {{"2b", "maps/wall.ppm", "maps/wall.ppm"}, {"3b", ".ppm", "image-595bc61da8e9.ppm"}}));
    const Ref<Image> image =
        textureOf(iveRoot<Node>(texturedWith("7 " + mode + " '" + name + "' 'P3 1 1 255 9 8 7 '")))->image;
    CHECK(image->storage == Image::Storage::EmbeddedFile);
    CHECK(image->fileName == kept);
    CHECK(decodeImage(standardRegistry(), image->data, 100)->data == Bytes{9, 8, 7});
}

TEST_CASE("equal names in an ive file give one image") {
    const std::string textured = texturedWith("7 0b 'wall.png'");
    const auto group = iveRoot<Group>("@ #3 +Node ( " + textured + " | " + textured + " )");
    const Ref<Image> image = textureOf(group->children[0])->image;
    CHECK(image->storage == Image::Storage::External);
    CHECK(image->fileName == "wall.png");
    CHECK(image == textureOf(group->children[1])->image);
}

TEST_CASE("an image sequence in an ive file shows its first frame") {
    const auto stored =
        as<ImageSequence>(textureOf(iveRoot<Node>(texturedWith("#32 +Object 0 2d 0 ( +Pixels | +Pixels )")))->image);
    CHECK(stored->images.size() == 2);
    CHECK(stored->length == 2);
    CHECK(asText(stored->data) == "rgbaRGBA");
    const auto named =
        as<ImageSequence>(textureOf(iveRoot<Node>(texturedWith("#32 +Object 1 2d ( 'a.png' | 'b.png' )")))->image);
    CHECK(named->fileNames.size() == 2);
    CHECK(named->fileName == "a.png");
}

TEST_CASE("an inlined file in an ive file keeps its child and its name") {
    const Document document = parse(iveFile("@ #27 +Node 1f 0 f3 0 ( 'in.ive' | 'out.ive' ) ( @ +Geode )"));
    const auto proxy = as<ProxyNode>(roundTrip(document, "osgb").root);
    CHECK(proxy->fileNames == std::vector<std::string>{"in.ive", "out.ive"});
    const std::vector<Slot> slots = slotsOf(*proxy);
    CHECK(as<Geode>(proxy->children.at(slots[0].child.value())));
    CHECK(slots[0].fileName.empty());
    CHECK(slots[1].fileName == "out.ive");
}

TEST_CASE("a terrain's heights in another file stay a name, with a warning") {
    Warnings warnings;
    const Document document = parse(iveFile("@ #200001 +Group 0 0 0 0 -1 @ #200005 +Layer 0b 'heights.dem' 0 0b"),
                                    {.onWarning = warnings.collector()});
    CHECK(as<terrain::TerrainTile>(document.root)->elevationLayer->fileName == "heights.dem");
    CHECK(warnings.mention("the heights are in \"heights.dem\""));
}

TEST_CASE("ive layouts that changed within a version are read either way") {
    const auto moved = iveRoot<PositionAttitudeTransform>("@ #14 +Transform f7 1f 2f 3f", {2});
    CHECK(moved->scale == Vec3d{1, 1, 1});
    CHECK(moved->pivotPoint == Vec3d{1, 2, 3});
    const auto site = iveRoot<CoordinateSystemNode>(
        "@ #23 #3 +Node ( @ #21 +Node 9f 0 0 0 f3 ( f2 ) ( 'far.ive' ) | " + iveNodeWith("@ #12E +Object 'END' 0") +
            " | @ #2 +Object name 1b 0 0b 1b #51 +Object d4 0 -1 ) 'plan' 0b",
        {2});
    CHECK(site->coordinateSystem == "plan");
    CHECK(as<PagedLOD>(site->children[0])->fileNames == std::vector<std::string>{"far.ive"});
    CHECK(as<FragmentProgram>(site->children[1]->stateSet->attributes.at(0).attribute)->source == "END");
    CHECK(iveRoot<PagedLOD>("@ #21 +Node 9f 0 0 0 f3 0 ( f2 ) ( 'far.ive' )", {6})->userBound.radius == 9);
    CHECK(codePointsOf(*iveDrawable<text::Text>("#10000001 +Placement f4 1 8 f2 f4 4 2 f16 1b 'pier'", {41})) ==
          U"pier");
}

TEST_CASE("what OpenSceneGraph writes into an ive file and cannot read is read") {
    for (const int light : {0, 7}) {
        const auto effect = iveRoot<fx::SpecularHighlights>("@ #1000003 +Effect " + std::to_string(light) + " 1 f4 8f",
                                                            {GENERATE(28, 45)});
        CHECK(effect->lightNumber == light);
        CHECK(effect->specularExponent == 8);
    }
    CHECK(iveRoot<fx::SpecularHighlights>("@ #1000007 +Effect 0 3 f5")->textureUnit == 3);

    for (const std::string extraByte : {"0b", ""}) {
        const auto group =
            iveRoot<Group>("@ #3 +Node ( @ #300001 +Group -1 -1 1b #300009 " + extraByte + " | @ +Geode )");
        CHECK(as<volume::RayTracedTechnique>(as<volume::VolumeTile>(group->children[0])->technique));
    }

    const auto tile = iveRoot<terrain::TerrainTile>(
        "@ #200001 +Group 0 0 0 0 -1 @ #200007 'heights.tif' +Locator 1 9"
        " ( @ #200006 +Layer ( 1b 1b #200007 'colours.tif' 0b 2 8 ) ) 0b");
    CHECK(tile->elevationLayer->fileName == "heights.tif");
    CHECK(tile->elevationLayer->locator->format == "WKT");
    const auto& entry = as<terrain::CompositeLayer>(tile->colorLayers.at(0).layer)->layers.at(0);
    CHECK(std::get<Ref<terrain::Layer>>(entry)->maximumLevel == 8);

    const auto uniformOf = [](const std::string& record, int version) {
        const auto node = iveRoot<Node>("@ #2 +Object 1b 0 1b @ #5 +Object 0b 0 '' 0 0 0 0 ( @ #1126 +Object " +
                                            record + " 0 ) 0b 0b [39 0b] 0b -1",
                                        {version});
        return as<Uniform>(node->stateSet->uniforms.at(0).uniform);
    };
    CHECK(uniformOf("#1406 0", 45)->elements == nullptr);
    CHECK(as<FloatArray>(uniformOf("#8B5A 1f 2f 3f 4f", 15)->elements)->elements == std::vector<float>{1, 2, 3, 4});
}

TEST_CASE("numbers in an old ive file mean what they meant then") {
    const auto marked = iveDrawable<text::Text>("#10000001 +Placement f4 5 0b ( 0 | 0 | 1071 | 65 )", {21});
    CHECK(marked->drawMode == (text::Text::drawText | text::Text::drawAlignmentMark));
    CHECK(codePointsOf(*marked) == U"\u042FA");
    const auto formatMode = [](int version) {
        const std::string texture = "@ #122 #120 +Object 0 0 0 0 0 1f f4 11 0 0 0b 0b 0b 0b 0 0 0b 0 0 7 1b 0b 0";
        return textureOf(iveRoot<Node>(iveNodeWith("", texture), {version}))->internalFormatMode;
    };
    CHECK(formatMode(44) == Texture::InternalFormatMode::S3tcDxt1c);
    CHECK(formatMode(45) == Texture::InternalFormatMode::Rgtc2);
}

TEST_CASE("what the scene cannot keep of an ive file is listed") {
    const auto [root, loss] = GENERATE(table<std::string, std::string>({
        {"@ +Node 7", "bytes after the scene"},
        {"0 #2 #1 name 0b 1b #2 0 1b 0 0b 0b 0b 0b 0b -1", "user data that leads back to its holder"},
        {"@ #1000003 +Effect +Pixels 0", "pixels of lighting maps"},
        {"@ #6 +Node ( @ #1001 +Drawable 0 0b 1b 1b 1 0b 0b 0b 0b 0b 0b 0b 0b 0b 0 0 )", "indices without an array"},
        {"@ #28 +Transform f4 0 0b 0b 0 d32 0 0 3 0 0 0", "fallback render targets"},
        {"@ #28 +Transform f4 0 0b 0b 0 d32 0 0 1 0 0 ( 3 #8058 1b +Image 0b 0 0 0b )", "second targets"},
        {"@ #300001 +Group -1 @ #300004 #300003 +Object -1 @ #300016 +Object 1 16 0 0b '' 0b", "table sizes"},
        {"1b #7 +Object 'a.dds' 0 2 1 1 #1908 #1908 #1401 4 0 ( 8 ) 1b 'rgbaRGBAm'",
         "mipmaps and pixels that do not fit"},
        {texturedWith("7 2b 'wall.png' ''"), "names of empty image files"},
    }));
    CAPTURE(loss);
    Warnings warnings;
    CHECK(parse(iveFile(root), {.onWarning = warnings.collector()}).omission);
    CHECK(warnings.mention("not kept in the scene: " + loss));
    const std::string file = iveFile(root);
    CHECK(errorOf([&] { parse(file, {.strict = true}); }).code() == ErrorCode::WouldLoseData);
}

}  // namespace
}  // namespace osgserial::test
