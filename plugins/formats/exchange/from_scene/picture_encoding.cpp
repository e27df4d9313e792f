#include "from_scene/picture_encoding.h"

#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/image_codec.h>

#include <algorithm>
#include <cmath>

namespace osgserial::exchange {
namespace {

constexpr int jpegQuality = 90, webpQuality = 80, bestQuality = 100;
/// A picture this small is often a palette, in which every texel counts, and saves little.
constexpr int largestPalette = 64 * 64;

PictureUse useOfMap(MapKind kind) {
    switch (kind) {
        case MapKind::Emission:
        case MapKind::SpecularColor:
        case MapKind::SheenColor:
        case MapKind::DiffuseTransmissionColor:
        case MapKind::Ambient:
        case MapKind::Decal:
        case MapKind::Reflection:
        case MapKind::Occlusion: return PictureUse::Color;
        case MapKind::ClearcoatNormal:
        case MapKind::Normal: return PictureUse::Normals;
        default: return PictureUse::Data;
    }
}

/// A normal map of two channels, such as BC5, leaves the third to its shader. In a model it has all three.
void completeNormals(Raster& raster) {
    const auto step = static_cast<std::size_t>(raster.channels);
    for (std::size_t blue = 2; blue < raster.bytes.size(); blue += step) {
        if (raster.bytes[blue] != 0) return;
    }
    for (std::size_t at = 0; at < raster.bytes.size(); at += step) {
        const double x = raster.bytes[at] / 127.5 - 1, y = raster.bytes[at + 1] / 127.5 - 1;
        const double z = std::sqrt(std::max(1 - x * x - y * y, 0.0));
        raster.bytes[at + 2] = static_cast<std::uint8_t>(std::lround((z + 1) * 127.5));
    }
}

bool suits(ImageFormat format, const Raster& raster, PictureUse use) {
    return std::max(raster.width, raster.height) <= longestSideOf(format) &&
           (format != ImageFormat::Jpeg || (use == PictureUse::Color && !raster.hasAlpha()));
}

}  // namespace

std::vector<PictureUse> usesOfPictures(std::size_t count, const std::vector<ModelMaterial>& materials) {
    std::vector<PictureUse> uses(count, PictureUse::Color);
    for (const ModelMaterial& material : materials) {
        for (const auto& [kind, map] : material.maps) uses[map.picture] = std::max(uses[map.picture], useOfMap(kind));
    }
    return uses;
}

bool looksAlikeInModels(const Registry& registry, ByteView file, const Limits& limits) {
    const std::optional<ImageFormat> format = imageFormatOf(file);
    // glTF ignores the orientation, and so do many readers of other models.
    return format && format != ImageFormat::Webp && jpegOrientation(file) == 1 &&
           !requireImageCodec(registry, file).portableCopy(file, limits.maxImageBytes);
}

Raster rasterOfPicture(const Registry& registry, ByteView file, const Image* pixels, const Limits& limits) {
    const Ref<Image> decoded = pixels == nullptr ? decodeImage(registry, file, limits.maxImageBytes) : nullptr;
    std::optional<Raster> raster = Raster::of(pixels != nullptr ? *pixels : *decoded, limits.maxImageBytes);
    if (!raster) throw Error(ErrorCode::Unsupported, "the pixels are incomplete or of an unknown format");
    return std::move(*raster);
}

void encodePictureFile(const Registry& registry, Bytes& file, const Image* pixels, PictureUse use,
                       const WriteOptions& options) {
    const std::optional<ImageFormat> wanted = imageFormatFor(options.textureFormat);
    if (wanted == ImageFormat::Webp) {
        const ByteView original = findPngChunk(file, originalWebpChunk).value_or(ByteView());
        if (imageFormatOf(original) == wanted) file = Bytes(original.begin(), original.end());
        if (imageFormatOf(file) == wanted) return;
    }
    removePngChunks(file, originalWebpChunk);
    const bool canStay = looksAlikeInModels(registry, file, options.limits);
    // Data in a JPEG would lose more in a lossy WebP, and grow several times in a lossless one.
    const bool isBestLeft =
        wanted == ImageFormat::Webp && use != PictureUse::Color && imageFormatOf(file) == ImageFormat::Jpeg;
    if (canStay && (!wanted || imageFormatOf(file) == wanted || isBestLeft)) return;

    Raster raster = rasterOfPicture(registry, file, pixels, options.limits).inColor();
    const bool isSuited = wanted && suits(*wanted, raster, use);
    if (canStay && !isSuited) return;
    if (use == PictureUse::Normals) completeNormals(raster);
    const ImageFormat format = isSuited ? *wanted : ImageFormat::Png;
    const bool isExact = use != PictureUse::Color || raster.width * raster.height <= largestPalette;
    file = encodeImage(registry, raster, format,
                       isExact                       ? bestQuality
                       : format == ImageFormat::Webp ? webpQuality
                                                     : jpegQuality);
}

std::optional<ImageFormat> imageFormatFor(TextureFormat format) {
    switch (format) {
        case TextureFormat::Jpeg: return ImageFormat::Jpeg;
        case TextureFormat::Png: return ImageFormat::Png;
        case TextureFormat::Webp: return ImageFormat::Webp;
        case TextureFormat::Keep: break;
    }
    return std::nullopt;
}

}  // namespace osgserial::exchange
