// Images in streams, and the side files that show them to OpenSceneGraph.

#include <osgserial/core/files.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/user_data.h>

#include <random>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using image_samples::counting;

/// Checks that the binary file of the document is the same after a stay in that encoding.
void checkComesBack(const Document& document, const std::string& format) {
    const Document copy = roundTrip(document, format);
    checkSame(document, copy);
    CHECK(save(copy, "osgb") == save(document, "osgb"));
}

/// A 2 by 2 image, as OpenSceneGraph's text has it, with this after `Data`.
Ref<Image> imageWithData(const std::string& data) {
    return imageOf(parseBody(stateSetBody(R"(TextureAttributeList 1 { Data 1 { osg::Texture2D { UniqueID 3
        Image TRUE { ClassName osg::Image UniqueID 4 FileName "t.png" WriteHint 0 0 Origin 0 Size 2 2 1
        InternalTextureFormat 6406 PixelFormat 6406 DataType 5121 Packing 1 AllocationMode 1 Data )" +
                                          data + R"( Name "after" } } Value OFF } })"))
                       .root);
}

}  // namespace

TEST_CASE("embedded files keep their bytes and names and hints even if the names are equal or empty") {
    const Document document = texturedWith({jpegImage("a.jpg", "1"), jpegImage("a.jpg", "2"), jpegImage("", "3"),
                                            jpegImage("", "4"), jpegImage("b.jpg", "1"), jpegImage("a.jpg", "1")});
    imageOf(document.root, 1)->writeHint = Image::WriteHint::NoPreference;
    const std::string format = EACH_ENCODING;
    checkComesBack(document, format);

    const TemporaryFolder folder;
    write(document, folder / ("scene." + format));
    CHECK(folder.files().size() == (format == "osgb" ? 1 : 6));
    CHECK(save(parse(folder.read("scene." + format)), "osgb") == save(document, "osgb"));
}

TEST_CASE("text names a side file that holds the embedded file and lies in the output's folder") {
    const auto image = jpegImage(GENERATE("roof.jpg", "../../roof.jpg", "/tmp/roof.jpg", "C:\\maps\\roof.jpg", "roof"));
    const std::string name = "out/scene." + EACH_TEXTUAL_ENCODING;
    const TemporaryFolder folder;
    folder.write(name, "");
    write(texturedWith({image}), folder / name);
    REQUIRE(folder.files().size() == 2);
    const std::filesystem::path sideFile = folder.files()[0];
    CHECK(sideFile.parent_path() == "out");
    CHECK(sideFile.extension() == ".jpg");
    CHECK(readFile(folder / sideFile) == image->data);
    CHECK(contains(folder.read(name), sideFile.filename().string()));
}

TEST_CASE("a side file never replaces a different file") {
    const TemporaryFolder folder;
    const Document document = texturedWith({jpegImage("a.jpg"), jpegImage("b.jpg")});
    write(document, folder / "x.osgt");
    write(document, folder / "y.osgt");
    const std::vector<std::string> files = folder.files();
    REQUIRE(files.size() == 4);

    std::filesystem::remove(folder / files[0]);
    folder.write(files[1], "mine");
    CHECK(errorOf([&] { write(document, folder / "z.osgt"); }).code() == ErrorCode::Io);
    CHECK(folder.read(files[1]) == "mine");
    CHECK(folder.files() == std::vector(files.begin() + 1, files.end()));
}

TEST_CASE("a side file that would leave the output's folder is refused") {
    const TemporaryFolder folder;
    std::filesystem::create_directory(folder / "out");
    std::filesystem::create_directory_symlink(folder.path(), folder / "out/link");
    for (const std::string& name : {(folder / "x").string(), {"../x"}, {"a/../../x"}, {"link/x"}, {"scene.osgt"}}) {
        CAPTURE(name);
        CHECK_THROWS_AS(write(tiny(), folder / "out/scene.osgt", {.sideFiles = {{name, {1}}}}), Error);
        CHECK(folder.files().empty());
    }
}

TEST_CASE("a file name that is edited in text replaces the embedded file") {
    const std::string text = save(texturedWith({jpegImage("a.jpg")}), EACH_TEXTUAL_ENCODING);
    Warnings warnings;
    const std::string edited = std::string(text).replace(text.find("a.jpg"), 5, "new.png");
    const auto image = imageOf(parse(edited, {.onWarning = warnings.collector()}).root);
    CHECK(image->fileName == "new.png");
    CHECK(image->storage == Image::Storage::External);
    CHECK(warnings.mention("replaces the embedded \"a.jpg\""));
}

TEST_CASE("a tile with a JPEG of 185 KB is no larger after a round trip") {
    std::mt19937 random(1);
    std::string noise(185'000, '\0');
    for (char& byte : noise) byte = static_cast<char>(random());
    const std::string tile =
        save(texturedWith({jpegImage("tile.jpg", noise)}), "osgb", {.compressor = GENERATE("none", "zlib")});
    CHECK(tile.size() < noise.size() + 1000);
    CHECK((save(roundTrip(parse(tile), EACH_ENCODING), "osgb") == tile));
}

TEST_CASE("mipmapped and compressed and 3D and padded and empty images come back") {
    const auto mipmapped = pixelImage(4, 2, counting(11));
    mipmapped->mipmapOffsets = {8, 10};
    const auto dxt = pixelImage(8, 4, counting(24));
    dxt->internalTextureFormat = dxt->pixelFormat = GlEnum::CompressedRgbS3tcDxt1;
    dxt->mipmapOffsets = {16};
    const auto volume = pixelImage(5, 5, counting(125));
    volume->depth = 5;
    volume->origin = Image::Origin::TopLeft;
    const auto padded = pixelImage(3, 2, counting(8));
    padded->packing = 4;
    padded->allocationMode = Image::AllocationMode::MallocFree;
    const auto emptyFile = jpegImage("none.jpg");
    emptyFile->data.clear();
    checkComesBack(
        texturedWith({mipmapped, dxt, volume, padded, make<Image>(), pixelImage(64, 64, {}), emptyFile, dxt}),
        EACH_ENCODING);
}

TEST_CASE("an image with a file name and no pixels keeps its FileName") {
    const auto image = make<Image>();
    image->fileName = "wood.png";
    image->storage = GENERATE(Image::Storage::Pixels, Image::Storage::EmbeddedFile);
    const std::string format = EACH_ENCODING;
    const std::string file = save(texturedWith({image}), format);
    CHECK(contains(file.substr(0, file.find("Annex")), "wood.png"));
    checkComesBack(texturedWith({image}), format);
}

TEST_CASE("an empty image whose name is only in the annex gets it from there") {
    const auto image = make<Image>();
    image->fileName = "wood.png";
    std::string text = save(texturedWith({image}), "osgt");
    text.erase(text.find("wood.png"), image->fileName.size());
    checkSame(texturedWith({image}), parse(text));
}

TEST_CASE("text pixels may be one string or one for each level or row or none") {
    for (const char* data : {R"(2 { "AQIDBAU=" })", R"(2 { "AQIDBA==" "BQ==" })", R"(2 { "AQI=" "AwQ=" "BQ==" })"}) {
        const auto image = imageWithData(data);
        CHECK(image->data == Bytes{1, 2, 3, 4, 5});
        CHECK(image->mipmapOffsets == std::vector<std::uint32_t>{4});
        CHECK(image->name == "after");
    }
    CHECK(imageWithData("1 { }")->name == "after");
    CHECK(contains(errorOf([] { imageWithData(R"(3 { "AQI=" })"); }).what(), "too little data"));
    CHECK(contains(errorOf([] { imageWithData(R"(1 { "A!I=" })"); }).what(), "not base64"));
}

TEST_CASE("cube maps and sequences keep their images") {
    const auto cube = make<TextureCubeMap>();
    const auto face = pixelImage(1, 1, {7});
    cube->faces = {face, jpegImage("x.jpg"), nullptr, face, pixelImage(1, 1, {8}), nullptr};
    const auto sequence = make<ImageSequence>();
    sequence->length = 4;
    sequence->fileNames = {"1.jpg", ""};
    sequence->images = {jpegImage("1.jpg"), face};
    const Document document = texturedWith({sequence});
    as<Node>(document.root)->stateSet->attributes = {{cube}};
    checkComesBack(document, EACH_ENCODING);
}

TEST_CASE("an image keeps its picture as a root and as user data") {
    const std::string format = EACH_ENCODING;
    checkComesBack(documentOf(jpegImage("a.jpg")), format);

    const auto container = make<DefaultUserDataContainer>();
    container->userObjects = {pixelImage(2, 1, {1, 2}), jpegImage("a.jpg")};
    checkComesBack(documentOf(container), format);
}

TEST_CASE("a missing external image keeps its reference") {
    const auto image = make<Image>();
    image->fileName = "..\\Maps\\no such file.PNG";
    image->storage = GENERATE(Image::Storage::External, Image::Storage::WrittenOut);
    const TemporaryFolder folder;
    const std::filesystem::path path = folder / ("scene." + EACH_ENCODING);
    write(texturedWith({image}), path);
    CHECK(imageOf(readNode(path))->fileName == image->fileName);
    CHECK(imageOf(readNode(path))->storage == image->storage);
    CHECK(folder.files().size() == 1);
}

}  // namespace osgserial::test
