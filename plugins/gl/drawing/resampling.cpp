#include "drawing/resampling.h"

#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <cmath>

namespace osgserial::gl {
namespace {

struct Tap {
    std::size_t source = 0;
    float weight = 0;
};

/// For each place along one side of the new picture, what it takes from the old one.
std::vector<std::vector<Tap>> tapsFor(int from, int to) {
    const double step = 1.0 * from / to, reach = std::max(step, 1.0);
    std::vector<std::vector<Tap>> taps;
    for (int place = 0; place < to; ++place) {
        const double low = (place + 0.5) * step - reach / 2, high = low + reach;
        taps.emplace_back();
        for (auto source = static_cast<int>(std::floor(low)); source < high; ++source) {
            const double covered = std::min(high, source + 1.0) - std::max(low, 1.0 * source);
            taps.back().push_back(
                {static_cast<std::size_t>(std::clamp(source, 0, from - 1)), static_cast<float>(covered / reach)});
        }
    }
    return taps;
}

std::size_t bytesPerPixelOf(const Image& image) {
    Image pixel;
    pixel.width = pixel.height = pixel.depth = 1;
    pixel.packing = 1;
    pixel.pixelFormat = image.pixelFormat;
    pixel.dataType = image.dataType;
    return mipmapLevelSize(pixel, 0).value_or(0);
}

}  // namespace

int nearestPowerOfTwo(int size) { return 1 << std::min(std::lround(std::log2(size)), 30L); }

Ref<const Image> resampled(const Ref<const Image>& image, int width, int height) {
    if ((width == image->width && height == image->height) || image->dataType != GlEnum::UnsignedByte ||
        isCompressedFormat(image->pixelFormat) || image->depth != 1 || !image->mipmapOffsets.empty()) {
        return image;
    }
    auto result = make<Image>();
    result->width = width;
    result->height = height;
    result->depth = 1;
    result->packing = 1;
    result->pixelFormat = image->pixelFormat;
    result->internalTextureFormat = image->internalTextureFormat;
    result->dataType = image->dataType;
    result->data.resize(mipmapLevelSize(*result, 0).value_or(0));

    const std::size_t channels = bytesPerPixelOf(*image);
    std::vector<float> row(mipmapLevelSize(*image, 0).value_or(0) / static_cast<std::size_t>(image->height));
    const auto columns = tapsFor(image->width, width);
    std::uint8_t* out = result->data.data();
    for (const std::vector<Tap>& rows : tapsFor(image->height, height)) {
        std::ranges::fill(row, 0.0F);
        for (const auto [source, weight] : rows) {
            const std::uint8_t* in = &image->data[source * row.size()];
            for (float& sum : row) sum += weight * static_cast<float>(*in++);
        }
        for (const std::vector<Tap>& taps : columns) {
            for (std::size_t channel = 0; channel < channels; ++channel) {
                float sum = 0.5F;
                for (const auto [source, weight] : taps) sum += weight * row[source * channels + channel];
                *out++ = static_cast<std::uint8_t>(sum);
            }
        }
    }
    return result;
}

}  // namespace osgserial::gl
