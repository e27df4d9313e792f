#include <osgserial/assets/image_files.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/registry.h>
#include <osgserial/osgserial.h>

#include <cstring>
#include <optional>
#include <stdexcept>

#include "image_samples.h"
#include "support/catch.h"

namespace osgserial {
namespace {

using namespace image_samples;
using Offsets = std::vector<std::uint32_t>;

constexpr std::uint64_t limit = 1 << 20;

const auto& codecs() { return standardRegistry().imageCodecs(); }

const ImageCodec& codec(std::string_view name) {
    for (const auto& candidate : codecs()) {
        if (candidate->name() == name) return *candidate;
    }
    throw std::invalid_argument("no such codec");
}

Ref<Image> decode(std::string_view name, const Bytes& file) { return codec(name).decode(file, limit); }

std::optional<ErrorCode> errorOf(const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code();
    }
    return std::nullopt;
}

std::optional<ErrorCode> decodingError(std::string_view name, const Bytes& file, std::uint64_t maxBytes = limit) {
    return errorOf([&] { codec(name).decode(file, maxBytes); });
}

std::vector<std::uint16_t> shorts(const Image& image) {
    std::vector<std::uint16_t> values(image.data.size() / 2);
    std::memcpy(values.data(), image.data.data(), image.data.size());
    return values;
}

Image pixels(GlEnum format, GlEnum type, DdsSize size, unsigned packing = 1) {
    Image image;
    image.internalTextureFormat = image.pixelFormat = format;
    image.dataType = type;
    image.width = static_cast<int>(size.width);
    image.height = static_cast<int>(size.height);
    image.depth = static_cast<int>(std::max(size.depth, 1U));
    image.packing = packing;
    std::uint64_t total = 0;
    for (unsigned level = 0; level < std::max(size.levels, 1U); ++level) {
        if (level > 0) image.mipmapOffsets.push_back(static_cast<std::uint32_t>(total));
        total += mipmapLevelSize(image, level).value_or(0);
    }
    image.data = counting(total);
    return image;
}

void checkRoundTrip(std::string_view name, const Image& image) {
    CAPTURE(name, image.pixelFormat, image.dataType);
    REQUIRE(codec(name).holdsExactly(image));
    const auto back = decode(name, codec(name).encode(image));
    CHECK(std::vector{back->width, back->height, back->depth} == std::vector{image.width, image.height, image.depth});
    CHECK(back->pixelFormat == image.pixelFormat);
    CHECK(back->dataType == image.dataType);
    CHECK(back->mipmapOffsets == image.mipmapOffsets);
    CHECK(back->data == image.data);
}

void checkRefused(std::string_view name, const Image& image) {
    CAPTURE(name);
    CHECK_FALSE(codec(name).holdsExactly(image));
    CHECK(errorOf([&] { codec(name).encode(image); }) == ErrorCode::Misuse);
}

struct Sample {
    std::string_view codec;
    Bytes file;
    std::size_t trailerSize = 0;  ///< Bytes at the end that say nothing about the pixels.
};

Bytes runLengthBmp() {
    Bytes file = bmp(4, 1, 8, {1, 1, 0, 3, 0, 1, 0, 0, 0, 1}, counting(8));
    file[30] = 1;
    return file;
}

std::vector<Sample> samples() {
    return {
        {"png", png(1, 2, 8, 2, {0, 1, 2, 3, 0, 4, 5, 6})},
        {"jpeg", jpeg(exifOrientation(6))},
        {"dds", dds({.levels = 3}, ddsCode("DXT1"), counting(24))},
        {"dds", ddsDx10(41, counting(64))},
        {"sgi", sgi(false, 2, 2, 1, 2, counting(8))},
        {"sgi", sgi(true, 1, 3, 1, 1, join({big(4, {520, 3}), {3, 9, 0}})), 1},
        {"gif", gif(), 1},
        {"bmp", bmp(1, 2, 24, counting(8))},
        {"bmp", bmp(2, 1, 8, {0, 1, 0, 0}, counting(8))},
        {"bmp", runLengthBmp()},
        {"webp", encodeImage(standardRegistry(), {2, 2, 4, {}, counting(16)}, ImageFormat::Webp)},
        {"pnm", join({text("P6\n# remark\n1 2\n255\n"), counting(6)})},
        {"tga", tga(2, 1, 2, 24, 0, counting(6))},
        {"tga", tga(10, 3, 1, 16, 1, {0x81, 1, 2, 0, 3, 4})},
    };
}

}  // namespace

TEST_CASE("an image file is recognised by its own codec and no other") {
    for (const Sample& sample : samples()) {
        for (const auto& candidate : codecs()) {
            CAPTURE(sample.codec, candidate->name());
            CHECK(candidate->recognises(sample.file) == (candidate->name() == sample.codec));
        }
    }
    CHECK(codecs().back()->name() == "tga");
}

TEST_CASE("text and zeros are not taken for images") {
    for (const auto& candidate : codecs()) {
        for (const Bytes& file : {Bytes(), Bytes(600), text("BMW is a make of car, not a bitmap of any kind")}) {
            CAPTURE(candidate->name(), file.size());
            CHECK_FALSE(candidate->recognises(file));
            CHECK_THROWS_AS(candidate->decode(file, limit), Error);
        }
    }
}

TEST_CASE("an image file cut at any byte is reported as truncated") {
    for (const Sample& sample : samples()) {
        for (Bytes cut; cut.size() + sample.trailerSize < sample.file.size(); cut.push_back(sample.file[cut.size()])) {
            CAPTURE(sample.codec, cut.size());
            CHECK(decodingError(sample.codec, cut) == ErrorCode::Truncated);
        }
    }
}

TEST_CASE("an image file patched at any byte gives an error or a whole image") {
    for (const Sample& sample : samples()) {
        for (std::size_t offset = 0; offset < sample.file.size(); ++offset) {
            for (const std::uint8_t patch : Bytes{0x00, 0x01, 0x80, 0xFF}) {
                CAPTURE(sample.codec, offset, patch);
                Bytes file = sample.file;
                file[offset] = patch;
                CHECK(errorOf([&] { codec(sample.codec).portableCopy(file, limit); }) != ErrorCode::Misuse);
                if (decodingError(sample.codec, file)) continue;
                const auto image = decode(sample.codec, file);
                const Offsets& offsets = image->mipmapOffsets;
                const std::size_t lastLevelSize = image->data.size() - (offsets.empty() ? 0 : offsets.back());
                CHECK(mipmapLevelSize(*image, static_cast<unsigned>(offsets.size())) == lastLevelSize);
            }
        }
    }
}

TEST_CASE("decoding allows exactly as many bytes of pixels as the limit") {
    for (const Sample& sample : samples()) {
        CAPTURE(sample.codec);
        const std::size_t size = decode(sample.codec, sample.file)->data.size();
        CHECK_FALSE(decodingError(sample.codec, sample.file, size).has_value());
        CHECK(decodingError(sample.codec, sample.file, size - 1) == ErrorCode::LimitExceeded);
    }
}

TEST_CASE("a size that the file is too short for is refused before the limit matters") {
    constexpr unsigned side = 60000;
    CHECK(decodingError("png", png(side, side, 8, 6, {0})) == ErrorCode::Truncated);
    CHECK(decodingError("jpeg", jpeg({}, side, side)) == ErrorCode::Truncated);
    CHECK(decodingError("dds", dds({side, side}, ddsCode("DXT1"), counting(8))) == ErrorCode::Truncated);
    CHECK(decodingError("sgi", sgi(true, 1, side, side, 4, counting(8))) == ErrorCode::Truncated);
    CHECK(decodingError("gif", gif(side, side)) == ErrorCode::Truncated);
    CHECK(decodingError("bmp", bmp(side, side, 24, counting(8))) == ErrorCode::Truncated);
    CHECK(decodingError("tga", tga(10, side, side, 24, 0, {0xFF, 1, 2, 3})) == ErrorCode::Truncated);
}

TEST_CASE("a PNG decodes with its bottom row first and no padding") {
    const auto image = decode("png", png(1, 2, 8, 2, {0, 1, 2, 3, 0, 4, 5, 6}));
    CHECK(image->data == Bytes{4, 5, 6, 1, 2, 3});
    CHECK(image->origin == Image::Origin::BottomLeft);
    CHECK(image->pixelFormat == GlEnum::Rgb);
    CHECK(image->internalTextureFormat == GlEnum::Rgb);
    CHECK(image->packing == 1);
}

TEST_CASE("a PNG's samples become whole bytes or native 16-bit numbers") {
    CHECK(decode("png", png(2, 1, 4, 0, {0, 0x1F}))->data == Bytes{0x11, 0xFF});
    const auto deep = decode("png", png(1, 1, 16, 0, {0, 0x12, 0x34}));
    CHECK(deep->dataType == GlEnum::UnsignedShort);
    CHECK(shorts(*deep) == std::vector<std::uint16_t>{0x1234});
}

TEST_CASE("a PNG's palette and transparency are expanded") {
    const Bytes chunks = join({pngChunk("PLTE", counting(6)), pngChunk("tRNS", {70})});
    CHECK(decode("png", png(2, 1, 8, 3, {0, 1, 0}, chunks))->data == Bytes{4, 5, 6, 255, 1, 2, 3, 70});
    CHECK(decode("png", png(2, 1, 8, 0, {0, 7, 8}, pngChunk("tRNS", {0, 7})))->data == Bytes{7, 0, 8, 255});
}

TEST_CASE("a PNG that states a linear gamma is brightened as in OpenSceneGraph") {
    CHECK(decode("png", png(1, 1, 8, 0, {0, 0xA1}, pngChunk("gAMA", big(4, {100000}))))->data == Bytes{0xCF});
}

TEST_CASE("a JPEG decodes with its bottom row first") {
    const auto image = decode("jpeg", jpeg());
    CHECK(image->pixelFormat == GlEnum::Luminance);
    CHECK(image->data == join({Bytes(64, 128), Bytes(64, 144)}));
}

TEST_CASE("a JPEG is turned as its Exif data says") {
    CHECK(decode("jpeg", jpeg(exifOrientation(3)))->data == join({Bytes(64, 144), Bytes(64, 128)}));
    const auto clockwise = decode("jpeg", jpeg(exifOrientation(6)));
    REQUIRE(clockwise->width == 16);
    CHECK(Bytes(clockwise->data.begin(), clockwise->data.begin() + 16) == join({Bytes(8, 128), Bytes(8, 144)}));
}

TEST_CASE("a JPEG whose data ends before its picture does is an error") {
    CHECK(decodingError("jpeg", jpeg({}, 64, 64)) == ErrorCode::Malformed);
}

TEST_CASE("a TGA decodes to RGB with its bottom row first, whichever row it starts with") {
    CHECK(decode("tga", tga(2, 1, 2, 24, 0x00, counting(6)))->data == Bytes{3, 2, 1, 6, 5, 4});
    CHECK(decode("tga", tga(2, 1, 2, 24, 0x20, counting(6)))->data == Bytes{6, 5, 4, 3, 2, 1});
    CHECK(decode("tga", tga(11, 3, 1, 8, 0, {0x81, 7, 0, 9}))->data == Bytes{7, 7, 9});
}

TEST_CASE("a PPM or PGM decodes with its bottom row first from bytes or from text") {
    CHECK(decode("pnm", join({text("P6 1 2 255\n"), counting(6)}))->data == Bytes{4, 5, 6, 1, 2, 3});
    CHECK(decode("pnm", text("P2\n1 2\n100\n10 100"))->data == Bytes{255, 25});
    CHECK(shorts(*decode("pnm", join({text("P5 1 1 65535\n"), counting(2)}))) == std::vector<std::uint16_t>{0x0102});
}

TEST_CASE("a 16-bit TGA keeps its alpha bit") {
    const Bytes file = tga(2, 2, 1, 16, 1, little(2, {0xFC00, 0x001F}));
    CHECK(decode("tga", file)->data == Bytes{0xF8, 0, 0, 0xFF, 0, 0, 0xF8, 0});
}

TEST_CASE("a BMP decodes as OpenSceneGraph holds it") {
    const auto image = decode("bmp", bmp(1, 2, 24, counting(8)));
    CHECK(image->data == Bytes{3, 2, 1, 7, 6, 5});
    CHECK(image->internalTextureFormat == GlEnum{3});
    CHECK(decode("bmp", bmp(1, -2, 24, counting(8)))->data == image->data);
    CHECK(decode("bmp", bmp(1, 1, 32, counting(4)))->data == Bytes{3, 2, 1, 255});
    CHECK(decode("bmp", bmp(1, 1, 16, {0xFF, 0x7F, 0, 0}))->data == Bytes{0xF8, 0xF8, 0xF8});
    CHECK(decode("bmp", bmp(1, 1, 8, {1, 0, 0, 0}, counting(8)))->data == Bytes{7, 6, 5, 255});
}

TEST_CASE("a GIF's transparent pixels and border have the background colour") {
    CHECK(decode("gif", gif())->data == Bytes{1, 2, 3, 0, 1, 2, 3, 255});
    CHECK(decode("gif", gif(1, 3))->data == Bytes{1, 2, 3, 255, 1, 2, 3, 0, 1, 2, 3, 255});
}

TEST_CASE("an SGI image's planes are interleaved") {
    const auto image = decode("sgi", sgi(false, 1, 1, 2, 3, counting(6)));
    CHECK(image->pixelFormat == GlEnum::Rgb);
    CHECK(image->data == Bytes{1, 3, 5, 2, 4, 6});
    CHECK(shorts(*decode("sgi", sgi(false, 2, 1, 1, 2, counting(4)))) == std::vector<std::uint16_t>{0x0102, 0x0304});
}

TEST_CASE("an SGI image's runs are expanded, but never past the end of a row") {
    const Bytes table = big(4, {520, 12});
    CHECK(decode("sgi", sgi(true, 1, 4, 1, 1, join({table, {2, 9, 0x82, 1, 2, 0}})))->data == Bytes{9, 9, 1, 2});
    CHECK(shorts(*decode("sgi", sgi(true, 2, 3, 1, 1, join({table, big(2, {2, 900, 0x81, 1000, 0})})))) ==
          std::vector<std::uint16_t>{900, 900, 1000});
    CHECK(decodingError("sgi", sgi(true, 1, 4, 1, 1, join({table, {5, 9, 0}}))) == ErrorCode::Malformed);
}

TEST_CASE("a DDS keeps its blocks and mipmaps as they lie in the file") {
    const auto image = decode("dds", dds({.width = 10, .height = 6, .levels = 9}, ddsCode("DXT1"), counting(80)));
    CHECK(image->pixelFormat == GlEnum::CompressedRgbS3tcDxt1);
    CHECK(image->mipmapOffsets == Offsets{48, 64, 72});
    CHECK(image->data == counting(80));
}

TEST_CASE("a DDS format is found by its masks or its DX10 header") {
    const Bytes bgr = little(4, {0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF, 0});
    const auto volume = decode("dds", dds({.width = 1, .height = 1, .depth = 2, .levels = 2}, bgr, counting(9)));
    CHECK(volume->pixelFormat == GlEnum{0x80E0});
    CHECK(volume->depth == 2);
    CHECK(volume->mipmapOffsets == Offsets{6});

    const auto floats = decode("dds", ddsDx10(41, counting(64)));
    CHECK(floats->dataType == GlEnum::Float);
    CHECK(floats->data == counting(64));
    CHECK(decodingError("dds", ddsDx10(103, counting(64))) == ErrorCode::Unsupported);
}

TEST_CASE("PNG gives back 8-bit and 16-bit pixels of one to four channels") {
    for (const GlEnum format : {GlEnum::Luminance, GlEnum::LuminanceAlpha, GlEnum::Rgb, GlEnum::Rgba}) {
        checkRoundTrip("png", pixels(format, GlEnum::UnsignedByte, {5, 3}));
        checkRoundTrip("png", pixels(format, GlEnum::UnsignedShort, {5, 3}));
    }
}

TEST_CASE("DDS gives back compressed, mipmapped, deep and float pixels") {
    checkRoundTrip("dds", pixels(GlEnum::CompressedRgbS3tcDxt1, GlEnum::UnsignedByte, {10, 6, 1, 4}));
    checkRoundTrip("dds", pixels(GlEnum::CompressedRgbaS3tcDxt1, GlEnum::UnsignedByte, {}));
    checkRoundTrip("dds", pixels(GlEnum::CompressedRgbaS3tcDxt5, GlEnum::UnsignedByte, {8, 8, 4, 2}));
    checkRoundTrip("dds", pixels(GlEnum::Alpha, GlEnum::UnsignedByte, {4, 2, 8, 4}));
    checkRoundTrip("dds", pixels(GlEnum::LuminanceAlpha, GlEnum::UnsignedShort, {5, 3, 1, 3}));
    checkRoundTrip("dds", pixels(GlEnum{0x80E1}, GlEnum::UnsignedByte, {}));
    checkRoundTrip("dds", pixels(GlEnum::Rgba, GlEnum::Float, {}));
    checkRoundTrip("dds", pixels(GlEnum::Rgb, GlEnum::Float, {3, 2, 2}));
}

TEST_CASE("encoding drops only the padding of rows") {
    const Image flat = pixels(GlEnum::Rgb, GlEnum::UnsignedByte, {1, 2}, 4);
    CHECK(decode("png", codec("png").encode(flat))->data == Bytes{1, 2, 3, 5, 6, 7});
    const Image mipmapped = pixels(GlEnum::Rgb, GlEnum::UnsignedByte, {1, 2, 1, 2}, 4);
    CHECK(decode("dds", codec("dds").encode(mipmapped))->data == Bytes{1, 2, 3, 5, 6, 7, 9, 10, 11});
}

TEST_CASE("an image that would not come back the same is refused") {
    checkRefused("png", pixels(GlEnum::Rgb, GlEnum::Float, {}));
    checkRefused("png", pixels(GlEnum::Alpha, GlEnum::UnsignedByte, {}));
    checkRefused("png", pixels(GlEnum::Rgb, GlEnum::UnsignedByte, {.depth = 2}));
    checkRefused("png", pixels(GlEnum::Rgb, GlEnum::UnsignedByte, {.levels = 2}));
    checkRefused("dds", pixels(GlEnum::Etc1Rgb8, GlEnum::UnsignedByte, {}));
    checkRefused("dds", pixels(GlEnum::Rgb, GlEnum::UnsignedByte, {.levels = 4}));

    const Image plain = pixels(GlEnum::Rgba, GlEnum::UnsignedByte, {});
    for (const auto* name : {"jpeg", "sgi", "gif", "bmp", "tga"}) checkRefused(name, plain);

    std::vector<Image> changed(4, plain);
    changed[0].origin = Image::Origin::TopLeft;
    changed[1].internalTextureFormat = GlEnum{0x8C43};  // SRGB8_ALPHA8
    changed[2].data.pop_back();
    changed[3].storage = Image::Storage::EmbeddedFile;
    for (const Image& image : changed) {
        checkRefused("png", image);
        checkRefused("dds", image);
    }
}

}  // namespace osgserial
