#include "from_scene/pictures.h"

#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <tuple>

#include "from_scene/picture_encoding.h"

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

bool mayHaveAlpha(ByteView file) {
    constexpr std::size_t colorTypeOffset = 9;
    const ByteView header = findPngChunk(file, "IHDR").value_or(ByteView());
    return (header.size() > colorTypeOffset && (header[colorTypeOffset] & 4) != 0) || findPngChunk(file, "tRNS");
}

/// The usual pixels of a survey, which need not be decoded to tell.
bool arePlainlyOpaque(const Image& pixels) {
    return (pixels.pixelFormat == GlEnum::Rgb || pixels.pixelFormat == GlEnum::CompressedRgbS3tcDxt1) &&
           fitsRaster(pixels) && std::min(pixels.width, pixels.height) > 0 && pixels.depth == 1 &&
           !mipmapLevelsOf(pixels).empty();
}

bool haveSamePixels(const Image* left, const Image* right) {
    const auto contentOf = [](const Image& image) {
        return std::tie(image.width, image.height, image.pixelFormat, image.internalTextureFormat, image.dataType,
                        image.packing, image.data);
    };
    return left == right || (left != nullptr && right != nullptr && contentOf(*left) == contentOf(*right));
}

std::string reasonsToAvoid(ImageFormat format) {
    const std::string size = "a side of over " + std::to_string(longestSideOf(format)) + " pixels";
    return format == ImageFormat::Jpeg ? "JPEG, since they have transparency, data such as normals, or " + size
                                       : "WebP, since they are JPEG files of data such as normals, or have " + size;
}

}  // namespace

std::optional<std::size_t> PictureCollector::add(const Image& image) {
    const bool isExternal = image.storage == Image::Storage::External || image.storage == Image::Storage::WrittenOut;
    const auto cached = [&](auto& cache, const auto& key) {
        const auto [entry, isNew] = cache.try_emplace(key);
        if (isNew) entry->second = addOrReport(image);
        return entry->second;
    };
    return isExternal ? cached(byExternalName_, image.fileName) : cached(byImage_, &image);
}

std::optional<Vec2d> PictureCollector::sizeOf(std::size_t picture) const {
    try {
        const Raster raster = rasterOfPicture(registry_, pictures_[picture].file, pixels_[picture], options_.limits);
        return Vec2d{static_cast<double>(raster.width), static_cast<double>(raster.height)};
    } catch (const Error&) {
        return std::nullopt;
    }
}

void PictureCollector::encode(const std::vector<ModelMaterial>& materials) {
    const std::vector<PictureUse> uses = usesOfPictures(pictures_.size(), materials);
    const std::optional<ImageFormat> wanted = imageFormatFor(options_.textureFormat);
    std::size_t others = 0;
    WorkerPool pool(pictures_.size() > 1 ? options_.threads : 1);
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
        pool.add([&, i]() -> WorkerPool::Conclusion {
            ModelPicture& picture = pictures_[i];
            try {
                encodePictureFile(registry_, picture.file, pixels_[i], uses[i], options_);
            } catch (const Error& error) {
                // Only a file that could have stayed is first decoded here.
                if (error.code() != ErrorCode::Malformed && error.code() != ErrorCode::Truncated) throw;
                return [this, i] { losses_.add("textures that cannot be decoded", 1, pictures_[i].name); };
            }
            return [&, i] { others += wanted && imageFormatOf(pictures_[i].file) != wanted ? 1U : 0U; };
        });
    }
    pool.finish();
    if (others > 0 && options_.onWarning)
        options_.onWarning({std::to_string(others) + " of the textures did not become " + reasonsToAvoid(*wanted)});
}

std::optional<std::size_t> PictureCollector::addOrReport(const Image& image) {
    if (typeid(image) != typeid(Image) || image.described) losses_.addClassOf(image, registry_);
    try {
        if (image.storage == Image::Storage::Pixels) return positionOf(image.fileName, {}, &image);
        if (image.storage == Image::Storage::EmbeddedFile) return positionOf(image.fileName, image.data, nullptr);
        Bytes file = neighbours_.readOrReport(image.fileName, "textures", losses_);
        if (!file.empty()) return positionOf(image.fileName, std::move(file), nullptr);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::LimitExceeded) throw;
        losses_.add("textures that cannot be decoded", 1, image.fileName);
    }
    return std::nullopt;
}

std::size_t PictureCollector::positionOf(std::string name, Bytes file, const Image* pixels) {
    const std::size_t hash = std::hash<std::string_view>()(asText(pixels != nullptr ? pixels->data : file));
    for (auto [same, end] = byHash_.equal_range(hash); same != end; ++same) {
        if (pictures_[same->second].file == file && haveSamePixels(pixels_[same->second], pixels)) return same->second;
    }
    const bool hasAlpha = isTranslucent(file, pixels);
    if (!losses_.names.toUtf8(name)) name = losses_.names.shownAsFileName(name);
    pictures_.push_back({std::move(name), std::move(file), hasAlpha});
    pixels_.push_back(pixels);
    return byHash_.emplace(hash, pictures_.size() - 1)->second;
}

bool PictureCollector::isTranslucent(ByteView file, const Image* pixels) const {
    if (pixels != nullptr && arePlainlyOpaque(*pixels)) return false;
    if (!looksAlikeInModels(registry_, file, options_.limits))
        return !rasterOfPicture(registry_, file, pixels, options_.limits).isOpaque();
    checkHeader(requireImageCodec(registry_, file), file);
    return mayHaveAlpha(file);
}

}  // namespace osgserial::exchange
