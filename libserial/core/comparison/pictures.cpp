#include "pictures.h"

#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "values.h"

namespace osgserial::comparison {
namespace {

/// The first level of an uncompressed picture.
class Pixels {
public:
    static std::optional<Pixels> of(const Registry& registry, const Image& image) {
        Pixels pixels;
        pixels.decoded_ = decode(registry, image);
        pixels.image_ = pixels.decoded_ ? pixels.decoded_.get() : &image;
        return pixels.measure() ? std::optional(pixels) : std::nullopt;
    }

    bool hasLayoutOf(const Pixels& other) const {
        const auto layout = [](const Image& of) {
            return std::tie(of.width, of.height, of.depth, of.pixelFormat, of.dataType, of.origin);
        };
        return layout(*image_) == layout(*other.image_);
    }

    std::size_t width() const { return static_cast<std::size_t>(image_->width); }
    /// Through all slices.
    std::size_t rows() const {
        return static_cast<std::size_t>(image_->height) * static_cast<std::size_t>(image_->depth);
    }
    bool hasByteChannels() const { return image_->dataType == GlEnum::UnsignedByte; }

    ByteView at(std::size_t x, std::size_t y) const {
        return ByteView(image_->data).subspan(y * rowSize_ + x * pixelSize_, pixelSize_);
    }

    std::string spell(std::size_t x, std::size_t y) const {
        std::string text = hasByteChannels() ? "" : "bytes";
        for (const std::uint8_t byte : at(x, y)) text += (text.empty() ? "" : " ") + std::to_string(byte);
        return text;
    }

private:
    static Ref<Image> decode(const Registry& registry, const Image& image) {
        const ImageCodec* codec =
            image.storage == Image::Storage::EmbeddedFile ? findImageCodec(registry, image.data) : nullptr;
        try {
            return codec != nullptr ? codec->decode(image.data, Limits{}.maxImageBytes) : nullptr;
        } catch (const Error&) {
            return nullptr;  // A damaged file still has bytes to compare.
        }
    }

    bool measure() {
        const Image& image = *image_;
        if (image.storage != Image::Storage::Pixels || isCompressedFormat(image.pixelFormat)) return false;
        if (image.width <= 0 || image.height <= 0 || image.depth <= 0) return false;
        Image onePixel;
        onePixel.width = onePixel.height = onePixel.depth = 1;
        onePixel.packing = 1;
        onePixel.pixelFormat = image.pixelFormat;
        onePixel.dataType = image.dataType;
        const std::uint64_t size = mipmapLevelSize(image, 0).value_or(0);
        pixelSize_ = mipmapLevelSize(onePixel, 0).value_or(0);
        rowSize_ = size / rows();
        return pixelSize_ > 0 && size <= image.data.size() && pixelSize_ * width() <= rowSize_;
    }

    Ref<Image> decoded_;
    const Image* image_ = nullptr;
    std::size_t pixelSize_ = 0;
    std::size_t rowSize_ = 0;
};

int largestDifferenceOf(ByteView left, ByteView right) {
    int largest = 0;
    for (std::size_t i = 0; i < left.size(); ++i) largest = std::max(largest, std::abs(left[i] - right[i]));
    return largest;
}

}  // namespace

Difference describePictures(const Registry& registry, const Image& left, const Image& right, Difference bytes) {
    const std::optional<Pixels> a = Pixels::of(registry, left);
    const std::optional<Pixels> b = Pixels::of(registry, right);
    if (!a || !b || !a->hasLayoutOf(*b)) return bytes;

    std::size_t differing = 0;
    std::size_t worstX = 0;
    std::size_t worstY = 0;
    int largest = 0;
    for (std::size_t y = 0; y < a->rows(); ++y) {
        for (std::size_t x = 0; x < a->width(); ++x) {
            const int apart = largestDifferenceOf(a->at(x, y), b->at(x, y));
            if (apart == 0) continue;
            if (differing++ == 0 || (apart > largest && a->hasByteChannels())) {
                std::tie(largest, worstX, worstY) = std::tie(apart, x, y);
            }
        }
    }
    if (differing == 0) {
        bytes.description += "; at full size the pixels are the same";
        return bytes;
    }
    Difference example = changeBetween(a->spell(worstX, worstY), b->spell(worstX, worstY));
    example.largestDifference = a->hasByteChannels() ? largest : 0;
    const std::string position = '(' + std::to_string(worstX) + ", " + std::to_string(worstY) + ')';
    return summarise(std::move(example), position, differing, a->width() * a->rows(), "pixels");
}

}  // namespace osgserial::comparison
