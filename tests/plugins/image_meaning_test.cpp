// Image files as their formats mean them, where OpenSceneGraph has other habits.

#include <osgserial/assets/image_files.h>
#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>

#include <algorithm>
#include <array>
#include <random>

#include "image_samples.h"
#include "support/scenes.h"

namespace osgserial {
namespace {

namespace files = image_samples;
constexpr std::uint64_t enoughBytes = 1 << 20;

/// RGB, or RGBA unless it is opaque, with the bottom row first.
Raster colorsOf(const Ref<Image>& image) { return Raster::of(*image).value().inColor(); }

Raster colorsInScene(const Bytes& file) { return colorsOf(decodeImage(standardRegistry(), file, enoughBytes)); }

Bytes portable(Bytes file) {
    std::string name;
    makePortable(standardRegistry(), name, file, enoughBytes);
    return file;
}

/// Also checks that the portable copy shows the same in a scene.
Bytes colorsAsSpecified(const Bytes& file) {
    const Raster meant = colorsOf(requireImageCodec(standardRegistry(), file).decodeAsSpecified(file, enoughBytes));
    CHECK(colorsInScene(portable(file)).bytes == meant.bytes);
    return meant.bytes;
}

Bytes asGreys(const Bytes& values) {
    Bytes rgb;
    for (const std::uint8_t value : values) rgb.insert(rgb.end(), 3, value);
    return rgb;
}

Bytes noise(std::size_t size) {
    std::mt19937 random(19);
    Bytes bytes(size);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    return bytes;
}

Bytes upsideDown(const Raster& raster) {
    const auto rowSize = std::ptrdiff_t{raster.width} * raster.channels;
    Bytes turned;
    for (auto end = raster.bytes.end(); end != raster.bytes.begin(); end -= rowSize)
        turned.insert(turned.end(), end - rowSize, end);
    return turned;
}

Bytes withByte(Bytes file, std::size_t offset, std::uint8_t value) {
    file.at(offset) = value;
    return file;
}

}  // namespace

TEST_CASE("a file that OpenSceneGraph shows rightly keeps its bytes") {
    for (const Bytes& file :
         {files::png(1, 1, 8, 0, {0, 128}, files::pngChunk("gAMA", files::big(4, {45455}))),
          files::jpeg(files::exifOrientation(6)), files::bmp(1, 2, 24, files::counting(8)),
          files::bmp(1, 1, 32, {1, 2, 3, 0}), files::tga(2, 1, 2, 32, 0x28, files::counting(8)), files::gif(),
          files::tiff(1, 2, {1, 2}), files::text("P5 1 1 255 x"), files::text("no image")}) {
        CHECK(portable(file) == file);
    }
}

TEST_CASE("a PNG loses its gamma chunk and nothing else") {
    const Bytes comment = files::pngChunk("tEXt", files::counting(3));
    const Bytes linear =
        files::png(1, 1, 8, 0, {0, 128}, files::join({files::pngChunk("gAMA", files::big(4, {100000})), comment}));
    CHECK(colorsAsSpecified(linear) == asGreys({128}));
    CHECK(portable(linear) == files::png(1, 1, 8, 0, {0, 128}, comment));
}

TEST_CASE("a JPEG's orientation is reset in place") {
    Bytes file = files::jpeg(files::exifOrientation(6));
    CHECK(jpegOrientation(file) == 6);
    resetJpegOrientation(file);
    CHECK(file == files::jpeg(files::exifOrientation(1)));
}

TEST_CASE("a CMYK JPEG becomes RGB") {
    // Each channel is one block, 16 above or below the middle.
    const auto tableOfOneCode = [](std::uint8_t table, std::uint8_t symbol) {
        return files::jpegSegment(0xC4, files::join({{table, 1}, Bytes(15), {symbol}}));
    };
    const Bytes file =
        files::join({{0xFF, 0xD8},
                     files::jpegSegment(0xEE, files::join({files::text("Adobe"), {0, 100, 0, 0, 0, 0, 0}})),
                     files::jpegSegment(0xDB, files::join({{0}, Bytes(64, 128)})),
                     files::jpegSegment(0xC0, {8, 0, 1, 0, 1, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0}),
                     tableOfOneCode(0x00, 1),
                     tableOfOneCode(0x10, 0),
                     files::jpegSegment(0xDA, {4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0}),
                     {0b010'000'00, 0b0'010'1111, 0xFF, 0xD9}});
    CHECK(colorsAsSpecified(file) == Bytes{81, 63, 63});
    CHECK(imageFormatOf(portable(file)) == ImageFormat::Png);
}

TEST_CASE("a TIFF is turned in all eight ways, but not in a scene") {
    const std::array<Bytes, 8> shown{{{4, 5, 6, 1, 2, 3},
                                      {6, 5, 4, 3, 2, 1},
                                      {3, 2, 1, 6, 5, 4},
                                      {1, 2, 3, 4, 5, 6},
                                      {3, 6, 2, 5, 1, 4},
                                      {6, 3, 5, 2, 4, 1},
                                      {4, 1, 5, 2, 6, 3},
                                      {1, 4, 2, 5, 3, 6}}};
    for (std::uint32_t orientation = 1; orientation <= 8; ++orientation) {
        CAPTURE(orientation);
        const Bytes file = files::tiff(3, 2, files::counting(6), {{274, {orientation}}});
        CHECK(colorsAsSpecified(file) == asGreys(shown.at(orientation - 1)));
        CHECK(colorsInScene(file).bytes == asGreys(shown[0]));
    }
}

TEST_CASE("a TIFF's planes, alpha and inks mean what they say") {
    const Bytes planar =
        files::tiff(1, 1, {200, 100, 50, 128},
                    {{262, {2}}, {277, {4}}, {284, {2}}, {338, {2}}, {273, {8, 9, 10, 11}}, {279, {1, 1, 1, 1}}});
    CHECK(colorsAsSpecified(planar) == Bytes{200, 100, 50, 128});
    CHECK(colorsInScene(planar).bytes == Bytes{200, 100, 50, 128});
    CHECK(colorsAsSpecified(files::tiff(1, 1, {20, 51}, {{277, {2}}, {338, {1}}})) == Bytes{100, 100, 100, 51});
    CHECK(colorsAsSpecified(files::tiff(1, 1, {20, 20, 51, 51}, {{258, {16}}, {277, {2}}, {338, {1}}})) ==
          Bytes{100, 100, 100, 51});
    CHECK(colorsAsSpecified(files::tiff(1, 1, {255, 0, 0, 55, 9}, {{262, {5}}, {277, {5}}, {338, {2}}})) ==
          Bytes{0, 200, 200, 9});
    CHECK(colorsAsSpecified(files::tiff(1, 1, {55}, {{262, {0}}})) == asGreys({200}));
}

TEST_CASE("a BMP has its rows, alpha and runs as Windows shows them") {
    CHECK(colorsAsSpecified(files::bmp(1, -2, 24, files::counting(8))) == Bytes{7, 6, 5, 3, 2, 1});
    CHECK(colorsAsSpecified(files::bmp(1, 1, 32, {1, 2, 3, 4})) == Bytes{3, 2, 1, 4});
    CHECK(colorsAsSpecified(files::bmp(1, 1, 16, {0, 0x7C, 0, 0})) == Bytes{255, 0, 0});

    constexpr std::size_t compression = 30;
    const Bytes greys{10, 10, 10, 0, 20, 20, 20, 0, 30, 30, 30, 0};
    const Bytes runs8 = files::bmp(4, 2, 8, {1, 2, 0, 3, 1, 0, 1, 0, 0, 0, 0, 2, 2, 0, 9, 1, 0, 1}, greys);
    CHECK(colorsAsSpecified(withByte(runs8, compression, 1)) == asGreys({30, 20, 10, 20, 10, 10, 20, 20}));
    const Bytes runs4 = files::bmp(6, 1, 4, {3, 0x12, 0, 3, 0x02, 0x10, 0, 1}, greys);
    CHECK(colorsAsSpecified(withByte(runs4, compression, 2)) == asGreys({20, 30, 20, 10, 30, 20}));
}

TEST_CASE("a TGA has its origin and alpha as its header and footer say") {
    CHECK(colorsAsSpecified(files::tga(3, 2, 2, 8, 0x30, files::counting(4))) == asGreys({4, 3, 2, 1}));
    CHECK(colorsAsSpecified(files::tga(2, 1, 1, 16, 0, {0, 0x7C})) == Bytes{255, 0, 0});
    CHECK(colorsAsSpecified(files::tga(2, 1, 1, 32, 0, {1, 2, 3, 0})) == Bytes{3, 2, 1});
    const auto withAlphaType = [](std::uint8_t type) {
        return files::join({files::tga(2, 1, 1, 32, 8, {0, 10, 20, 51}),
                            Bytes(494),
                            {type},
                            files::little(4, {22, 0}),
                            files::text("TRUEVISION-XFILE."),
                            {0}});
    };
    CHECK(colorsAsSpecified(withAlphaType(2)) == Bytes{20, 10, 0});
    CHECK(colorsAsSpecified(withAlphaType(3)) == Bytes{20, 10, 0, 51});
    CHECK(colorsAsSpecified(withAlphaType(4)) == Bytes{100, 50, 0, 51});
}

TEST_CASE("a binary PGM is stretched to its largest value") {
    CHECK(colorsAsSpecified(files::join({files::text("P5 2 1 15 "), {15, 3}})) == asGreys({255, 51}));
}

TEST_CASE("a DDS is turned over with its blocks and mipmaps intact") {
    const std::string code = GENERATE("DXT1", "DXT3", "DXT5", "ATI2");
    Bytes format = files::ddsCode(code), blocks = noise(80);
    format[0] |= 1;  // With alpha, which DXT1 has in a block whose first colour is black.
    blocks[0] = blocks[1] = 0;
    blocks[4] |= 3;
    const Bytes file = files::dds({.width = 4, .height = 8, .levels = 4}, format, blocks);
    const Ref<Image> stored = decodeImage(standardRegistry(), file, enoughBytes);
    const Ref<Image> turned = decodeImage(standardRegistry(), portable(file), enoughBytes);
    REQUIRE(turned->pixelFormat == stored->pixelFormat);
    REQUIRE(turned->mipmapOffsets == stored->mipmapOffsets);
    for (unsigned level = 0; level < 4; ++level) {
        CAPTURE(code, level);
        const auto rasterOfLevel = [&](Image image) {
            const ByteView bytes = mipmapLevelsOf(image).at(level);
            image.data = Bytes(bytes.begin(), bytes.end());
            image.width = std::max(4 >> level, 1);
            image.height = 8 >> level;
            return Raster::of(image).value();
        };
        CHECK(rasterOfLevel(*turned).bytes == upsideDown(rasterOfLevel(*stored)));
    }
}

TEST_CASE("a DDS whose blocks cannot be turned becomes a PNG") {
    for (const Bytes& file : {files::ddsDx10(98, noise(16)), files::ddsDx10(99, noise(16)),
                              files::dds({.width = 4, .height = 6}, files::ddsCode("DXT5"), noise(32))}) {
        CHECK(colorsAsSpecified(file) == upsideDown(colorsInScene(file)));
        CHECK(imageFormatOf(portable(file)) == ImageFormat::Png);
    }
}

TEST_CASE("a DDS has grey for one channel, and transparency in DXT1 without a flag") {
    const auto pixelOf = [](std::string_view code, const Bytes& block) {
        return colorsAsSpecified(files::dds({.width = 1, .height = 1}, files::ddsCode(code), block));
    };
    CHECK(pixelOf("ATI1", {200, 50, 0, 0, 0, 0, 0, 0}) == asGreys({200}));
    CHECK(pixelOf("BC4S", {0, 0, 0, 0, 0, 0, 0, 0}) == asGreys({128}));
    CHECK(pixelOf("DXT1", {0, 0, 0, 0, 3, 0, 0, 0}) == Bytes{0, 0, 0, 0});
}

TEST_CASE("PNG and lossless WebP give a raster back, and WebP survives in its portable copy") {
    const Raster raster{3, 2, 4, {}, withByte(noise(24), 3, 0)};
    CHECK(colorsInScene(encodeImage(standardRegistry(), raster, ImageFormat::Png)).bytes == raster.bytes);
    const Bytes webp = encodeImage(standardRegistry(), raster, ImageFormat::Webp, 100);
    CHECK(colorsAsSpecified(webp) == raster.bytes);

    std::string name = "a/Wall.WEBP";
    Bytes copy = webp;
    makePortable(standardRegistry(), name, copy, enoughBytes);
    CHECK(name == "a/Wall.png");
    CHECK(std::ranges::equal(findPngChunk(copy, originalWebpChunk).value(), webp));
}

TEST_CASE("lossy encoding keeps a picture the right way up, and never drops transparency") {
    Raster halves{24, 32, 1, {}, Bytes(std::size_t{24} * 16, 40)};
    halves.bytes.resize(std::size_t{24} * 32, 200);
    const ImageFormat format = GENERATE(ImageFormat::Jpeg, ImageFormat::Webp);
    const Bytes file = encodeImage(standardRegistry(), halves, format);
    CHECK(imageFormatOf(file) == format);
    CHECK(sizeOfImageFile(standardRegistry(), file) == Vec3i{24, 32, 1});
    CHECK(std::abs(colorsInScene(file).at(0, 0).x - 40) <= 2);
    CHECK(std::abs(colorsInScene(file).at(0, 31).x - 200) <= 2);

    const Raster faint{1, 1, 2, {}, {9, 77}};
    if (format == ImageFormat::Jpeg) {
        CHECK_THROWS_AS(encodeImage(standardRegistry(), faint, format), Error);
    } else {
        CHECK(colorsInScene(encodeImage(standardRegistry(), faint, format)).at(0, 0).w == 77);
    }
}

}  // namespace osgserial
