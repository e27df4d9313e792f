#include "tiff/decoder.h"

#include <osgserial/core/module.h>

#include <algorithm>
#include <optional>

#include "pixels.h"
#include "tiff/open_tiff.h"

namespace osgserial::images {
namespace {

/// The picture, and the strips or tiles that it is stored in.
struct TiffLayout {
    explicit TiffLayout(const OpenTiff& tiff)
        : isTiled(TIFFIsTiled(tiff.handle()) != 0),
          width(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
          height(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
          blockWidth(isTiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width),
          blockHeight(tiff.field<std::uint32_t>(isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP)),
          blockSize(isTiled ? TIFFTileSize64(tiff.handle()) : TIFFStripSize64(tiff.handle())),
          channels(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)) {}

    bool isTiled;
    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t blockWidth;
    std::uint32_t blockHeight;
    std::uint64_t blockSize;  ///< Bytes, once decoded.
    unsigned channels;
};

[[noreturn]] void failOnPixels(const ImageFile& file) {
    file.fail(ErrorCode::Malformed, "its pixels are damaged, or stored in a way that is not supported");
}

/// The type of the samples, if OpenGL takes them as they are.
std::optional<GlEnum> plainSampleType(const OpenTiff& tiff, unsigned channels) {
    const auto colours = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
    const bool isPlain = (colours == PHOTOMETRIC_MINISBLACK && (channels == 1 || channels == 2)) ||
                         (colours == PHOTOMETRIC_RGB && (channels == 3 || channels == 4));
    if (!isPlain || (channels > 1 && tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG)) return {};
    const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    if (format == SAMPLEFORMAT_UINT && bits == 8) return GlEnum::UnsignedByte;
    if (format == SAMPLEFORMAT_UINT && bits == 16) return GlEnum::UnsignedShort;
    if (format == SAMPLEFORMAT_INT && bits == 16) return GlEnum::Short;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return GlEnum::Float;
    return {};
}

Ref<Image> readPlainSamples(const ImageFile& file, const OpenTiff& tiff, const TiffLayout& layout, GlEnum type) {
    auto image = file.allocate(layout.width, layout.height, layout.channels, type);
    const std::size_t pixelSize = rowOf(*image, 0).size() / layout.width;
    const auto readBlock = layout.isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    Bytes block(layout.blockSize);
    std::uint32_t number = 0;
    for (std::size_t top = 0; top < layout.height; top += layout.blockHeight) {
        for (std::size_t left = 0; left < layout.width; left += layout.blockWidth) {
            const std::size_t rows = std::min<std::size_t>(layout.blockHeight, layout.height - top);
            const std::size_t used = std::min<std::size_t>(layout.blockWidth, layout.width - left) * pixelSize;
            const std::size_t stride = layout.blockWidth * pixelSize;
            const tmsize_t size = readBlock(tiff.handle(), number++, block.data(), static_cast<tmsize_t>(block.size()));
            if (size < 0 || static_cast<std::size_t>(size) < rows * stride) failOnPixels(file);
            for (std::size_t row = 0; row < rows; ++row)
                std::copy_n(&block[row * stride], used,
                            &rowOf(*image, layout.height - 1 - top - row)[left * pixelSize]);
        }
    }
    return image;
}

/// For palettes, JPEG, separate planes and the rest.
Ref<Image> readAsColours(const ImageFile& file, const OpenTiff& tiff, const TiffLayout& layout) {
    std::uint16_t extraCount = 0;
    const std::uint16_t* extraKinds = nullptr;
    TIFFGetFieldDefaulted(tiff.handle(), TIFFTAG_EXTRASAMPLES, &extraCount, &extraKinds);
    const unsigned channels = extraCount > 0 ? 4 : 3;
    auto image = file.allocate(layout.width, layout.height, channels);
    std::vector<std::uint32_t> colours(image->data.size() / channels);
    // OpenSceneGraph takes the first row for the top one, whatever the file says.
    TIFFSetField(tiff.handle(), TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    if (TIFFReadRGBAImage(tiff.handle(), layout.width, layout.height, colours.data(), 1) == 0) failOnPixels(file);
    for (std::size_t i = 0; i < image->data.size(); ++i)
        image->data[i] = static_cast<std::uint8_t>(colours[i / channels] >> (8 * (i % channels)));
    return image;
}

}  // namespace

class Libtiff final : public TiffDecoder {
public:
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("TIFF", bytes, maxBytes);
        const OpenTiff tiff(file);
        const TiffLayout layout(tiff);
        if (layout.blockWidth == 0 || layout.blockHeight == 0 || layout.blockSize == 0) failOnPixels(file);
        // Tiles can be far larger than their picture.
        file.requireWithinLimit(layout.blockSize);
        if (layout.isTiled) file.requireWithinLimit(layout.blockSize * TIFFNumberOfTiles(tiff.handle()));
        const std::optional<GlEnum> type = plainSampleType(tiff, layout.channels);
        return type ? readPlainSamples(file, tiff, layout, *type) : readAsColours(file, tiff, layout);
    }
};

}  // namespace osgserial::images

OSGSERIAL_MODULE(osgserial::images::TiffDecoder, osgserial::images::Libtiff)
