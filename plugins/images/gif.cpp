#include <algorithm>
#include <array>

#include "codecs.h"
#include "image_file.h"
#include "pixels.h"
#include "stb.h"

namespace osgserial::images {
namespace {

constexpr std::uint8_t extensionBlock = 0x21;
constexpr std::uint8_t imageBlock = 0x2C;
/// An LZW code takes more than a byte by the time that it stands for this many pixels.
constexpr std::uint64_t mostGifPixelsPerByte = 4096;

/// What the blocks up to the end of the first frame say about it.
struct FirstFrame {
    unsigned left = 0;
    unsigned top = 0;
    unsigned width = 0;
    unsigned height = 0;
    ByteView palette;

    bool covers(unsigned x, unsigned y) const { return x >= left && x < left + width && y >= top && y < top + height; }
};

ByteView paletteAt(const ImageFile& file, std::uint64_t offset, std::uint8_t flags) {
    return (flags & 0x80) != 0 ? file.slice(offset, std::uint64_t{6} << (flags & 7)) : ByteView();
}

std::uint64_t skipSubBlocks(const ImageFile& file, std::uint64_t offset) {
    while (const unsigned size = file.byte(offset)) offset += 1 + size;
    return offset + 1;
}

FirstFrame findFirstFrame(const ImageFile& file) {
    FirstFrame frame;
    frame.palette = paletteAt(file, 13, file.byte(10));
    std::uint64_t offset = 13 + frame.palette.size();
    while (file.byte(offset) == extensionBlock) offset = skipSubBlocks(file, offset + 2);
    if (file.byte(offset) != imageBlock) file.fail(ErrorCode::Malformed, "it has no picture");

    frame.left = file.littleEndian(offset + 1, 2);
    frame.top = file.littleEndian(offset + 3, 2);
    frame.width = file.littleEndian(offset + 5, 2);
    frame.height = file.littleEndian(offset + 7, 2);
    const ByteView ownPalette = paletteAt(file, offset + 10, file.byte(offset + 9));
    if (!ownPalette.empty()) frame.palette = ownPalette;
    skipSubBlocks(file, offset + 11 + ownPalette.size());
    return frame;
}

/// OpenSceneGraph gives the background colour to the border around the frame, which is opaque, and to transparent
/// pixels, where it shows when a texture is filtered.
void paintBackground(const FirstFrame& frame, std::size_t backgroundIndex, Image& image) {
    std::array<std::uint8_t, 3> background{};
    if (backgroundIndex < frame.palette.size() / 3)
        std::copy_n(&frame.palette[3 * backgroundIndex], 3, background.begin());
    const auto height = static_cast<unsigned>(image.height);
    for (unsigned y = 0; y < height; ++y) {
        std::uint8_t* pixel = rowOf(image, height - 1 - y).data();
        for (unsigned x = 0; x < static_cast<unsigned>(image.width); ++x, pixel += 4) {
            const bool isBorder = !frame.covers(x, y);
            if (isBorder || pixel[3] == 0) std::copy(background.begin(), background.end(), pixel);
            if (isBorder) pixel[3] = 0xFF;
        }
    }
}

class GifCodec final : public Codec {
public:
    bool recognises(ByteView file) const override {
        return asText(file).starts_with("GIF87a") || asText(file).starts_with("GIF89a");
    }

    /// Of an animation, this gives the first frame.
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("GIF", bytes, maxBytes);
        const unsigned width = file.littleEndian(6, 2);
        const unsigned height = file.littleEndian(8, 2);
        if (!recognises(bytes)) file.fail(ErrorCode::Malformed, "it does not begin with a GIF header");
        const FirstFrame frame = findFirstFrame(file);
        file.requireLength(std::uint64_t{width} * height / mostGifPixelsPerByte);

        auto image = file.allocate(width, height, 4);
        image->internalTextureFormat = GlEnum{4};
        decodeWithStb(file, bytes, *image);
        paintBackground(frame, file.byte(11), *image);
        return image;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeGifCodec() { return std::make_unique<GifCodec>(); }

}  // namespace osgserial::images
