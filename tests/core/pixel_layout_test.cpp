#include <osgserial/core/pixel_layout.h>

#include <limits>
#include <vector>

#include "support/catch.h"

namespace osgserial {
namespace {

using Sizes = std::vector<std::uint64_t>;

Image imageOf(GlEnum format, GlEnum type, int width, int height, int depth = 1, unsigned packing = 1) {
    Image image;
    image.pixelFormat = format;
    image.dataType = type;
    image.width = width;
    image.height = height;
    image.depth = depth;
    image.packing = packing;
    return image;
}

Sizes levelSizes(const Image& image, unsigned count) {
    Sizes sizes;
    for (unsigned level = 0; level < count; ++level) sizes.push_back(mipmapLevelSize(image, level).value_or(0));
    return sizes;
}

std::optional<std::uint64_t> pixelSize(std::uint32_t format, std::uint32_t type) {
    return mipmapLevelSize(imageOf(GlEnum{format}, GlEnum{type}, 1, 1), 0);
}

}  // namespace

TEST_CASE("a pixel takes its components times the size of its type") {
    CHECK(pixelSize(0x1909, 0x1401) == 1U);   // LUMINANCE, UNSIGNED_BYTE
    CHECK(pixelSize(0x80E0, 0x1403) == 6U);   // BGR, UNSIGNED_SHORT
    CHECK(pixelSize(0x8227, 0x140B) == 4U);   // RG, HALF_FLOAT
    CHECK(pixelSize(0x8D99, 0x1404) == 16U);  // RGBA_INTEGER, INT
    CHECK(pixelSize(0x1902, 0x1406) == 4U);   // DEPTH_COMPONENT, FLOAT
}

TEST_CASE("a packed type holds a whole pixel") {
    CHECK(pixelSize(0x1907, 0x8032) == 1U);  // RGB, UNSIGNED_BYTE_3_3_2
    CHECK(pixelSize(0x1907, 0x8363) == 2U);  // RGB, UNSIGNED_SHORT_5_6_5
    CHECK(pixelSize(0x80E1, 0x8367) == 4U);  // BGRA, UNSIGNED_INT_8_8_8_8_REV
    CHECK(pixelSize(0x84F9, 0x8DAD) == 8U);  // DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV
}

TEST_CASE("a sized internal format can serve as the pixel format") {
    CHECK(pixelSize(0x8815, 0x1406) == 12U);  // RGB32F, FLOAT
    CHECK(pixelSize(0x881F, 0x140B) == 4U);   // LUMINANCE_ALPHA16F, HALF_FLOAT
    CHECK(pixelSize(0x8043, 0x1401) == 1U);   // LUMINANCE4_ALPHA4, UNSIGNED_BYTE
}

TEST_CASE("the rows of every level are padded to the packing") {
    CHECK(levelSizes(imageOf(GlEnum::Rgb, GlEnum::UnsignedByte, 5, 3, 1, 1), 3) == Sizes{45, 6, 3});
    CHECK(levelSizes(imageOf(GlEnum::Rgb, GlEnum::UnsignedByte, 5, 3, 1, 4), 3) == Sizes{48, 8, 4});
    CHECK(levelSizes(imageOf(GlEnum::Rgb, GlEnum::UnsignedByte, 5, 3, 1, 0), 3) == Sizes{45, 6, 3});
}

TEST_CASE("a bitmap's rows are rounded up to whole bytes") {
    CHECK(mipmapLevelSize(imageOf(GlEnum::Luminance, GlEnum{0x1A00}, 9, 2), 0) == 4U);
}

TEST_CASE("every side of a volume halves down to one") {
    const Image volume = imageOf(GlEnum::Rgba, GlEnum::UnsignedByte, 4, 2, 8);
    CHECK(levelSizes(volume, 4) == Sizes{256, 32, 8, 4});
    CHECK(mipmapLevelSize(volume, 1000) == 4U);
}

TEST_CASE("compressed levels are counted in whole blocks") {
    const auto sizes = [](GlEnum format, int width, int height, int depth = 1) {
        return levelSizes(imageOf(format, GlEnum::Zero, width, height, depth, 4), 4);
    };
    CHECK(sizes(GlEnum::CompressedRgbS3tcDxt1, 10, 6) == Sizes{48, 16, 8, 8});
    CHECK(sizes(GlEnum::CompressedRgbS3tcDxt1, 8, 8, 4) == Sizes{128, 16, 8, 8});
    CHECK(sizes(GlEnum::CompressedRgbaS3tcDxt5, 8, 8) == Sizes{64, 16, 16, 16});
    CHECK(sizes(GlEnum::Etc1Rgb8, 16, 16) == Sizes{128, 32, 8, 8});
    CHECK(sizes(GlEnum{0x8E8C}, 8, 8) == Sizes{64, 16, 16, 16});     // BPTC
    CHECK(sizes(GlEnum{0x93B1}, 20, 12) == Sizes{192, 64, 16, 16});  // ASTC 5x4
    CHECK(sizes(GlEnum{0x93DD}, 25, 12) == Sizes{48, 16, 16, 16});   // ASTC 12x12, sRGB
    // PVRTC never has fewer than two blocks a side.
    CHECK(sizes(GlEnum::CompressedRgbPvrtc4bppv1, 16, 16) == Sizes{128, 32, 32, 32});
    CHECK(sizes(GlEnum::CompressedRgbPvrtc2bppv1, 32, 32) == Sizes{256, 64, 32, 32});
}

TEST_CASE("only formats with blocks count as compressed") {
    CHECK(isCompressedFormat(GlEnum::CompressedRgbaS3tcDxt3));
    CHECK(isCompressedFormat(GlEnum::CompressedRg11Eac));
    CHECK_FALSE(isCompressedFormat(GlEnum::Rgba));
    CHECK_FALSE(isCompressedFormat(GlEnum::CompressedRgb));  // Only a request to the driver.
    CHECK_FALSE(isCompressedFormat(GlEnum{0x93BE}));         // One past the last ASTC format.
}

TEST_CASE("an image with a side of zero takes no bytes") {
    CHECK(mipmapLevelSize(imageOf(GlEnum::Rgb, GlEnum::UnsignedByte, 4, 0), 0) == 0U);
}

TEST_CASE("unknown formats and absurd sizes have no level size") {
    constexpr int most = std::numeric_limits<int>::max();
    CHECK_FALSE(pixelSize(0x1234, 0x1401).has_value());
    CHECK_FALSE(pixelSize(0x1907, 0x1234).has_value());
    CHECK_FALSE(mipmapLevelSize(imageOf(GlEnum::Rgb, GlEnum::UnsignedByte, -1, 1), 0).has_value());
    CHECK_FALSE(mipmapLevelSize(imageOf(GlEnum::Rgba, GlEnum::Double, most, most, most, 0xFFFFFFFF), 0).has_value());
    // The product is 2 to the 64th, which would wrap to zero.
    CHECK_FALSE(mipmapLevelSize(imageOf(GlEnum::Alpha, GlEnum::UnsignedByte, 1 << 30, 1 << 30, 16), 0).has_value());
}

}  // namespace osgserial
