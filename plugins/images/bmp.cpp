#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "codecs.h"
#include "image_file.h"
#include "pixels.h"
#include "stb.h"

namespace osgserial::images {
namespace {

constexpr std::uint32_t os2InfoSize = 12;
constexpr std::uint32_t uncompressed = 0;
constexpr std::uint32_t bitFields = 3;
constexpr std::uint64_t masksOffset = 54;

struct BmpHeader {
    std::uint32_t pixelsOffset = 0;
    std::uint32_t infoSize = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;  ///< Negative if the top row comes first.
    unsigned bitsPerPixel = 0;
    std::uint32_t compression = uncompressed;
};

BmpHeader readBmpHeader(const ImageFile& file) {
    BmpHeader header{.pixelsOffset = file.littleEndian(10, 4), .infoSize = file.littleEndian(14, 4)};
    if (header.infoSize == os2InfoSize) {
        header.width = file.littleEndian(18, 2);
        header.height = file.littleEndian(20, 2);
        header.bitsPerPixel = file.littleEndian(24, 2);
    } else {
        header.width = static_cast<std::int32_t>(file.littleEndian(18, 4));
        header.height = static_cast<std::int32_t>(file.littleEndian(22, 4));
        header.bitsPerPixel = file.littleEndian(28, 2);
        header.compression = file.littleEndian(30, 4);
    }
    return header;
}

void requireSupported(const ImageFile& file, const BmpHeader& header) {
    constexpr std::array depths{1U, 4U, 8U, 16U, 24U, 32U};
    if (std::find(depths.begin(), depths.end(), header.bitsPerPixel) == depths.end()) {
        file.fail(ErrorCode::Malformed, "it claims " + std::to_string(header.bitsPerPixel) + " bits per pixel");
    }
    if (header.pixelsOffset < std::uint64_t{14} + header.infoSize) {
        file.fail(ErrorCode::Malformed, "its pixels start inside its header");
    }
    if (header.compression != uncompressed && header.compression != bitFields) {
        file.fail(ErrorCode::Unsupported, "compressed BMP files are not supported");
    }
    // stb_image would misread these.
    if (header.infoSize == os2InfoSize && header.bitsPerPixel <= 8) {
        file.fail(ErrorCode::Unsupported, "OS/2 palettes are not supported");
    }
    if (header.infoSize == 56 && header.compression == bitFields) {
        file.fail(ErrorCode::Unsupported, "channel masks in a 56-byte header are not supported");
    }
}

/// Keeps of each sample only the bits that the file has: OpenSceneGraph widens a narrow channel with zeros.
void clearWidenedBits(const ImageFile& file, const BmpHeader& header, Image& image) {
    std::array<std::uint8_t, 3> kept{0xF8, 0xF8, 0xF8};
    for (std::size_t channel = 0; header.compression == bitFields && channel < kept.size(); ++channel) {
        const int bits = std::min(std::popcount(file.littleEndian(masksOffset + 4 * channel, 4)), 8);
        kept[channel] = static_cast<std::uint8_t>(0xFF00 >> bits);
    }
    const std::size_t pixelSize = channelCount(image.pixelFormat);
    for (std::size_t pixel = 0; pixel < image.data.size(); pixel += pixelSize) {
        for (std::size_t channel = 0; channel < kept.size(); ++channel) image.data[pixel + channel] &= kept[channel];
    }
}

class BmpCodec final : public Codec {
public:
    bool recognises(ByteView file) const override {
        if (file.size() < 18 || !asText(file).starts_with("BM")) return false;
        const std::uint32_t infoSize = ImageFile("BMP", file, 0).littleEndian(14, 4);
        return infoSize >= os2InfoSize && infoSize <= 124;
    }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("BMP", bytes, maxBytes);
        const BmpHeader header = readBmpHeader(file);
        if (!recognises(bytes)) file.fail(ErrorCode::Malformed, "it does not begin with a BMP header");
        requireSupported(file, header);
        const auto width = static_cast<std::uint64_t>(file.extent(header.width));
        const auto height = static_cast<std::uint64_t>(file.extent(std::abs(header.height)));
        file.requireLength(header.pixelsOffset + (width * header.bitsPerPixel + 31) / 32 * 4 * height);

        const unsigned channels = header.bitsPerPixel == 16 || header.bitsPerPixel == 24 ? 3 : 4;
        auto image = file.allocate(header.width, std::abs(header.height), channels);
        image->internalTextureFormat = GlEnum{channels};
        decodeWithStb(file, bytes, *image);

        if (header.bitsPerPixel == 16) clearWidenedBits(file, header, *image);
        if (header.bitsPerPixel == 32) {
            // OpenSceneGraph ignores a BMP's alpha.
            for (std::size_t alpha = 3; alpha < image->data.size(); alpha += 4) image->data[alpha] = 0xFF;
        }
        // OpenSceneGraph keeps the rows in the file's order even if the top one is first, and scenes are mapped to
        // suit.
        if (header.height < 0) reverseRows(*image);
        return image;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeBmpCodec() { return std::make_unique<BmpCodec>(); }

}  // namespace osgserial::images
