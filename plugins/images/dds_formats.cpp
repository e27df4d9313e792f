#include "dds_formats.h"

#include <osgserial/assets/gl_formats.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <span>

#include "pixels.h"

namespace osgserial::images {
namespace {

using enum GlEnum;
using Masks = std::array<std::uint32_t, 4>;

constexpr DdsPixelFormat direct3d(std::uint32_t number) { return {.flags = DdsPixelFormat::hasCode, .code = number}; }
constexpr DdsPixelFormat code(std::string_view text) { return direct3d(fourCharacterCode(text)); }
constexpr DdsPixelFormat dxgi(std::uint32_t number) {
    return {.flags = DdsPixelFormat::hasCode, .code = dx10Code, .dxgiFormat = number};
}
constexpr DdsPixelFormat withAlpha(DdsPixelFormat format) {
    format.flags |= DdsPixelFormat::hasAlpha;
    return format;
}
constexpr DdsPixelFormat colour(std::uint32_t bits, Masks masks) {
    const DdsPixelFormat format{.flags = DdsPixelFormat::isRgb, .bitsPerPixel = bits, .masks = masks};
    return masks[3] == 0 ? format : withAlpha(format);
}
constexpr DdsPixelFormat grey(std::uint32_t bits, std::uint32_t mask, std::uint32_t alphaMask) {
    const DdsPixelFormat format{
        .flags = DdsPixelFormat::isLuminance, .bitsPerPixel = bits, .masks = {mask, 0, 0, alphaMask}};
    return alphaMask == 0 ? format : withAlpha(format);
}
constexpr DdsFormat compressed(DdsPixelFormat inFile, GlEnum format, std::uint32_t packing = 1) {
    return {inFile, format, format, UnsignedByte, packing};
}

/// What OpenSceneGraph 3.6.5 reads. Writing takes the first that fits.
constexpr auto sharedFormats = std::to_array<DdsFormat>({
    compressed(code("DXT1"), CompressedRgbS3tcDxt1, 2),
    compressed(withAlpha(code("DXT1")), CompressedRgbaS3tcDxt1, 2),
    compressed(code("DXT3"), CompressedRgbaS3tcDxt3, 4),
    compressed(code("DXT5"), CompressedRgbaS3tcDxt5, 4),
    compressed(code("ATI1"), gl::redRgtc1),
    compressed(code("ATI2"), gl::rgRgtc2),

    {colour(8, {0xE0, 0x1C, 0x03, 0}), Rgb, Rgb, gl::packed332},
    {colour(16, {0xF800, 0x07E0, 0x001F, 0}), Rgb, Rgb, gl::packed565},
    {colour(16, {0x7C00, 0x03E0, 0x001F, 0x8000}), Rgba, gl::bgra, gl::packed1555Reversed},
    {colour(16, {0x7C00, 0x03E0, 0x001F, 0}), Rgb, gl::bgra, gl::packed1555Reversed},
    {colour(16, {0x0F00, 0x00F0, 0x000F, 0xF000}), Rgba, gl::bgra, gl::packed4444Reversed},
    {colour(16, {0x0F00, 0x00F0, 0x000F, 0}), Rgb, gl::bgra, gl::packed4444Reversed},
    {colour(24, {0xFF, 0xFF00, 0xFF0000, 0}), Rgb, Rgb, UnsignedByte},
    {colour(24, {0xFF0000, 0xFF00, 0xFF, 0}), Rgb, gl::bgr, UnsignedByte},
    {colour(32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}), Rgba, Rgba, UnsignedByte},
    {colour(32, {0xFF, 0xFF00, 0xFF0000, 0}), Rgb, Rgba, UnsignedByte},
    {colour(32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}), Rgba, gl::bgra, UnsignedByte},
    {colour(32, {0xFF0000, 0xFF00, 0xFF, 0}), Rgb, gl::bgra, UnsignedByte},
    // By a custom that began with Direct3D's own tools, ten-bit files have their red and blue masks swapped.
    {colour(32, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}), Rgba, Rgba, gl::packed2101010Reversed},
    {colour(32, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}), Rgba, gl::bgra, gl::packed2101010Reversed},

    {grey(8, 0xFF, 0), Luminance, Luminance, UnsignedByte},
    {grey(16, 0xFFFF, 0), Luminance, Luminance, UnsignedShort},
    {grey(16, 0xFF, 0xFF00), LuminanceAlpha, LuminanceAlpha, UnsignedByte},
    {grey(32, 0xFFFF, 0xFFFF0000), LuminanceAlpha, LuminanceAlpha, UnsignedShort},
    {{.flags = DdsPixelFormat::isAlphaOnly, .bitsPerPixel = 8, .masks = {0, 0, 0, 0xFF}}, Alpha, Alpha, UnsignedByte},

    {direct3d(36), Rgba, Rgba, UnsignedShort},
    {direct3d(111), gl::r16f, gl::red, gl::halfFloat},
    {direct3d(113), gl::rgba16f, Rgba, gl::halfFloat},
    {direct3d(114), gl::r32f, gl::red, Float},
    {direct3d(116), gl::rgba32f, Rgba, Float},

    {dxgi(2), gl::rgba32f, Rgba, Float},
    {dxgi(3), gl::rgba32ui, Rgba, UnsignedInt},
    {dxgi(4), gl::rgba32i, Rgba, Int},
    {dxgi(6), gl::rgb32f, Rgb, Float},
    {dxgi(7), gl::rgb32ui, Rgb, UnsignedInt},
    {dxgi(8), gl::rgb32i, Rgb, Int},
    {dxgi(10), gl::rgba16f, Rgba, gl::halfFloat},
    {dxgi(11), gl::rgba16, Rgba, UnsignedShort},
    {dxgi(12), gl::rgba16ui, Rgba, UnsignedShort},
    {dxgi(13), gl::rgba16Snorm, Rgba, Short},
    {dxgi(14), gl::rgba16i, Rgba, Short},
    {dxgi(16), gl::rg32f, gl::rg, Float},
    {dxgi(17), gl::rg32ui, gl::rg, UnsignedInt},
    {dxgi(18), gl::rg32i, gl::rg, Int},
    {dxgi(34), gl::rg16f, gl::rg, gl::halfFloat},
    {dxgi(35), gl::rg16, gl::rg, UnsignedShort},
    {dxgi(36), gl::rg16ui, gl::rg, UnsignedShort},
    {dxgi(38), gl::rg16i, gl::rg, Short},
    {dxgi(41), gl::r32f, gl::red, Float},
    {dxgi(42), gl::r32ui, gl::red, UnsignedInt},
    {dxgi(43), gl::r32i, gl::red, Int},
    {dxgi(49), gl::rg, gl::rg, UnsignedByte},
    {dxgi(50), gl::rg8ui, gl::rg, UnsignedByte},
    {dxgi(51), gl::rgSnorm, gl::rg, Byte},
    {dxgi(52), gl::rg8i, gl::rg, Byte},
    {dxgi(54), gl::r16f, gl::red, gl::halfFloat},
    {dxgi(57), gl::r16ui, gl::red, UnsignedShort},
    {dxgi(58), gl::redSnorm, gl::red, Short},
    {dxgi(59), gl::r16i, gl::red, Short},
});

/// Read but never written, because OpenSceneGraph 3.6.5 refuses them or takes them for another data type.
constexpr auto readOnlyFormats = std::to_array<DdsFormat>({
    compressed(code("BC4U"), gl::redRgtc1),
    compressed(code("BC4S"), gl::signedRedRgtc1),
    compressed(code("BC5U"), gl::rgRgtc2),
    compressed(code("BC5S"), gl::signedRgRgtc2),
    compressed(dxgi(71), CompressedRgbaS3tcDxt1),
    compressed(dxgi(72), gl::srgbAlphaDxt1),
    compressed(dxgi(74), CompressedRgbaS3tcDxt3),
    compressed(dxgi(75), gl::srgbAlphaDxt3),
    compressed(dxgi(77), CompressedRgbaS3tcDxt5),
    compressed(dxgi(78), gl::srgbAlphaDxt5),
    compressed(dxgi(80), gl::redRgtc1),
    compressed(dxgi(81), gl::signedRedRgtc1),
    compressed(dxgi(83), gl::rgRgtc2),
    compressed(dxgi(84), gl::signedRgRgtc2),
    compressed(dxgi(95), gl::rgbBptcUnsignedFloat),
    compressed(dxgi(96), gl::rgbBptcSignedFloat),
    compressed(dxgi(98), gl::rgbaBptc),
    compressed(dxgi(99), gl::srgbAlphaBptc),

    {direct3d(110), gl::rgba16Snorm, Rgba, Short},
    {direct3d(112), gl::rg16f, gl::rg, gl::halfFloat},
    {direct3d(115), gl::rg32f, gl::rg, Float},
    {dxgi(28), Rgba, Rgba, UnsignedByte},
    {dxgi(29), gl::srgb8Alpha8, Rgba, UnsignedByte},
    {dxgi(37), gl::rg16Snorm, gl::rg, Short},
    {dxgi(56), gl::r16, gl::red, UnsignedShort},
    {dxgi(61), gl::red, gl::red, UnsignedByte},
    {dxgi(65), Alpha, Alpha, UnsignedByte},
    {dxgi(87), Rgba, gl::bgra, UnsignedByte},
    {dxgi(88), Rgb, gl::bgra, UnsignedByte},
    {dxgi(91), gl::srgb8Alpha8, gl::bgra, UnsignedByte},
});

/// The format without what writers fill in as they please.
DdsPixelFormat essentials(DdsPixelFormat format) {
    const bool alpha = (format.flags & DdsPixelFormat::hasAlpha) != 0;
    if ((format.flags & DdsPixelFormat::hasCode) != 0) {
        if (format.code == dx10Code) return dxgi(format.dxgiFormat);
        const DdsPixelFormat coded = direct3d(format.code);
        return alpha && coded == code("DXT1") ? withAlpha(coded) : coded;
    }
    if ((format.flags & DdsPixelFormat::isRgb) != 0) return colour(format.bitsPerPixel, format.masks);
    if ((format.flags & DdsPixelFormat::isLuminance) != 0) {
        return grey(format.bitsPerPixel, format.masks[0], alpha ? format.masks[3] : 0);
    }
    return {.flags = format.flags & DdsPixelFormat::isAlphaOnly, .bitsPerPixel = format.bitsPerPixel};
}

const DdsFormat* findFirst(std::span<const DdsFormat> formats, const auto& fits) {
    const auto found = std::find_if(formats.begin(), formats.end(), fits);
    return found == formats.end() ? nullptr : &*found;
}

}  // namespace

const DdsFormat* findDdsFormat(const DdsPixelFormat& inFile) {
    const auto fits = [wanted = essentials(inFile)](const DdsFormat& format) {
        return essentials(format.inFile) == wanted;
    };
    const DdsFormat* shared = findFirst(sharedFormats, fits);
    return shared != nullptr ? shared : findFirst(readOnlyFormats, fits);
}

const DdsFormat* findDdsFormatToWrite(const Image& image) {
    return findFirst(sharedFormats, [&](const DdsFormat& format) {
        // The data type of a compressed image means nothing, and loaders differ in what they put there.
        const bool sameType = format.dataType == image.dataType || isCompressedFormat(image.pixelFormat);
        return format.pixelFormat == image.pixelFormat && sameType &&
               survivesInternalFormat(image, format.internalFormat);
    });
}

}  // namespace osgserial::images
