#include <osgserial/assets/image_files.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>
#include <array>
#include <string>

namespace osgserial {
namespace {

struct ImageFormatFacts {
    std::string_view codec;
    std::string_view extension;
    std::string_view mimeType;
    int longestSide;
};

const ImageFormatFacts& factsOf(ImageFormat format) {
    static constexpr std::array<ImageFormatFacts, 3> facts{{{"jpeg", "jpg", "image/jpeg", 65'500},
                                                            {"png", "png", "image/png", 1'000'000},
                                                            {"webp", "webp", "image/webp", 16'383}}};
    return facts.at(static_cast<std::size_t>(format));
}

}  // namespace

std::optional<ImageFormat> imageFormatOf(ByteView file) {
    const std::string_view text = asText(file);
    if (text.starts_with("\xFF\xD8\xFF")) return ImageFormat::Jpeg;
    if (text.starts_with("\x89PNG\r\n\x1A\n")) return ImageFormat::Png;
    if (text.size() >= 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP") return ImageFormat::Webp;
    return std::nullopt;
}

std::string_view fileExtensionOf(ImageFormat format) { return factsOf(format).extension; }
std::string_view mimeTypeOf(ImageFormat format) { return factsOf(format).mimeType; }
int longestSideOf(ImageFormat format) { return factsOf(format).longestSide; }

Bytes encodeImage(const Registry& registry, const Raster& raster, ImageFormat format, int quality) {
    const std::string name(factsOf(format).codec);
    const auto& codecs = registry.imageCodecs();
    const auto codec = std::ranges::find(codecs, std::string_view(name), &ImageCodec::name);
    if (codec == codecs.end()) throw Error(ErrorCode::Unsupported, "the registry has no codec for " + name);
    if (quality < 1 || quality > 100) throw Error(ErrorCode::Misuse, "the quality of an image runs from 1 to 100");
    if (std::max(raster.width, raster.height) > longestSideOf(format)) {
        throw Error(ErrorCode::Unsupported,
                    "a " + name + " image has at most " + std::to_string(longestSideOf(format)) + " pixels to a side");
    }
    if (format == ImageFormat::Jpeg && !raster.isOpaque())
        throw Error(ErrorCode::WouldLoseData, "a jpeg image has no place for transparency; use png or webp");

    const bool staysGrey = format == ImageFormat::Jpeg && raster.channels == 1;
    const bool isReady = format == ImageFormat::Png || staysGrey || raster.channels == 3;
    Image pixels = isReady ? raster.toImage() : raster.inColor().toImage();
    pixels.origin = Image::Origin::BottomLeft;
    requireWholePicture(pixels);
    return (*codec)->encodeWithQuality(pixels, quality);
}

}  // namespace osgserial
