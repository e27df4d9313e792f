#include "from_scene/pictures.h"

#include <osgserial/assets/raster.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>

namespace osgserial::exchange {
namespace {

/// Throws Error if the header is damaged. A codec looks at that before it looks at its limit.
void checkHeader(const ImageCodec& codec, ByteView file) {
    try {
        codec.decode(file, 0);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::LimitExceeded) throw;
    }
}

bool pngMayHaveAlpha(ByteView file) {
    constexpr std::size_t colorTypeOffset = 25;
    const std::string_view text = asText(file);
    return (file[colorTypeOffset] & 4) != 0 || text.substr(0, text.find("IDAT")).find("tRNS") != std::string_view::npos;
}

}  // namespace

std::optional<std::size_t> PictureCollector::add(const Image& image) {
    const bool isExternal = image.storage == Image::Storage::External || image.storage == Image::Storage::WrittenOut;
    const auto cached = [&](auto& cache, const auto& key) {
        const auto [entry, isNew] = cache.try_emplace(key);
        if (std::optional<ModelPicture> picture = isNew ? pictureOf(image) : std::nullopt)
            entry->second = positionOf(std::move(*picture));
        return entry->second;
    };
    return isExternal ? cached(byExternalName_, image.fileName) : cached(byImage_, &image);
}

std::optional<Vec2d> PictureCollector::sizeOf(std::size_t picture) const {
    const Bytes& file = pictures_[picture].file;
    try {
        const Ref<Image> pixels = findImageCodec(registry_, file)->decode(file, limits_.maxImageBytes);
        return Vec2d{static_cast<double>(pixels->width), static_cast<double>(pixels->height)};
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<ModelPicture> PictureCollector::pictureOf(const Image& image) {
    if (typeid(image) != typeid(Image) || image.described) losses_.addClassOf(image, registry_);
    try {
        if (image.storage == Image::Storage::Pixels) return pictureOfPixels(image.fileName, image);
        if (image.storage == Image::Storage::EmbeddedFile) return pictureOfFile(image.fileName, image.data);
        Bytes file = neighbours_.readOrReport(image.fileName, "textures", losses_);
        if (!file.empty()) return pictureOfFile(image.fileName, std::move(file));
    } catch (const Error& error) {
        if (error.code() == ErrorCode::LimitExceeded) throw;
        losses_.add("textures that cannot be decoded", 1, image.fileName);
    }
    return std::nullopt;
}

ModelPicture PictureCollector::pictureOfFile(const std::string& name, Bytes file) const {
    const ImageCodec* codec = findImageCodec(registry_, file);
    if (codec == nullptr) throw Error(ErrorCode::Unsupported, "no codec knows the image");
    if (codec->name() != "png" && codec->name() != "jpeg")
        return pictureOfPixels(name, *codec->decode(file, limits_.maxImageBytes));
    checkHeader(*codec, file);
    const bool isTranslucent = isPng(file) && pngMayHaveAlpha(file);
    return {name, std::move(file), isTranslucent};
}

ModelPicture PictureCollector::pictureOfPixels(const std::string& name, const Image& pixels) const {
    const std::optional<Raster> raster = Raster::of(pixels, limits_.maxImageBytes);
    if (!raster) throw Error(ErrorCode::Unsupported, "the pixels are incomplete or of an unknown format");
    Raster plain = raster->inColor();
    plain.origin = Image::Origin::BottomLeft;  // A texture's first row lies at t = 0, whatever its image says.
    for (const auto& codec : registry_.imageCodecs()) {
        if (codec->name() == "png") return {name, codec->encode(plain.toImage()), plain.hasAlpha()};
    }
    throw Error(ErrorCode::Unsupported, "there is no PNG codec");
}

std::optional<std::size_t> PictureCollector::positionOf(ModelPicture picture) {
    const std::size_t hash = std::hash<std::string_view>()(asText(picture.file));
    for (auto [same, end] = byHash_.equal_range(hash); same != end; ++same) {
        if (pictures_[same->second].file == picture.file) return same->second;
    }
    if (!losses_.names.toUtf8(picture.name)) picture.name = losses_.names.shownAsFileName(picture.name);
    pictures_.push_back(std::move(picture));
    return byHash_.emplace(hash, pictures_.size() - 1)->second;
}

}  // namespace osgserial::exchange
