#include <osgserial/assets/image_files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/texture.h>

#include <nlohmann/json.hpp>

#include "exchange_support.h"
#include "plugins/image_samples.h"

namespace osgserial::test {
namespace {

namespace files = image_samples;

Raster rasterOfFile(const Bytes& file) {
    return Raster::of(*decodeImage(standardRegistry(), file, 1 << 20)).value().inColor();
}

/// Too large to be taken for a palette.
Raster gradient(int channels, int seed = 0) {
    Raster raster{80, 80, channels};
    for (int i = 0; i < 80 * 80 * channels; ++i)
        raster.bytes.push_back(
            static_cast<std::uint8_t>(seed + i / channels % 80 + i / channels / 80 * (i % channels) / 2));
    return raster;
}

Bytes fileOf(const Raster& raster, ImageFormat format) { return encodeImage(standardRegistry(), raster, format); }

Ref<Image> embedded(Bytes file) {
    auto image = make<Image>();
    image->fileName = "picture";
    image->storage = Image::Storage::EmbeddedFile;
    image->data = std::move(file);
    return image;
}

/// An OBJ whose material has the file as this kind of map.
Ref<Object> objWithMap(const std::string& statement, const Bytes& file, Warnings* warnings = nullptr) {
    const TemporaryFolder folder;
    writeFile(folder / "map.bin", file);
    writeFile(folder / "a.mtl", files::text("newmtl m\nKd 1 1 1\n" + statement + " map.bin\n"));
    writeFile(folder / "a.obj", files::text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nusemtl m\n"
                                            "f 1/1/1 2/1/1 3/1/1\n"));
    return readObject(folder / "a.obj", {.onWarning = warnings != nullptr ? warnings->collector() : nullptr});
}

/// A scene as a .gltf with side files.
struct GltfExport {
    explicit GltfExport(const Ref<Object>& scene, TextureFormat format = TextureFormat::Keep, unsigned threads = 0) {
        write(scene, path, {.textureFormat = format, .threads = threads, .onWarning = warnings.collector()});
        json = nlohmann::json::parse(readFile(path));
    }

    std::filesystem::path imagePath(std::size_t image = 0) const {
        return folder / json.at("images").at(image).at("uri").get<std::string>();
    }
    Bytes image(std::size_t position = 0) const { return readFile(imagePath(position)); }

    TemporaryFolder folder;
    std::filesystem::path path = folder / "model.gltf";
    Warnings warnings;
    nlohmann::json json;
};

Bytes linearGreyPng() { return files::png(1, 1, 8, 0, {0, 128}, files::pngChunk("gAMA", files::big(4, {100000}))); }

}  // namespace

TEST_CASE("an export bakes in the gamma and orientation that a scene applies") {
    CHECK(rasterOfFile(GltfExport(texturedTriangle(embedded(linearGreyPng()))).image()).bytes == Bytes(3, 186));
    const Bytes turned = files::jpeg(files::exifOrientation(6));
    const Bytes exported = GltfExport(texturedTriangle(embedded(turned))).image();
    CHECK(imageFormatOf(exported) == ImageFormat::Png);
    CHECK(rasterOfFile(exported).bytes == rasterOfFile(turned).bytes);
}

TEST_CASE("a glTF's gamma and orientation are ignored, and an OBJ's orientation is followed") {
    const GltfExport model(texturedTriangle());
    writeFile(model.imagePath(), linearGreyPng());
    CHECK(firstTextureIn(readObject(model.path))->image->data == files::png(1, 1, 8, 0, {0, 128}));
    const Bytes turned = files::jpeg(files::exifOrientation(3));
    writeFile(model.imagePath(), turned);
    CHECK(firstTextureIn(readObject(model.path))->image->data == files::jpeg(files::exifOrientation(1)));
    CHECK(firstTextureIn(objWithMap("map_Kd", turned))->image->data == turned);
}

TEST_CASE("a model's DDS has its first row on top, in the scene and in a further export") {
    const Bytes redAboveBlue =
        files::dds({.width = 1, .height = 2}, files::little(4, {0x40, 0, 16, 0xF800, 0x7E0, 0x1F, 0}),
                   files::little(2, {0xF800, 0x1F}));
    const Ref<Object> scene = objWithMap("map_Kd", redAboveBlue);
    CHECK(rasterOfFile(firstTextureIn(scene)->image->data).bytes == Bytes{0, 0, 255, 255, 0, 0});
    CHECK(rasterOfFile(GltfExport(scene).image()).bytes == Bytes{0, 0, 255, 255, 0, 0});
}

TEST_CASE("a model's texture that cannot be made right is listed") {
    Warnings warnings;
    objWithMap("map_Kd", files::ddsDx10(95, Bytes(16)), &warnings);
    CHECK(warnings.mention("textures that cannot be decoded"));
}

TEST_CASE("textures take the format that is asked for, and those that have it keep their bytes") {
    using Pair = std::pair<TextureFormat, ImageFormat>;
    const auto [option, format] =
        GENERATE(Pair{TextureFormat::Jpeg, ImageFormat::Jpeg}, Pair{TextureFormat::Png, ImageFormat::Png},
                 Pair{TextureFormat::Webp, ImageFormat::Webp});
    const Raster original = gradient(3);
    for (const ImageFormat given : {ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Webp}) {
        const Bytes file = fileOf(original, given);
        const GltfExport model(objWithMap("map_Kd", file), option);
        CHECK(imageFormatOf(model.image()) == format);
        CHECK(model.imagePath().extension() == "." + std::string(fileExtensionOf(format)));
        CHECK((model.image() == file) == (given == format));
        CHECK(model.json.contains("extensionsRequired") == (format == ImageFormat::Webp));
        const Bytes back = firstTextureIn(readObject(model.path))->image->data;
        CHECK(imageFormatOf(back) != ImageFormat::Webp);
        CHECK(std::ranges::equal(rasterOfFile(back).bytes, original.bytes,
                                 [](int a, int b) { return std::abs(a - b) < 12; }));
    }
}

TEST_CASE("a WebP is exported as a plain PNG unless WebP is asked for, which only glTF holds") {
    const Bytes webp = fileOf(gradient(3), ImageFormat::Webp);
    const Ref<Object> scene = objWithMap("map_Kd", webp);
    CHECK(GltfExport(scene).image() == fileOf(rasterOfFile(webp), ImageFormat::Png));
    const TemporaryFolder folder;
    CHECK_THROWS_AS(write(scene, folder / "a.obj", {.textureFormat = TextureFormat::Webp}), Error);
    CHECK(!std::filesystem::exists(folder / "a.obj"));
}

TEST_CASE("transparency stays exact whatever the texture format") {
    const Raster original = gradient(4);
    const Bytes png = fileOf(original, ImageFormat::Png);
    const GltfExport asJpeg(texturedTriangle(embedded(png)), TextureFormat::Jpeg);
    CHECK(asJpeg.image() == png);
    CHECK(asJpeg.warnings.mention("1 of the textures did not become JPEG"));

    const Raster fromWebp = rasterOfFile(GltfExport(texturedTriangle(embedded(png)), TextureFormat::Webp).image());
    CHECK(
        std::ranges::all_of(std::array{0, 17, 79}, [&](int i) { return fromWebp.at(i, i).w == original.at(i, i).w; }));
}

TEST_CASE("a normal map loses nothing whatever the texture format") {
    const Ref<Object> scene = objWithMap("norm", fileOf(gradient(3, 9), ImageFormat::Png));
    for (const TextureFormat format : {TextureFormat::Jpeg, TextureFormat::Webp})
        CHECK(rasterOfFile(GltfExport(scene, format).image()).bytes == gradient(3, 9).bytes);
    const Bytes jpeg = fileOf(gradient(3), ImageFormat::Jpeg);
    CHECK(GltfExport(objWithMap("norm", jpeg), TextureFormat::Webp).image() == jpeg);
}

TEST_CASE("a normal map of two channels gets its third") {
    const Ref<Object> scene = objWithMap("norm", files::dds({}, files::ddsCode("BC5S"), Bytes(16)));
    CHECK(rasterOfFile(GltfExport(scene).image()).at(0, 0) == Vec4ub{128, 128, 255, 255});
}

TEST_CASE("textures are encoded to the same bytes on any number of threads, and equal ones once") {
    const auto scene = make<Group>();
    for (int i = 0; i < 8; ++i) scene->children.push_back(texturedTriangle(make<Image>(gradient(3, i % 6).toImage())));
    const GltfExport one(scene, TextureFormat::Webp, 1), many(scene, TextureFormat::Webp, 4);
    REQUIRE(one.json.at("images").size() == 6);
    CHECK(one.json == many.json);
    for (std::size_t i = 0; i < 6; ++i) CHECK(one.image(i) == many.image(i));
}

}  // namespace osgserial::test
