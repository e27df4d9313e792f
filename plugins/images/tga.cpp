#include "codecs.h"
#include "image_file.h"
#include "pixels.h"
#include "stb.h"

namespace osgserial::images {
namespace {

constexpr std::size_t tgaHeaderSize = 18;
constexpr std::size_t typeOffset = 2;
constexpr unsigned runLengthFlag = 8;

enum class Kind { Indexed = 1, Colour = 2, Grey = 3 };

struct TgaHeader {
    explicit TgaHeader(const ImageFile& file)
        : idLength(file.byte(0)),
          paletteCount(file.byte(1)),
          kind(static_cast<Kind>(file.byte(typeOffset) & ~runLengthFlag)),
          isRunLengthEncoded((file.byte(typeOffset) & runLengthFlag) != 0),
          firstPaletteIndex(file.littleEndian(3, 2)),
          paletteLength(file.littleEndian(5, 2)),
          paletteBits(file.byte(7)),
          width(file.littleEndian(12, 2)),
          height(file.littleEndian(14, 2)),
          bitsPerPixel(file.byte(16)),
          descriptor(file.byte(17)) {}

    unsigned colourBits() const { return kind == Kind::Indexed ? paletteBits : bitsPerPixel; }
    bool hasFiveBitColours() const { return kind != Kind::Grey && colourBits() <= 16; }
    bool isRightToLeft() const { return (descriptor & 0x10) != 0; }
    unsigned alphaBits() const { return descriptor & 0x0F; }

    bool isPlausible() const {
        const bool isInterleaved = (descriptor & 0xC0) != 0;
        if (width == 0 || height == 0 || alphaBits() > 8 || isInterleaved) return false;
        const bool isOneOrTwoBytes = bitsPerPixel == 8 || bitsPerPixel == 16;
        const bool isColour = colourBits() == 15 || colourBits() == 16 || colourBits() == 24 || colourBits() == 32;
        switch (kind) {
            case Kind::Indexed: return paletteCount == 1 && paletteLength > 0 && isOneOrTwoBytes && isColour;
            case Kind::Colour: return paletteCount == 0 && isColour;
            case Kind::Grey: return paletteCount == 0 && isOneOrTwoBytes;
        }
        return false;
    }

    unsigned idLength;
    unsigned paletteCount;
    Kind kind;
    bool isRunLengthEncoded;
    unsigned firstPaletteIndex;
    unsigned paletteLength;
    unsigned paletteBits;
    unsigned width;
    unsigned height;
    unsigned bitsPerPixel;
    unsigned descriptor;
};

std::uint64_t bytesFor(unsigned bits) { return (bits + 7) / 8; }

void requireAllPixels(const ImageFile& file, const TgaHeader& header) {
    const std::uint64_t pixelSize = bytesFor(header.bitsPerPixel);
    const std::uint64_t pixelCount = std::uint64_t{header.width} * header.height;
    std::uint64_t offset = tgaHeaderSize + header.idLength;
    if (header.kind == Kind::Indexed) offset += header.paletteLength * bytesFor(header.paletteBits);

    if (!header.isRunLengthEncoded) offset += pixelCount * pixelSize;
    for (std::uint64_t done = 0; header.isRunLengthEncoded && done < pixelCount;) {
        const unsigned packet = file.byte(offset);
        const std::uint64_t count = (packet & 0x7F) + 1;
        const bool repeats = (packet & 0x80) != 0;
        offset += 1 + (repeats ? 1 : count) * pixelSize;
        done += count;
    }
    file.requireLength(offset);
}

/// stb_image drops the alpha bit of 16-bit colour, but hands over both bytes of a pixel that is called grey.
void readAlphaBits(const ImageFile& file, const TgaHeader& header, Image& image) {
    Bytes relabelled(file.bytes().begin(), file.bytes().end());
    relabelled.at(typeOffset) |= static_cast<std::uint8_t>(Kind::Grey);
    const auto pairs = file.allocate(header.width, header.height, 2);
    decodeWithStb(file, relabelled, *pairs);
    for (std::size_t pixel = 0; pixel < pairs->data.size() / 2; ++pixel) {
        image.data[4 * pixel + 3] = (pairs->data[2 * pixel + 1] & 0x80) != 0 ? 0xFF : 0;
    }
}

/// What the extension area of a TGA 2.0 file says that the alpha channel is.
enum class TgaAlpha { Unstated, Meaningless, Straight, Premultiplied };

TgaAlpha statedAlphaOf(const ImageFile& file) {
    constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
    constexpr std::size_t footerSize = 26, attributesOffset = 494;
    const ByteView bytes = file.bytes();
    if (bytes.size() < footerSize || !asText(bytes).ends_with(signature)) return TgaAlpha::Unstated;
    const std::size_t area = file.littleEndian(bytes.size() - footerSize, 4);
    if (area == 0 || area + attributesOffset >= bytes.size()) return TgaAlpha::Unstated;
    const unsigned type = bytes[area + attributesOffset];
    return type < 3 ? TgaAlpha::Meaningless : type == 4 ? TgaAlpha::Premultiplied : TgaAlpha::Straight;
}

TgaHeader readTgaHeader(const ImageFile& file) {
    const TgaHeader header(file);
    if (!header.isPlausible()) file.fail(ErrorCode::Malformed, "it does not begin with a TGA header");
    if (header.kind == Kind::Indexed && header.firstPaletteIndex != 0) {
        file.fail(ErrorCode::Unsupported, "a palette that does not start at index 0 is not supported");
    }
    return header;
}

Ref<Image> readTgaPixels(const ImageFile& file, const TgaHeader& header) {
    requireAllPixels(file, header);
    const bool hasAlphaBit = header.kind == Kind::Colour && header.bitsPerPixel == 16 && header.alphaBits() == 1;
    const unsigned channels = header.hasFiveBitColours() ? 3 : header.colourBits() / 8;
    auto image = file.allocate(header.width, header.height, hasAlphaBit ? 4 : channels);
    decodeWithStb(file, file.bytes(), *image);
    if (hasAlphaBit) readAlphaBits(file, header, *image);
    if (statedAlphaOf(file) == TgaAlpha::Meaningless) makeOpaque(*image);
    return image;
}

class TgaCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override {
        return file.size() >= tgaHeaderSize && TgaHeader(ImageFile("TGA", file, 0)).isPlausible();
    }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("TGA", bytes, maxBytes);
        const TgaHeader header = readTgaHeader(file);
        Ref<Image> image = readTgaPixels(file, header);
        // OpenSceneGraph widens five bits with zeros.
        const std::size_t channels = channelCount(image->pixelFormat);
        for (std::size_t at = 0; header.hasFiveBitColours() && at < image->data.size(); ++at) {
            if (at % channels < 3) image->data[at] &= 0xF8;
        }
        return image;
    }

    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        constexpr unsigned mirrored = 2;
        const ImageFile file("TGA", bytes, maxBytes);
        const TgaHeader header = readTgaHeader(file);
        Ref<Image> image = readTgaPixels(file, header);
        if (header.isRightToLeft()) applyOrientation(mirrored, *image);
        if (statedAlphaOf(file) == TgaAlpha::Premultiplied) divideByAlpha(*image);
        // Writers forget to state their alpha bits, so only a channel of zeros is taken for padding.
        if (header.alphaBits() == 0 && isInvisible(*image)) makeOpaque(*image);
        return image;
    }

private:
    bool isPortable(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("TGA", bytes, maxBytes);
        const TgaHeader header = readTgaHeader(file);
        if (header.hasFiveBitColours() || header.isRightToLeft() || statedAlphaOf(file) == TgaAlpha::Premultiplied)
            return false;
        const bool hasUnstatedAlpha = header.alphaBits() == 0 && header.colourBits() % 16 == 0;
        return !hasUnstatedAlpha || !isInvisible(*readTgaPixels(file, header));
    }
};

}  // namespace

std::unique_ptr<const Codec> makeTgaCodec() { return std::make_unique<TgaCodec>(); }

}  // namespace osgserial::images
