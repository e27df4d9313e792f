#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>

namespace osgserial {
namespace {

/// Larger than any memory, and small enough for a caller to add up the levels of an image.
constexpr std::uint64_t largestLevelSize = std::uint64_t{1} << 48;

/// The smallest piece of a picture that is stored by itself: a pixel, or a compressed tile.
struct Block {
    unsigned bits = 0;
    unsigned width = 1;
    unsigned height = 1;
    unsigned leastPerSide = 1;
};

std::optional<Block> astcBlock(std::uint32_t format) {
    constexpr std::array<unsigned, 14> widths{4, 5, 5, 6, 6, 8, 8, 8, 10, 10, 10, 10, 12, 12};
    constexpr std::array<unsigned, 14> heights{4, 4, 5, 5, 6, 5, 6, 8, 5, 6, 8, 10, 10, 12};
    constexpr std::uint32_t firstLinear = 0x93B0;
    constexpr std::uint32_t firstSrgb = 0x93D0;

    const std::uint32_t index = format - (format >= firstSrgb ? firstSrgb : firstLinear);
    if (index >= widths.size()) return std::nullopt;
    return Block{.bits = 128, .width = widths[index], .height = heights[index]};
}

/// Blocks as OpenGL defines them, which is how the levels of a loaded image lie. OpenSceneGraph's estimate of an
/// image's total size is too high for ETC1 and PVRTC, so its files have spare bytes after their last level.
std::optional<Block> compressedBlock(GlEnum pixelFormat) {
    const auto format = static_cast<std::uint32_t>(pixelFormat);
    switch (format) {
        case 0x83F0:  // RGB_S3TC_DXT1
        case 0x83F1:  // RGBA_S3TC_DXT1
        case 0x8C4C:  // SRGB_S3TC_DXT1
        case 0x8C4D:  // SRGB_ALPHA_S3TC_DXT1
        case 0x8DBB:  // RED_RGTC1
        case 0x8DBC:  // SIGNED_RED_RGTC1
        case 0x8D64:  // ETC1_RGB8
        case 0x9270:  // R11_EAC
        case 0x9271:  // SIGNED_R11_EAC
        case 0x9274:  // RGB8_ETC2
        case 0x9275:  // SRGB8_ETC2
        case 0x9276:  // RGB8_PUNCHTHROUGH_ALPHA1_ETC2
        case 0x9277:  // SRGB8_PUNCHTHROUGH_ALPHA1_ETC2
            return Block{.bits = 64, .width = 4, .height = 4};
        case 0x83F2:  // RGBA_S3TC_DXT3
        case 0x83F3:  // RGBA_S3TC_DXT5
        case 0x8C4E:  // SRGB_ALPHA_S3TC_DXT3
        case 0x8C4F:  // SRGB_ALPHA_S3TC_DXT5
        case 0x8DBD:  // RG_RGTC2
        case 0x8DBE:  // SIGNED_RG_RGTC2
        case 0x8E8C:  // RGBA_BPTC_UNORM
        case 0x8E8D:  // SRGB_ALPHA_BPTC_UNORM
        case 0x8E8E:  // RGB_BPTC_SIGNED_FLOAT
        case 0x8E8F:  // RGB_BPTC_UNSIGNED_FLOAT
        case 0x9272:  // RG11_EAC
        case 0x9273:  // SIGNED_RG11_EAC
        case 0x9278:  // RGBA8_ETC2_EAC
        case 0x9279:  // SRGB8_ALPHA8_ETC2_EAC
            return Block{.bits = 128, .width = 4, .height = 4};
        case 0x8C00:  // RGB_PVRTC_4BPPV1
        case 0x8C02:  // RGBA_PVRTC_4BPPV1
            return Block{.bits = 64, .width = 4, .height = 4, .leastPerSide = 2};
        case 0x8C01:  // RGB_PVRTC_2BPPV1
        case 0x8C03:  // RGBA_PVRTC_2BPPV1
            return Block{.bits = 64, .width = 8, .height = 4, .leastPerSide = 2};
        default: return astcBlock(format);
    }
}

/// OpenSceneGraph lets these internal formats serve as pixel formats too. 0 for any other.
unsigned componentsOfSizedFormat(std::uint32_t format) {
    // Float and integer formats come in runs of RGBA, RGB, ALPHA, INTENSITY, LUMINANCE, LUMINANCE_ALPHA.
    constexpr std::array<unsigned, 6> run{4, 3, 1, 1, 1, 2};
    if (format >= 0x8814 && format <= 0x881F) return run[(format - 0x8814) % run.size()];
    if (format >= 0x8D70 && format <= 0x8D93) return run[(format - 0x8D70) % run.size()];
    if (format >= 0x81A5 && format <= 0x81A7) return 1;  // DEPTH_COMPONENT16 to 32
    if (format >= 0x8231 && format <= 0x8236) return 1;  // R8I to R32UI
    if (format >= 0x8237 && format <= 0x823C) return 2;  // RG8I to RG32UI
    switch (format) {
        case 0x8229:  // R8
        case 0x822A:  // R16
        case 0x822D:  // R16F
        case 0x822E:  // R32F
        case 0x8F94:  // R8_SNORM
        case 0x8F98:  // R16_SNORM
        case 0x8CAC:  // DEPTH_COMPONENT32F
        case 0x8DAB:  // DEPTH_COMPONENT32F_NV
            return 1;
        case 0x822B:  // RG8
        case 0x822C:  // RG16
        case 0x822F:  // RG16F
        case 0x8230:  // RG32F
        case 0x8F95:  // RG8_SNORM
        case 0x8F99:  // RG16_SNORM
            return 2;
        case 0x8C41:  // SRGB8
            return 3;
        case 0x8058:  // RGBA8
        case 0x8C43:  // SRGB8_ALPHA8
            return 4;
        default: return 0;
    }
}

/// 0 if the format is not known.
unsigned componentCount(std::uint32_t format) {
    switch (format) {
        case 0x1900:  // COLOR_INDEX
        case 0x1901:  // STENCIL_INDEX
        case 0x1902:  // DEPTH_COMPONENT
        case 0x1903:  // RED
        case 0x1904:  // GREEN
        case 0x1905:  // BLUE
        case 0x1906:  // ALPHA
        case 0x1909:  // LUMINANCE
        case 0x8049:  // INTENSITY
        case 0x8D94:  // RED_INTEGER
        case 0x8D95:  // GREEN_INTEGER
        case 0x8D96:  // BLUE_INTEGER
        case 0x8D97:  // ALPHA_INTEGER
        case 0x8D9C:  // LUMINANCE_INTEGER
            return 1;
        case 0x190A:  // LUMINANCE_ALPHA
        case 0x8227:  // RG
        case 0x8228:  // RG_INTEGER
        case 0x84F9:  // DEPTH_STENCIL
        case 0x86F4:  // HILO
        case 0x86F5:  // DSDT
        case 0x8D9D:  // LUMINANCE_ALPHA_INTEGER
            return 2;
        case 0x1907:  // RGB
        case 0x80E0:  // BGR
        case 0x86F6:  // DSDT_MAG
        case 0x8C40:  // SRGB
        case 0x8D98:  // RGB_INTEGER
        case 0x8D9A:  // BGR_INTEGER
            return 3;
        case 0x1908:  // RGBA
        case 0x8000:  // ABGR
        case 0x80E1:  // BGRA
        case 0x86F7:  // DSDT_MAG_VIB
        case 0x8C42:  // SRGB_ALPHA
        case 0x8D99:  // RGBA_INTEGER
        case 0x8D9B:  // BGRA_INTEGER
            return 4;
        default: return componentsOfSizedFormat(format);
    }
}

/// 0 if the format or the type is not known. A packed type holds a whole pixel.
unsigned bitsPerPixel(GlEnum pixelFormat, GlEnum dataType) {
    // LUMINANCE4 to LUMINANCE16_ALPHA16 and INTENSITY4 to INTENSITY16 have their size in their name.
    constexpr std::array<unsigned, 10> luminanceBits{4, 8, 12, 16, 8, 8, 16, 16, 24, 32};
    const auto format = static_cast<std::uint32_t>(pixelFormat);
    if (format >= 0x803F && format <= 0x8048) return luminanceBits[format - 0x803F];
    if (format >= 0x804A && format <= 0x804D) return luminanceBits[format - 0x804A];

    const unsigned components = componentCount(format);
    if (components == 0) return 0;
    switch (static_cast<std::uint32_t>(dataType)) {
        case 0x1A00:  // BITMAP
            return components;
        case 0x1400:  // BYTE
        case 0x1401:  // UNSIGNED_BYTE
            return components * 8;
        case 0x1402:  // SHORT
        case 0x1403:  // UNSIGNED_SHORT
        case 0x140B:  // HALF_FLOAT
        case 0x8D61:  // HALF_FLOAT_OES
            return components * 16;
        case 0x1404:  // INT
        case 0x1405:  // UNSIGNED_INT
        case 0x1406:  // FLOAT
            return components * 32;
        case 0x140A:  // DOUBLE
            return components * 64;
        case 0x8032:  // UNSIGNED_BYTE_3_3_2
        case 0x8362:  // UNSIGNED_BYTE_2_3_3_REV
            return 8;
        case 0x8033:  // UNSIGNED_SHORT_4_4_4_4
        case 0x8034:  // UNSIGNED_SHORT_5_5_5_1
        case 0x8363:  // UNSIGNED_SHORT_5_6_5
        case 0x8364:  // UNSIGNED_SHORT_5_6_5_REV
        case 0x8365:  // UNSIGNED_SHORT_4_4_4_4_REV
        case 0x8366:  // UNSIGNED_SHORT_1_5_5_5_REV
            return 16;
        case 0x8035:  // UNSIGNED_INT_8_8_8_8
        case 0x8036:  // UNSIGNED_INT_10_10_10_2
        case 0x8367:  // UNSIGNED_INT_8_8_8_8_REV
        case 0x8368:  // UNSIGNED_INT_2_10_10_10_REV
        case 0x84FA:  // UNSIGNED_INT_24_8
        case 0x8C3B:  // UNSIGNED_INT_10F_11F_11F_REV
        case 0x8C3E:  // UNSIGNED_INT_5_9_9_9_REV
            return 32;
        case 0x8DAD:  // FLOAT_32_UNSIGNED_INT_24_8_REV
            return 64;
        default: return 0;
    }
}

std::optional<Block> blockOf(const Image& image) {
    if (const auto block = compressedBlock(image.pixelFormat)) return block;
    const unsigned bits = bitsPerPixel(image.pixelFormat, image.dataType);
    if (bits == 0) return std::nullopt;
    return Block{.bits = bits};
}

std::uint64_t extentAtLevel(std::int32_t extent, unsigned level) {
    return static_cast<std::uint64_t>(std::max(extent >> std::min(level, 31U), 1));
}

std::uint64_t divideRoundingUp(std::uint64_t value, std::uint64_t divisor) { return (value + divisor - 1) / divisor; }

}  // namespace

std::optional<std::uint64_t> mipmapLevelSize(const Image& image, unsigned level) {
    const std::optional<Block> block = blockOf(image);
    if (!block || image.width < 0 || image.height < 0 || image.depth < 0) return std::nullopt;
    if (image.width == 0 || image.height == 0 || image.depth == 0) return 0;

    const auto blocksAlong = [&](std::int32_t extent, unsigned blockExtent) {
        return std::max<std::uint64_t>(divideRoundingUp(extentAtLevel(extent, level), blockExtent),
                                       block->leastPerSide);
    };
    const std::uint64_t alignment = isCompressedFormat(image.pixelFormat) ? 1 : std::max(image.packing, 1U);
    const std::uint64_t rowBits = blocksAlong(image.width, block->width) * block->bits;
    const std::uint64_t rowSize = divideRoundingUp(rowBits, 8 * alignment) * alignment;
    const std::uint64_t rowCount = blocksAlong(image.height, block->height) * extentAtLevel(image.depth, level);
    if (rowCount > largestLevelSize / rowSize) return std::nullopt;
    return rowCount * rowSize;
}

bool isCompressedFormat(GlEnum pixelFormat) { return compressedBlock(pixelFormat).has_value(); }

}  // namespace osgserial
