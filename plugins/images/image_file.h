#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image.h>

#include <cstdint>
#include <string_view>

namespace osgserial::images {

/// A file being decoded. Every read is checked against its length, and every allocation against the caller's limit.
class ImageFile {
public:
    /// `format` is the name that messages use, such as "PNG".
    ImageFile(std::string_view format, ByteView bytes, std::uint64_t maxBytes)
        : format_(format), bytes_(bytes), maxBytes_(maxBytes) {}

    ByteView bytes() const { return bytes_; }
    std::uint64_t maxBytes() const { return maxBytes_; }
    ByteView slice(std::uint64_t offset, std::uint64_t size) const;
    std::uint8_t byte(std::uint64_t offset) const { return slice(offset, 1).front(); }
    std::uint32_t littleEndian(std::uint64_t offset, unsigned size) const;
    std::uint32_t bigEndian(std::uint64_t offset, unsigned size) const;

    void requireLength(std::uint64_t length) const;
    void requireWithinLimit(std::uint64_t pixelBytes) const;
    /// A width, height or depth from the file, which must be positive and fit an Image.
    std::int32_t extent(std::int64_t claimed) const;
    /// Zeroed pixels of one to four channels: luminance, luminance and alpha, RGB or RGBA.
    Ref<Image> allocate(std::int64_t width, std::int64_t height, unsigned channels,
                        GlEnum dataType = GlEnum::UnsignedByte) const;

    [[noreturn]] void fail(ErrorCode code, std::string_view reason) const;
    [[noreturn]] void failTruncated() const;

private:
    std::string_view format_;
    ByteView bytes_;
    std::uint64_t maxBytes_;
};

}  // namespace osgserial::images
