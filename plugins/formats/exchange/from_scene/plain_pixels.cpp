#include "from_scene/plain_pixels.h"

#include <osgserial/assets/dxt_decoding.h>
#include <osgserial/assets/gl_formats.h>
#include <osgserial/core/error.h>
#include <osgserial/core/numbers.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "from_scene/mesh_of_geometry.h"

namespace osgserial::exchange {
namespace {

namespace gl = images::gl;

[[noreturn]] void refusePixels() {
    throw Error(ErrorCode::Unsupported, "the pixels are incomplete or of an unknown format");
}

/// For red, green, blue and alpha, the position of the number in a pixel; or `0` and `1` as characters.
std::array<char, 4> sourcesOf(GlEnum format) {
    switch (format) {
        case GlEnum::Rgba: return {0, 1, 2, 3};
        case GlEnum::Rgb: return {0, 1, 2, '1'};
        case GlEnum::Luminance: return {0, 0, 0, '1'};
        case GlEnum::LuminanceAlpha: return {0, 0, 0, 1};
        case GlEnum::Intensity: return {0, 0, 0, 0};
        case GlEnum::Alpha: return {'1', '1', '1', 0};
        default: break;
    }
    if (format == gl::bgra) return {2, 1, 0, 3};
    if (format == gl::bgr) return {2, 1, 0, '1'};
    if (format == gl::red) return {0, '0', '0', '1'};
    if (format == gl::rg) return {0, 1, '0', '1'};
    refusePixels();
}

NumberType numberTypeOfPixels(GlEnum dataType) {
    switch (dataType) {
        case GlEnum::UnsignedByte: return NumberType::UInt8;
        case GlEnum::Byte: return NumberType::Int8;
        case GlEnum::UnsignedShort: return NumberType::UInt16;
        case GlEnum::Short: return NumberType::Int16;
        case GlEnum::UnsignedInt: return NumberType::UInt32;
        case GlEnum::Int: return NumberType::Int32;
        case GlEnum::Float: return NumberType::Float;
        default: refusePixels();
    }
}

template <class Number>
std::uint8_t byteAt(const std::uint8_t* place) {
    Number number;
    std::memcpy(&number, place, sizeof number);
    if constexpr (std::is_same_v<Number, std::uint8_t>) return number;
    const double full = std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1;
    return static_cast<std::uint8_t>(std::lround(255 * clampedToUnit(static_cast<double>(number) / full)));
}

void expandPixels(const Image& image, std::size_t rowSize, std::uint8_t* out) {
    const std::array<char, 4> sources = sourcesOf(image.pixelFormat);
    const auto count =
        static_cast<std::size_t>(1 + std::ranges::max(sources, {}, [](char each) { return each < '0' ? each : -1; }));
    withNumberType(numberTypeOfPixels(image.dataType), [&]<class Number>(Number /*zero*/) {
        for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
            const std::uint8_t* pixel = &image.data[y * rowSize];
            for (std::int32_t x = 0; x < image.width; ++x, pixel += count * sizeof(Number)) {
                for (const char source : sources) {
                    *out++ = source == '1' ? 255
                             : source == '0'
                                 ? 0
                                 : byteAt<Number>(pixel + static_cast<std::size_t>(source) * sizeof(Number));
                }
            }
        }
    });
}

}  // namespace

Ref<Image> plainPixelsOf(const Image& image, std::uint64_t maxBytes) {
    const std::uint64_t size = mipmapLevelSize(image, 0).value_or(0);
    if (size == 0 || size > image.data.size() || image.width < 1 || image.height < 1 || image.depth != 1)
        refusePixels();
    const std::size_t count = static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
    if (4 * count > std::min<std::uint64_t>(maxBytes, INT32_MAX))
        throw Error(ErrorCode::LimitExceeded,
                    "the pixels of " + inQuotes(image.fileName) + " take more than the limit \"image\"");

    auto plain = make<Image>();
    Bytes& pixels = plain->data;
    if (std::optional<Bytes> decoded = images::decodeDxt(image)) {
        pixels = std::move(*decoded);
    } else {
        pixels.resize(4 * count);
        expandPixels(image, size / static_cast<std::size_t>(image.height), pixels.data());
    }

    std::size_t opaque = 0;
    while (opaque < count && pixels[4 * opaque + 3] == 255) ++opaque;
    if (opaque == count) {
        for (std::size_t i = 1; i < count; ++i) std::memmove(&pixels[3 * i], &pixels[4 * i], 3);
        pixels.resize(3 * count);
    }
    plain->width = image.width;
    plain->height = image.height;
    plain->depth = 1;
    plain->packing = 1;
    plain->dataType = GlEnum::UnsignedByte;
    plain->pixelFormat = plain->internalTextureFormat = opaque == count ? GlEnum::Rgb : GlEnum::Rgba;
    return plain;
}

}  // namespace osgserial::exchange
