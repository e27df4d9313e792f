#pragma once

#include <osgserial/core/image.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace osgserial::images {

/// How a DDS file says what its pixels are: by a code, by a DXGI number in the DX10 header, or by channel masks.
struct DdsPixelFormat {
    static constexpr std::uint32_t hasAlpha = 0x1;
    static constexpr std::uint32_t isAlphaOnly = 0x2;
    static constexpr std::uint32_t hasCode = 0x4;
    static constexpr std::uint32_t isRgb = 0x40;
    static constexpr std::uint32_t isLuminance = 0x20000;

    std::uint32_t flags = 0;
    std::uint32_t code = 0;
    std::uint32_t bitsPerPixel = 0;
    std::array<std::uint32_t, 4> masks = {};  ///< Red, green, blue, alpha.
    std::uint32_t dxgiFormat = 0;

    bool operator==(const DdsPixelFormat&) const = default;
};

constexpr std::uint32_t fourCharacterCode(std::string_view text) {
    std::uint32_t code = 0;
    for (unsigned i = 0; i < 4; ++i) code |= static_cast<std::uint32_t>(text[i]) << (8 * i);
    return code;
}

constexpr std::uint32_t dx10Code = fourCharacterCode("DX10");

/// A DDS format, and how OpenSceneGraph describes such pixels.
struct DdsFormat {
    DdsPixelFormat inFile;
    GlEnum internalFormat;
    GlEnum pixelFormat;
    GlEnum dataType;
    std::uint32_t packing = 1;
};

/// Null if the format is not known.
const DdsFormat* findDdsFormat(const DdsPixelFormat& inFile);
/// The format from which OpenSceneGraph gets these pixels back, or null if there is none.
const DdsFormat* findDdsFormatToWrite(const Image& image);

}  // namespace osgserial::images
