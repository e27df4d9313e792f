// Windows and OS/2 bitmaps. stb_image lacks run lengths, and misreads OS/2 palettes and the masks that GIMP writes.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string>
#include <utility>

#include "codecs.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

constexpr std::uint32_t os2InfoSize = 12, windowsInfoSize = 40, infoSizeWithAlphaMask = 56;
constexpr std::uint64_t infoOffset = 14, masksOffset = 54;

enum class BmpCompression : std::uint32_t { None, RunLength8, RunLength4, BitFields, AlphaBitFields = 6 };

struct BmpHeader {
    explicit BmpHeader(const ImageFile& file)
        : pixelsOffset(file.littleEndian(10, 4)), infoSize(file.littleEndian(infoOffset, 4)) {
        const bool isOs2 = infoSize == os2InfoSize;
        const auto side = [&](unsigned index) -> std::int64_t {
            return static_cast<std::int32_t>(isOs2 ? file.littleEndian(18 + 2 * index, 2)
                                                   : file.littleEndian(18 + 4 * index, 4));
        };
        width = static_cast<unsigned>(file.extent(side(0)));
        height = static_cast<unsigned>(file.extent(std::abs(side(1))));
        isTopDown = side(1) < 0;
        bitsPerPixel = file.littleEndian(isOs2 ? 24 : 28, 2);
        if (infoSize >= windowsInfoSize) compression = BmpCompression{file.littleEndian(30, 4)};

        if (bitsPerPixel != 24 && (bitsPerPixel > 32 || !std::has_single_bit(bitsPerPixel)))
            file.fail(ErrorCode::Malformed, "it claims " + std::to_string(bitsPerPixel) + " bits per pixel");
        if (pixelsOffset < infoOffset + infoSize) file.fail(ErrorCode::Malformed, "its pixels start inside its header");
        if (compression != BmpCompression::None && !hasRuns() && !hasMasks())
            file.fail(ErrorCode::Unsupported, "its compression is not supported");

        if (bitsPerPixel == 16) masks = {0x7C00, 0x03E0, 0x001F, 0};
        if (bitsPerPixel == 24 || hasMasks()) masks[3] = 0;
        const bool hasAlphaMask = infoSize >= infoSizeWithAlphaMask || compression == BmpCompression::AlphaBitFields;
        for (unsigned channel = 0; hasMasks() && channel < (hasAlphaMask ? 4U : 3U); ++channel)
            masks[channel] = file.littleEndian(masksOffset + std::uint64_t{4} * channel, 4);
    }

    bool hasRuns() const {
        return (compression == BmpCompression::RunLength8 && bitsPerPixel == 8) ||
               (compression == BmpCompression::RunLength4 && bitsPerPixel == 4);
    }
    bool hasMasks() const {
        return (compression == BmpCompression::BitFields || compression == BmpCompression::AlphaBitFields) &&
               bitsPerPixel >= 16;
    }
    std::uint64_t rowSize() const { return (std::uint64_t{width} * bitsPerPixel + 31) / 32 * 4; }

    std::uint32_t pixelsOffset;
    std::uint32_t infoSize;
    unsigned width = 0;
    unsigned height = 0;
    bool isTopDown = false;
    unsigned bitsPerPixel = 0;
    BmpCompression compression = BmpCompression::None;
    std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};  ///< Red, green, blue, alpha.
};

/// Reads the rows in the file's order.
class BmpReader {
public:
    /// OpenSceneGraph ignores alpha, and widens a narrow channel with zeros.
    enum class Reading { AsOpenSceneGraph, AsSpecified };

    BmpReader(const ImageFile& file, const BmpHeader& header, Reading reading)
        : file_(file), header_(header), isAsSpecified_(reading == Reading::AsSpecified) {
        file.requireLength(header.pixelsOffset + (header.hasRuns() ? 2 : header.rowSize() * header.height));
        const bool hasAlphaBits = isAsSpecified_ && header.masks[3] != 0;
        channels_ = (header.bitsPerPixel == 16 || header.bitsPerPixel == 24) && !hasAlphaBits ? 3 : 4;
        image_ = file.allocate(header.width, header.height, channels_);
        palette_ = file.slice(infoOffset + header.infoSize, header.pixelsOffset - infoOffset - header.infoSize);
    }

    Ref<Image> read() {
        if (header_.hasRuns()) readRuns();
        for (unsigned y = 0; !header_.hasRuns() && y < header_.height; ++y) {
            const ByteView row = file_.slice(header_.pixelsOffset + y * header_.rowSize(), header_.rowSize());
            for (unsigned x = 0; x < header_.width; ++x)
                header_.bitsPerPixel <= 8 ? setIndex(x, y, indexIn(row, x)) : setColor(x, y, row);
        }
        return image_;
    }

private:
    std::uint8_t* pixelAt(std::size_t x, std::size_t y) { return &image_->data[(y * header_.width + x) * channels_]; }

    unsigned indexIn(ByteView bytes, std::size_t position) const {
        const std::size_t bit = position * header_.bitsPerPixel;
        return unsigned{bytes[bit / 8]} >> (8 - header_.bitsPerPixel - bit % 8) & ((1U << header_.bitsPerPixel) - 1);
    }

    /// An index past the palette is black, and a place outside the picture is passed over.
    void setIndex(std::size_t x, std::size_t y, std::size_t index) {
        if (x >= header_.width) return;
        const std::size_t entry = index * (header_.infoSize == os2InfoSize ? 3 : 4);
        std::uint8_t* pixel = pixelAt(x, y);
        for (unsigned i = 0; i < 3; ++i) pixel[i] = entry + 2 < palette_.size() ? palette_[entry + 2 - i] : 0;
        pixel[3] = UINT8_MAX;
    }

    void setColor(std::size_t x, std::size_t y, ByteView row) {
        const std::size_t size = header_.bitsPerPixel / 8;
        std::uint32_t word = 0;
        for (std::size_t i = 0; i < size; ++i) word |= std::uint32_t{row[x * size + i]} << (8 * i);
        std::uint8_t* pixel = pixelAt(x, y);
        for (unsigned channel = 0; channel < channels_; ++channel) {
            const std::uint64_t mask = channel < 3 || isAsSpecified_ ? header_.masks[channel] : 0;
            if (mask == 0) {
                pixel[channel] = channel < 3 ? 0 : UINT8_MAX;
                continue;
            }
            const int shift = std::countr_zero(mask);
            const std::uint64_t full = mask >> shift, value = (word & mask) >> shift;
            pixel[channel] = static_cast<std::uint8_t>(full == UINT8_MAX ? value
                                                       : isAsSpecified_  ? (value * 255 + full / 2) / full
                                                                         : value << 8 >> std::bit_width(full));
        }
    }

    void readRuns() {
        enum Escape { EndOfRow, EndOfPicture, Move };
        for (unsigned y = 0; y < header_.height; ++y) {
            for (unsigned x = 0; x < header_.width; ++x) setIndex(x, y, 0);
        }
        std::uint64_t offset = header_.pixelsOffset;
        const auto take = [&](std::uint64_t size) { return file_.slice(std::exchange(offset, offset + size), size); };
        for (std::size_t x = 0, y = 0; y < header_.height;) {
            const ByteView code = take(2);
            if (code[0] != 0) {
                for (unsigned i = 0; i < code[0]; ++i)
                    setIndex(x++, y, indexIn(code.subspan(1), i % (8 / header_.bitsPerPixel)));
            } else if (code[1] == EndOfPicture) {
                return;
            } else if (code[1] == EndOfRow) {
                x = 0;
                ++y;
            } else if (code[1] == Move) {
                const ByteView step = take(2);
                x += step[0];
                y += step[1];
            } else {
                const ByteView indices = take((std::uint64_t{code[1]} * header_.bitsPerPixel + 15) / 16 * 2);
                for (unsigned i = 0; i < code[1]; ++i) setIndex(x++, y, indexIn(indices, i));
            }
        }
    }

    const ImageFile& file_;
    const BmpHeader& header_;
    bool isAsSpecified_;
    unsigned channels_ = 0;
    Ref<Image> image_;
    ByteView palette_;
};

class BmpCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override {
        if (file.size() < 18 || !asText(file).starts_with("BM")) return false;
        const std::uint32_t infoSize = ImageFile("BMP", file, 0).littleEndian(infoOffset, 4);
        return infoSize >= os2InfoSize && infoSize <= 124;
    }

    /// OpenSceneGraph keeps the rows in the file's order even if the top one is first, and scenes are mapped to suit.
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("BMP", bytes, maxBytes);
        Ref<Image> image = BmpReader(file, headerOf(file), BmpReader::Reading::AsOpenSceneGraph).read();
        image->internalTextureFormat = GlEnum{channelCount(image->pixelFormat)};
        return image;
    }

    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("BMP", bytes, maxBytes);
        const BmpHeader header = headerOf(file);
        Ref<Image> image = BmpReader(file, header, BmpReader::Reading::AsSpecified).read();
        if (header.isTopDown) reverseRows(*image);
        if (!header.hasMasks() && isInvisible(*image)) makeOpaque(*image);  // The fourth byte is padding.
        return image;
    }

private:
    BmpHeader headerOf(const ImageFile& file) const {
        file.requireLength(infoOffset + os2InfoSize);
        if (!recognises(file.bytes())) file.fail(ErrorCode::Malformed, "it does not begin with a BMP header");
        return BmpHeader(file);
    }

    /// OpenSceneGraph ignores masks, has no run lengths, and misses the palette behind a longer header.
    bool isPortable(ByteView bytes, std::uint64_t maxBytes) const override {
        const BmpHeader header = headerOf(ImageFile("BMP", bytes, maxBytes));
        if (header.isTopDown || header.compression != BmpCompression::None) return false;
        if (header.infoSize != os2InfoSize && header.infoSize != windowsInfoSize)
            return header.bitsPerPixel == 24 && (header.infoSize == 108 || header.infoSize == 124);
        if (header.bitsPerPixel == 32) return decode(bytes, maxBytes)->data == decodeAsSpecified(bytes, maxBytes)->data;
        return header.bitsPerPixel != 2 && header.bitsPerPixel != 16;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeBmpCodec() { return std::make_unique<BmpCodec>(); }

}  // namespace osgserial::images
