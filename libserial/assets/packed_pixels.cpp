#include "packed_pixels.h"

#include <osgserial/assets/gl_formats.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace osgserial {
namespace {

struct PackedType {
    std::uint32_t dataType;
    std::array<unsigned, 4> bits;  ///< Of each number, in the pixel format's order.
    bool isReversed;               ///< The first number has the lowest bits.
};

constexpr std::array<PackedType, 12> packedTypes{{{0x8032, {3, 3, 2}, false},
                                                  {0x8362, {3, 3, 2}, true},
                                                  {0x8363, {5, 6, 5}, false},
                                                  {0x8364, {5, 6, 5}, true},
                                                  {0x8033, {4, 4, 4, 4}, false},
                                                  {0x8365, {4, 4, 4, 4}, true},
                                                  {0x8034, {5, 5, 5, 1}, false},
                                                  {0x8366, {5, 5, 5, 1}, true},
                                                  {0x8035, {8, 8, 8, 8}, false},
                                                  {0x8367, {8, 8, 8, 8}, true},
                                                  {0x8036, {10, 10, 10, 2}, false},
                                                  {0x8368, {10, 10, 10, 2}, true}}};

template <class Word>
unsigned takeWord(const std::uint8_t*& in) {
    Word word = 0;
    std::memcpy(&word, in, sizeof word);
    in += sizeof word;
    return word;
}

void unpackWord(const PackedType& type, const std::uint8_t*& in, Bytes& out) {
    const unsigned size = type.bits[0] + type.bits[1] + type.bits[2] + type.bits[3];
    const unsigned word = size == 8 ? *in++ : size == 16 ? takeWord<std::uint16_t>(in) : takeWord<std::uint32_t>(in);
    unsigned used = 0;
    for (const unsigned bits : type.bits) {
        if (bits == 0) break;
        const unsigned full = (1U << bits) - 1, value = word >> (type.isReversed ? used : size - used - bits) & full;
        out.push_back(static_cast<std::uint8_t>((value * 255 + full / 2) / full));
        used += bits;
    }
}

std::uint8_t byteOfHalfFloat(unsigned half) {
    constexpr unsigned one = 0x3C00, infinity = 0x7C00;
    if (half >= one) return half <= infinity ? UINT8_MAX : 0;  // Above infinity lie NaN and the negative numbers.
    return static_cast<std::uint8_t>(
        std::lround(std::ldexp(255.0 * (1024 + half % 1024), static_cast<int>(half / 1024) - 25)));
}

}  // namespace

std::optional<Image> unpackedToBytes(const Image& image, std::size_t numbers) {
    const auto* type =
        std::ranges::find(packedTypes, static_cast<std::uint32_t>(image.dataType), &PackedType::dataType);
    const bool isPacked = type != packedTypes.end() && numbers == (type->bits[3] != 0 ? 4U : 3U);
    if (!isPacked && image.dataType != images::gl::halfFloat) return std::nullopt;

    Image bytes;
    bytes.width = image.width;
    bytes.height = image.height;
    bytes.depth = 1;
    bytes.origin = image.origin;
    bytes.pixelFormat = image.pixelFormat;
    bytes.internalTextureFormat = image.internalTextureFormat;
    bytes.dataType = GlEnum::UnsignedByte;
    bytes.packing = 1;
    const auto height = static_cast<std::size_t>(image.height);
    const std::size_t rowSize = mipmapLevelSize(image, 0).value() / height;
    for (std::size_t y = 0; y < height; ++y) {
        const std::uint8_t* in = &image.data[y * rowSize];
        for (std::int32_t x = 0; x < image.width; ++x) {
            if (isPacked) unpackWord(*type, in, bytes.data);
            for (std::size_t i = 0; !isPacked && i < numbers; ++i)
                bytes.data.push_back(byteOfHalfFloat(takeWord<std::uint16_t>(in)));
        }
    }
    return bytes;
}

}  // namespace osgserial
