#include <osgserial/assets/block_decoder.h>
#include <osgserial/assets/gl_formats.h>

namespace osgserial {

std::optional<BlockFormat> BlockFormat::of(GlEnum pixelFormat) {
    using namespace images::gl;
    using enum GlEnum;
    const auto isOneOf = [&](auto... formats) { return ((pixelFormat == formats) || ...); };
    if (isOneOf(CompressedRgbS3tcDxt1, CompressedRgbaS3tcDxt1, srgbDxt1, srgbAlphaDxt1)) return BlockFormat{Kind::Dxt1};
    if (isOneOf(CompressedRgbaS3tcDxt3, srgbAlphaDxt3)) return BlockFormat{Kind::Dxt3};
    if (isOneOf(CompressedRgbaS3tcDxt5, srgbAlphaDxt5)) return BlockFormat{Kind::Dxt5};
    if (isOneOf(redRgtc1, signedRedRgtc1)) return BlockFormat{Kind::Bc4, pixelFormat == signedRedRgtc1};
    if (isOneOf(rgRgtc2, signedRgRgtc2)) return BlockFormat{Kind::Bc5, pixelFormat == signedRgRgtc2};
    if (isOneOf(rgbaBptc, srgbAlphaBptc)) return BlockFormat{Kind::Bc7};
    return std::nullopt;
}

}  // namespace osgserial
