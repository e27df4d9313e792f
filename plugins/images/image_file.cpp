#include "image_file.h"

#include <osgserial/core/pixel_layout.h>

#include <limits>
#include <string>

#include "pixels.h"

namespace osgserial::images {

ByteView ImageFile::slice(std::uint64_t offset, std::uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) failTruncated();
    return bytes_.subspan(offset, size);
}

std::uint32_t ImageFile::littleEndian(std::uint64_t offset, unsigned size) const {
    const ByteView digits = slice(offset, size);
    std::uint32_t value = 0;
    for (unsigned i = 0; i < size; ++i) value |= std::uint32_t{digits[i]} << (8 * i);
    return value;
}

std::uint32_t ImageFile::bigEndian(std::uint64_t offset, unsigned size) const {
    std::uint32_t value = 0;
    for (const std::uint8_t digit : slice(offset, size)) value = value << 8 | digit;
    return value;
}

void ImageFile::requireLength(std::uint64_t length) const {
    if (length > bytes_.size()) failTruncated();
}

void ImageFile::requireWithinLimit(std::uint64_t pixelBytes) const {
    if (pixelBytes <= maxBytes_) return;
    fail(ErrorCode::LimitExceeded, "its pixels would take " + std::to_string(pixelBytes) +
                                       " bytes, and the limit \"image\" is " + std::to_string(maxBytes_));
}

std::int32_t ImageFile::extent(std::int64_t claimed) const {
    if (claimed <= 0 || claimed > std::numeric_limits<std::int32_t>::max()) {
        fail(ErrorCode::Malformed, "it claims a side of " + std::to_string(claimed) + " pixels");
    }
    return static_cast<std::int32_t>(claimed);
}

Ref<Image> ImageFile::allocate(std::int64_t width, std::int64_t height, unsigned channels, GlEnum dataType) const {
    auto image = make<Image>();
    image->width = extent(width);
    image->height = extent(height);
    image->depth = 1;
    image->pixelFormat = formatWithChannels(channels);
    image->internalTextureFormat = image->pixelFormat;
    image->dataType = dataType;
    image->packing = 1;

    const std::optional<std::uint64_t> size = mipmapLevelSize(*image, 0);
    if (!size) fail(ErrorCode::LimitExceeded, "it is too large for any memory");
    requireWithinLimit(*size);
    image->data.resize(*size);
    return image;
}

void ImageFile::fail(ErrorCode code, std::string_view reason) const {
    throw Error(code, "cannot decode the " + std::string(format_) + " image: " + std::string(reason));
}

void ImageFile::failTruncated() const {
    fail(ErrorCode::Truncated, "it ends too soon, after " + std::to_string(bytes_.size()) + " bytes");
}

}  // namespace osgserial::images
