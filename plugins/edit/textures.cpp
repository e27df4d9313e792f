#include <osgserial/assets/image_files.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/scene/texture.h>

#include <algorithm>
#include <cmath>

#include "operations.h"
#include "stb_encoders.h"

namespace osgserial::edit {
namespace {

std::optional<Dxt> dxtKindOf(GlEnum pixelFormat) {
    switch (pixelFormat) {
        case GlEnum::CompressedRgbS3tcDxt1:
        case GlEnum::CompressedRgbaS3tcDxt1: return Dxt::Dxt1;
        case GlEnum::CompressedRgbaS3tcDxt3: return Dxt::Dxt3;
        case GlEnum::CompressedRgbaS3tcDxt5: return Dxt::Dxt5;
        default: return std::nullopt;
    }
}

/// Keeps what the scene says about the image beyond its picture.
void replacePicture(Image& image, Image picture) {
    static_cast<BufferData&>(picture) = image;
    picture.fileName = image.fileName;
    picture.unknownClassName = image.unknownClassName;
    picture.writeHint =
        image.writeHint == Image::WriteHint::ExternalFile ? Image::WriteHint::StoreInline : image.writeHint;
    image = std::move(picture);
}

/// OpenSceneGraph decodes an embedded file by the extension of its name.
void renameForFormat(Image& image, const std::string& extension) {
    const std::string old = extensionOf(image.fileName);
    if (image.fileName.empty() || old == extension) return;
    image.fileName.resize(image.fileName.size() - (old.empty() ? 0 : old.size() + 1));
    image.fileName += '.' + extension;
}

/// The image from the first of its mipmaps that is small enough, if it has one.
std::optional<Image> fromSmallerMipmap(const Image& image, int maxSize) {
    if (image.mipmapOffsets.empty() || image.depth != 1) return std::nullopt;
    Image smaller = image;
    for (std::size_t dropped = 1; dropped <= image.mipmapOffsets.size(); ++dropped) {
        smaller.width = std::max(1, smaller.width / 2);
        smaller.height = std::max(1, smaller.height / 2);
        if (std::max(smaller.width, smaller.height) > maxSize) continue;
        const std::uint32_t start = image.mipmapOffsets[dropped - 1];
        if (start >= image.data.size() || !std::ranges::is_sorted(image.mipmapOffsets)) break;
        smaller.data.erase(smaller.data.begin(), smaller.data.begin() + start);
        smaller.mipmapOffsets.erase(smaller.mipmapOffsets.begin(),
                                    smaller.mipmapOffsets.begin() + static_cast<std::ptrdiff_t>(dropped));
        for (std::uint32_t& offset : smaller.mipmapOffsets) offset -= start;
        return smaller;
    }
    return std::nullopt;
}

class TextureReducer {
public:
    TextureReducer(const EditedScene& work, std::optional<int> maxSize, std::optional<TextureCompression> compression)
        : work_(work), maxSize_(maxSize.value_or(std::numeric_limits<int>::max())), compression_(compression) {}

    void run() {
        const Holders holders = work_.holders();
        for (const Ref<Image>& image : work_.all<Image>()) reduce(image, holders.at(image.get()));
        for (const Ref<Texture>& texture : work_.all<Texture>()) fitToImages(*texture);
        skipped_.report("textures left as they are", work_.context);
        if (translucent_ > 0) {
            work_.context.onWarning({"DXT1 has no place for transparency, so " + std::to_string(translucent_) +
                                     " of the textures got a larger format"});
        }
    }

private:
    using Users = std::vector<const Object*>;

    void reduce(const Ref<Image>& image, const Users& users) {
        const DecodedImage picture = work_.pictureOf(image);
        if (!picture.pixels) return skipped_.add("missing or unreadable images");
        const Image& pixels = *picture.pixels;
        const bool isTooLarge = std::max(pixels.width, pixels.height) > maxSize_;
        const bool compresses = compression_ && !isCompressedFormat(pixels.pixelFormat) &&
                                std::min(pixels.width, pixels.height) >= compression_->smallestSide;
        if (!isTooLarge && !compresses) return;

        // Others address their images by the texel, or take them as data.
        const auto isPlainTexture = [](const Object* user) {
            return isExactly<Texture2D>(*user) || isExactly<TextureCubeMap>(*user);
        };
        if (!isExactly<Image>(*image) || !std::ranges::all_of(users, isPlainTexture))
            return skipped_.add("images that are not just 2D textures or cube maps");

        if (auto smaller = compresses ? std::nullopt : fromSmallerMipmap(pixels, maxSize_)) {
            replacePicture(*image, std::move(*smaller));
        } else if (const std::optional<Raster> raster =
                       fitsRaster(pixels) ? Raster::of(pixels, work_.context.limits.maxImageBytes) : std::nullopt;
                   !raster) {
            return skipped_.add("images that are not 8-bit grey or colour");
        } else if (const std::optional<Dxt> kind = dxtKindOf(pixels.pixelFormat)) {
            compress(*image, *raster, users, {*kind, kind == Dxt::Dxt3 ? Dxt::Dxt3 : Dxt::Dxt5});
        } else {
            compresses ? compress(*image, *raster, users, *compression_) : shrink(*image, *raster, picture);
        }
        changed_.insert(image.get());
    }

    /// `step` is what both sides are a multiple of.
    Raster fitted(const Raster& raster, int step) const {
        const double factor = std::min(1.0, static_cast<double>(maxSize_) / std::max(raster.width, raster.height));
        const auto fit = [&](int side) {
            const auto steps = static_cast<int>(std::lround(side * factor / step));
            return step * std::max(1, std::min(steps, maxSize_ / step));
        };
        return resized(raster, fit(raster.width), fit(raster.height));
    }

    void shrink(Image& image, const Raster& raster, const DecodedImage& old) const {
        const Raster smaller = fitted(raster, 1);
        if (old.codec.empty()) {
            Image picture = smaller.toImage();
            picture.internalTextureFormat = old.pixels->internalTextureFormat;
            return replacePicture(image, std::move(picture));
        }
        Image file;
        file.storage = Image::Storage::EmbeddedFile;
        const ImageFormat format = old.codec == "jpeg" ? ImageFormat::Jpeg : ImageFormat::Png;
        file.data = encodeImage(work_.context.registry, smaller, format);
        replacePicture(image, std::move(file));
        if (image.fileName.empty()) image.fileName = "texture";
        renameForFormat(image, std::string(fileExtensionOf(format)));
    }

    void compress(Image& image, const Raster& raster, const Users& users, const TextureCompression& formats) {
        // All faces of a cube map need the same format, and each knows only itself.
        const bool isFace = std::ranges::any_of(users, [](const Object* user) { return !isExactly<Texture2D>(*user); });
        const bool needsAlpha = isFace ? raster.hasAlpha() : !raster.isOpaque();
        if (needsAlpha && formats.opaque == Dxt::Dxt1) ++translucent_;
        // OpenGL cannot be relied on to make the mipmaps of a compressed texture.
        const bool needsMipmaps = std::ranges::any_of(
            users, [](const Object* user) { return usesMipmaps(*static_cast<const Texture*>(user)); });
        constexpr int blockSide = 4;
        replacePicture(image, toDxt(fitted(raster, std::min(blockSide, maxSize_)),
                                    needsAlpha ? formats.translucent : formats.opaque, needsMipmaps));
        renameForFormat(image, "dds");
    }

    void fitToImages(Texture& texture) const {
        const auto fit = [&](auto& sized, const Ref<Image>& image) {
            if (!changed_.contains(image.get())) return;
            sized.width = sized.height = 0;
            if (!isCompressedFormat(image->pixelFormat)) return;
            if (texture.internalFormatMode == Texture::InternalFormatMode::UserDefined &&
                texture.internalFormat == GlEnum::Luminance)
                texture.swizzle = "RRR1";
            texture.internalFormatMode = Texture::InternalFormatMode::ImageData;
            texture.internalFormat = GlEnum::Zero;
            texture.resizeNonPowerOfTwoHint = false;  // OpenSceneGraph cannot resize compressed pixels.
        };
        if (auto* flat = dynamic_cast<Texture2D*>(&texture)) fit(*flat, flat->image);
        if (auto* cube = dynamic_cast<TextureCubeMap*>(&texture)) {
            for (const Ref<Image>& face : cube->faces) fit(*cube, face);
        }
    }

    const EditedScene& work_;
    int maxSize_;
    std::optional<TextureCompression> compression_;
    Skipped skipped_;
    std::set<const Image*> changed_;
    std::size_t translucent_ = 0;
};

}  // namespace

void reduceTextures(const EditedScene& work, std::optional<int> maxSize,
                    std::optional<TextureCompression> compression) {
    TextureReducer(work, maxSize, compression).run();
}

void decodeImages(const EditedScene& work) {
    Skipped skipped;
    for (const Ref<Image>& image : work.all<Image>()) {
        if (image->storage == Image::Storage::Pixels || !isExactly<Image>(*image)) continue;
        if (const Ref<Image> pixels = work.pictureOf(image).pixels) {
            replacePicture(*image, std::move(*pixels));
        } else {
            skipped.add("missing or unreadable images");
        }
    }
    skipped.report("not turned into pixels", work.context);
}

}  // namespace osgserial::edit
