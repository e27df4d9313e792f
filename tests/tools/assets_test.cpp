// --images, --copy-assets, and finding the files that a scene names.

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/texture.h>

#include "core/examples.h"
#include "tools/command_support.h"

namespace osgserial::test {
namespace {

using Storage = Image::Storage;
namespace fs = std::filesystem;

/// Two pixels.
Ref<Image> pixels(std::uint8_t red, const std::string& fileName = {}) {
    auto image = make<Image>();
    image->fileName = fileName;
    image->width = 2;
    image->height = image->depth = 1;
    image->packing = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Rgb;
    image->dataType = GlEnum::UnsignedByte;
    image->data = {red, 2, 3, 4, 5, 6};
    return image;
}

std::string png(std::uint8_t red) {
    for (const auto& codec : standardRegistry().imageCodecs()) {
        if (codec->name() == "png") return std::string(asText(codec->encode(*pixels(red))));
    }
    return {};
}

Ref<Image> stored(Storage storage, const std::string& fileName, std::string_view content = {}) {
    auto image = make<Image>();
    image->storage = storage;
    image->fileName = fileName;
    image->data.assign(content.begin(), content.end());
    return image;
}

std::string sceneWith(const std::vector<Ref<Image>>& images) { return save(texturedWith(images), "osgb"); }

std::string sceneNaming(const std::string& fileName) { return sceneWith({stored(Storage::External, fileName)}); }

std::vector<Ref<Image>> imagesIn(const fs::path& file) {
    std::vector<Ref<Image>> images;
    forEachObject(standardRegistry(), readObject(file), [&](const Ref<Object>& object) {
        if (as<Image>(object)) images.push_back(as<Image>(object));
    });
    return images;
}

}  // namespace

TEST_CASE("a file is found however another machine spelled its name") {
    const TemporaryFolder folder;
    const fs::path file = folder.write("scene/Textures/墙 Brick.png", "");
    const FileFinder finder({folder / "scene"});
    for (const char* name : {"Textures/墙 Brick.png", R"(Textures\墙 Brick.png)", "TEXTURES/墙 brick.PNG",
                             R"(D:\survey\textures\墙 Brick.png)", "/gone/Textures/墙 Brick.png"}) {
        INFO(name);
        CHECK(finder.find(name) == file);
    }
    CHECK_FALSE(finder.find("Textures"));
    std::string roundabout;
    for (int i = 0; i < 20; ++i) roundabout += "Textures/../";
    CHECK_FALSE(finder.find(roundabout + "Textures/墙 Brick.png"));  // Too many parts to try them all.
    CHECK_FALSE(finder.find("Textures/other.png"));
    CHECK_FALSE(finder.find("file://Textures/墙 Brick.png"));
}

TEST_CASE("the option --images embed keeps a file's bytes in binary and gives text its pixels") {
    const std::string name = "out." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in.osgb", sceneNaming(R"(C:\Art\WALL.png)"));
    folder.write("library/art/wall.png", png(1));
    CHECK(warningsOf(folder,
                     "OSG_FILE_PATH=nowhere:library osgserial convert in.osgb " + name + " --images embed --verify")
              .empty());

    const Ref<Image> image = imagesIn(folder / name).at(0);
    CHECK(image->fileName == R"(C:\Art\WALL.png)");
    CHECK(image->data == (name == "out.osgb" ? stored(Storage::EmbeddedFile, {}, png(1)) : pixels(1))->data);
    CHECK(folder.files().size() == 3);
}

TEST_CASE("a missing image keeps its reference and is named in a warning") {
    const std::string name = "out." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in.osgb", sceneNaming("gone.png"));
    CHECK(contains(
        warningsOf(folder, "osgserial convert in.osgb " + name + GENERATE(" --images embed", " --copy-assets")),
        "\"gone.png\""));
    CHECK(imagesIn(folder / name).at(0)->fileName == "gone.png");
    CHECK(imagesIn(folder / name).at(0)->storage == Storage::External);
}

TEST_CASE("the option --images external gives each image a file of its own beside the output") {
    const std::string name = "out/scene." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in.osgb",
                 sceneWith({stored(Storage::EmbeddedFile, "../../wall.png", png(1)),
                            stored(Storage::EmbeddedFile, "wall.png", png(2)), pixels(3), pixels(4, "taken.jpg")}));
    folder.write("out/taken.png", "someone else's");
    CHECK(warningsOf(folder, "osgserial convert in.osgb " + name + " --images external --verify").empty());

    std::uint8_t red = 0;
    for (const Ref<Image>& image : imagesIn(folder / name)) {
        CHECK(image->storage == Storage::External);
        CHECK(fs::path(image->fileName).parent_path().empty());
        CHECK(folder.read("out/" + image->fileName) == png(++red));
    }
    CHECK(red == 4);
    CHECK(folder.read("out/taken.png") == "someone else's");
}

TEST_CASE("pixels that no image file holds exactly stay in the scene") {
    const TemporaryFolder folder;
    const Ref<Image> image = pixels(1, "odd");
    image->pixelFormat = GlEnum{0x1234};
    folder.write("in.osgb", sceneWith({image}));
    CHECK(contains(warningsOf(folder, "osgserial convert in.osgb out.osgb --images external"), "\"odd\""));
    CHECK(folder.read("out.osgb") == folder.read("in.osgb"));
}

TEST_CASE("a reference that the output's place breaks is pointed out and --copy-assets mends it") {
    const std::string name = "out/scene." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in/scene.osgb", sceneNaming(R"(art\wall.png)"));
    folder.write("in/art/wall.png", png(1));
    fs::create_directory(folder / "out");
    CHECK(warningsOf(folder, "osgserial convert in/scene.osgb in/beside.osgt").empty());
    CHECK(contains(warningsOf(folder, "osgserial convert in/scene.osgb " + name), "--copy-assets"));

    CHECK(warningsOf(folder, "osgserial convert in/scene.osgb " + name + " --copy-assets").empty());
    CHECK(folder.read("out/art/wall.png") == png(1));
    CHECK(imagesIn(folder / name).at(0)->fileName == R"(art\wall.png)");
}

TEST_CASE("a child tile that the output cannot reach is pointed out") {
    const TemporaryFolder folder;
    const auto tile = make<PagedLOD>();
    tile->fileNames = {"finer.osgb"};
    tile->databasePath = "levels";
    folder.write("in/tile.osgb", save(documentOf(tile), "osgb"));
    folder.write("in/levels/finer.osgb", "");
    CHECK(contains(warningsOf(folder, "osgserial convert in/tile.osgb tile.osgb"), "\"levels/finer.osgb\""));
}

TEST_CASE("an empty image file is not embedded and a foreign one is pointed out") {
    const TemporaryFolder folder;
    folder.write("in.osgb",
                 sceneWith({stored(Storage::External, "empty.png"), stored(Storage::External, "notes.png")}));
    folder.write("empty.png", "");
    folder.write("notes.png", "not a picture");
    const std::string warnings = warningsOf(folder, "osgserial convert in.osgb out.osgb --images embed");
    CHECK(contains(warnings, "still external: \"empty.png\""));
    CHECK(contains(warnings, "knows: \"notes.png\""));
    CHECK(imagesIn(folder / "out.osgb").at(0)->storage == Storage::External);
}

TEST_CASE("another image of the same name does not hide a broken reference") {
    const TemporaryFolder folder;
    folder.write("in/scene.osgb", sceneNaming("art/wall.png"));
    folder.write("in/art/wall.png", png(1));
    folder.write("wall.png", "unrelated");
    CHECK(contains(failureOf(folder, "osgserial convert in/scene.osgb scene.osgb"), "--copy-assets"));
    CHECK_FALSE(fs::exists(folder / "scene.osgb"));
}

TEST_CASE("an embedded image survives a change of its UniqueID in text") {
    const TemporaryFolder folder;
    folder.write("in.osgb", sceneWith({stored(Storage::EmbeddedFile, "wall.png", png(1))}));
    warningsOf(folder,
               "osgserial convert in.osgb text.osgt && rm wall-*.png && sed -i 's/UniqueID 4/UniqueID 40/' text.osgt");
    REQUIRE(contains(folder.read("text.osgt"), "UniqueID 40"));
    CHECK(warningsOf(folder, "osgserial convert text.osgt back.osgb").empty());
    CHECK(asText(imagesIn(folder / "back.osgb").at(0)->data) == png(1));
}

TEST_CASE("a file outside the input's folder is taken in only with --allow-outside") {
    const TemporaryFolder folder;
    folder.write("private/secret.png", png(1));
    const std::string reference =
        GENERATE(std::string("../private/secret.png"), std::string("link.png"), std::string("/"));
    folder.write("in/scene.osgb", sceneNaming(reference == "/" ? (folder / "private/secret.png").string() : reference));
    fs::create_symlink("../private/secret.png", folder / "in/link.png");
    fs::create_directory(folder / "out");
    const std::string command = "osgserial convert in/scene.osgb out/scene.osgb ";

    CHECK(contains(failureOf(folder, command + "--images embed"), "--allow-outside"));
    CHECK(contains(failureOf(folder, command + "--copy-assets"), "--allow-outside"));
    CHECK(fs::is_empty(folder / "out"));

    warningsOf(folder, command + "--copy-assets --allow-outside");
    const std::string copy = imagesIn(folder / "out/scene.osgb").at(0)->fileName;
    CHECK(fs::path(copy).parent_path().empty());
    CHECK(folder.read("out/" + copy) == png(1));
}

}  // namespace osgserial::test
