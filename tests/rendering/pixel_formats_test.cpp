// Raster::of() against OpenGL's own decoding.

#include <osgserial/assets/raster.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/texture.h>

#include <random>

#include "studio.h"

namespace osgserial::test {
namespace {

constexpr int noiseSide = 256;

Ref<Image> randomPixels(std::uint32_t internalFormat, std::uint32_t pixelFormat, std::uint32_t dataType = 0x1401) {
    auto image = make<Image>();
    image->width = image->height = noiseSide;
    image->depth = 1;
    image->internalTextureFormat = GlEnum{internalFormat};
    image->pixelFormat = GlEnum{pixelFormat};
    image->dataType = GlEnum{dataType};
    image->data.resize(mipmapLevelSize(*image, 0).value());
    std::mt19937 random(7);
    for (std::uint8_t& byte : image->data) byte = static_cast<std::uint8_t>(random());
    return image;
}

/// A texel to a pixel, blended so that alpha shows.
Bytes drawnTexels(const Ref<Image>& image) {
    const auto subject = square(white);
    auto& texture = attachToUnit<Texture2D>(*subject, 0, {GlEnum::Texture2D});
    texture.minFilter = texture.magFilter = GlEnum::Nearest;
    texture.image = image;
    attach<BlendFunc>(*subject);
    setMode(*subject, GlEnum::Blend);
    Studio studio;
    studio.settings.width = studio.settings.height = noiseSide;
    const Shot shot =
        studio.shoot(movedBy(Matrix{{{{4, 0, 0, 0}, {0, 4, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}}}, subject));
    CHECK(shot.warnings.empty());
    CHECK(shot.covered() > noiseSide * noiseSide / 3);
    return shot.picture.image->data;
}

int largestErrorInDecoding(const Ref<Image>& image) {
    const Bytes byOpenGl = drawnTexels(image), byUs = drawnTexels(make<Image>(Raster::of(*image).value().toImage()));
    int largest = 0;
    for (std::size_t i = 0; i < byUs.size(); ++i) largest = std::max(largest, std::abs(byOpenGl.at(i) - byUs[i]));
    return largest;
}

}  // namespace

TEST_CASE("BC7 is decoded exactly as OpenGL does it, in every mode and partition") {
    const Ref<Image> image = randomPixels(0x8E8C, 0x8E8C);
    for (std::size_t block = 0; block < image->data.size() / 16; ++block) {
        // The mode's bit, and above it the six that hold the partition or the rotation.
        const std::size_t mode = block % 8, header = (block / 8 % 64 * 2 + 1) << mode;
        std::uint8_t* bytes = &image->data[16 * block];
        bytes[0] = static_cast<std::uint8_t>(header | (std::size_t{bytes[0]} << (mode + 7)));
        bytes[1] = static_cast<std::uint8_t>(header >> 8 | (std::size_t{bytes[1]} << (mode + 7) >> 8));
    }
    CHECK(largestErrorInDecoding(image) == 0);
}

TEST_CASE("BC4 and BC5 are decoded as OpenGL does it, signed or not") {
    const std::uint32_t format = GENERATE(0x8DBBU, 0x8DBCU, 0x8DBDU, 0x8DBEU);
    CAPTURE(format);
    // Mesa interpolates with short weights and rounds down, and so strays by two steps of 255, or of 127 if signed.
    CHECK(largestErrorInDecoding(randomPixels(format, format)) <= (format % 2 == 0 ? 4 : 2));
}

TEST_CASE("BC4 has the exact values of its specification") {
    const auto redsOf = [](std::uint32_t format, std::uint8_t first, std::uint8_t last) {
        const Ref<Image> image = randomPixels(format, format);
        image->width = 4;
        image->height = 2;
        image->data = {first, last, 0x88, 0xC6, 0xFA, 0, 0, 0};  // The indices 0 to 7.
        const Raster raster = Raster::of(*image).value();
        Bytes reds;
        for (int i = 0; i < 8; ++i) reds.push_back(raster.at(i % 4, i / 4).x);
        return reds;
    };
    CHECK(redsOf(0x8DBB, 240, 30) == Bytes{240, 30, 210, 180, 150, 120, 90, 60});
    CHECK(redsOf(0x8DBB, 30, 230) == Bytes{30, 230, 70, 110, 150, 190, 0, 255});
    CHECK(redsOf(0x8DBC, 127, 0x80) == Bytes{255, 0, 182, 109, 36, 0, 0, 0});
    CHECK(redsOf(0x8DBC, 0x81, 127) == Bytes{0, 255, 0, 0, 51, 153, 0, 255});
}

TEST_CASE("packed pixels and half floats are decoded as OpenGL does it") {
    constexpr std::uint32_t rgb = 0x1907, rgba = 0x1908, bgra = 0x80E1, rgba8 = 0x8058, rgb8 = 0x8051;
    for (const std::uint32_t type : {0x8032U, 0x8362U, 0x8363U, 0x8364U}) {
        CAPTURE(type);
        CHECK(largestErrorInDecoding(randomPixels(rgb8, rgb, type)) <= 1);
    }
    for (const std::uint32_t type : {0x8033U, 0x8034U, 0x8035U, 0x8036U, 0x8365U, 0x8366U, 0x8367U, 0x8368U}) {
        CAPTURE(type);
        CHECK(largestErrorInDecoding(randomPixels(rgba8, bgra, type)) <= 1);
    }
    const Ref<Image> halves = randomPixels(rgb8, rgb, 0x140B);
    for (std::size_t high = 1; high < halves->data.size(); high += 2) halves->data[high] &= 0xBF;  // No NaN.
    CHECK(largestErrorInDecoding(halves) <= 1);
    CHECK(largestErrorInDecoding(randomPixels(rgb, rgba)) == 0);
}

}  // namespace osgserial::test
