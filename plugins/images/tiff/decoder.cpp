#include "tiff/decoder.h"

#include <osgserial/assets/gl_formats.h>
#include <osgserial/assets/raster.h>
#include <osgserial/core/module.h>

#include <algorithm>
#include <optional>

#include "pixels.h"
#include "tiff/open_tiff.h"

namespace osgserial::images {
namespace {

/// The type of the samples, if OpenGL takes them as they are.
std::optional<GlEnum> plainSampleType(const OpenTiff& tiff) {
    const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    if (format == SAMPLEFORMAT_UINT && bits == 8) return GlEnum::UnsignedByte;
    if (format == SAMPLEFORMAT_UINT && bits == 16) return GlEnum::UnsignedShort;
    if (format == SAMPLEFORMAT_UINT && bits == 32) return GlEnum::UnsignedInt;
    if (format == SAMPLEFORMAT_INT && bits == 16) return GlEnum::Short;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 16) return gl::halfFloat;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return GlEnum::Float;
    return {};
}

/// The picture, and the strips or tiles that it is stored in.
struct TiffLayout {
    explicit TiffLayout(const OpenTiff& tiff)
        : isTiled(TIFFIsTiled(tiff.handle()) != 0),
          width(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
          height(tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
          blockWidth(isTiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width),
          blockHeight(tiff.field<std::uint32_t>(isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP)),
          blockSize(isTiled ? TIFFTileSize64(tiff.handle()) : TIFFStripSize64(tiff.handle())),
          samples(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
          isPlanar(samples > 1 && tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_CONTIG),
          type(plainSampleType(tiff)),
          photometric(tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC)),
          orientation(tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION)) {
        std::uint16_t extraCount = 0;
        const std::uint16_t* extraKinds = nullptr;
        TIFFGetFieldDefaulted(tiff.handle(), TIFFTAG_EXTRASAMPLES, &extraCount, &extraKinds);
        const unsigned firstExtra = extraCount > 0 ? extraKinds[0] : EXTRASAMPLE_UNSPECIFIED;
        // One extra sample is alpha whatever the file says. Several can be bands of a satellite.
        hasAlpha =
            samples == colourSamples() + 1 || (samples > colourSamples() && firstExtra != EXTRASAMPLE_UNSPECIFIED);
        isPremultiplied = hasAlpha && firstExtra == EXTRASAMPLE_ASSOCALPHA;
    }

    unsigned colourSamples() const {
        if (photometric == PHOTOMETRIC_SEPARATED) return 4;
        return photometric <= PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_PALETTE ? 1 : 3;
    }
    bool hasPlainSamples() const { return type && samples >= colourSamples(); }
    bool isGreyOrRgb() const { return photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB; }

    bool isTiled;
    std::uint32_t width;
    std::uint32_t height;
    std::uint32_t blockWidth;
    std::uint32_t blockHeight;
    std::uint64_t blockSize;  ///< Bytes, once decoded.
    unsigned samples;         ///< In a pixel.
    bool isPlanar;
    std::optional<GlEnum> type;
    unsigned photometric;
    unsigned orientation;
    bool hasAlpha = false;
    bool isPremultiplied = false;
};

/// Reads a picture as OpenSceneGraph does, which takes the first row for the top one whatever the file says.
class TiffReader {
public:
    TiffReader(ByteView bytes, std::uint64_t maxBytes) : file_("TIFF", bytes, maxBytes), tiff_(file_), layout_(tiff_) {}

    const TiffLayout& layout() const { return layout_; }

    Ref<Image> read() const {
        if (layout_.blockWidth == 0 || layout_.blockHeight == 0 || layout_.blockSize == 0) fail();
        // Tiles can be far larger than their picture.
        file_.requireWithinLimit(layout_.blockSize);
        if (layout_.isTiled) file_.requireWithinLimit(layout_.blockSize * TIFFNumberOfTiles(tiff_.handle()));
        if (layout_.hasPlainSamples() && layout_.isGreyOrRgb())
            return readSamples(0, layout_.colourSamples() + (layout_.hasAlpha ? 1 : 0));

        const bool hasInks = layout_.hasPlainSamples() && layout_.photometric == PHOTOMETRIC_SEPARATED;
        Ref<Image> colours = hasInks ? readSamples(0, 4) : readAsColours();
        if (hasInks) {
            narrowToBytes(*colours);
            convertInksToRgb(false, *colours);
        }
        return layout_.hasAlpha && layout_.hasPlainSamples() ? withAlpha(*colours) : colours;
    }

    void narrowToBytes(Image& image) const {
        if (image.dataType != GlEnum::UnsignedByte) image = Raster::of(image, file_.maxBytes()).value().toImage();
    }

private:
    [[noreturn]] void fail() const {
        file_.fail(ErrorCode::Malformed, "its pixels are damaged, or stored in a way that is not supported");
    }

    /// Some of each pixel's samples, as they are.
    Ref<Image> readSamples(unsigned first, unsigned count) const {
        auto image = file_.allocate(layout_.width, layout_.height, count, *layout_.type);
        const std::size_t pixelSize = rowOf(*image, 0).size() / layout_.width, sampleSize = pixelSize / count;
        if (!layout_.isPlanar) readPlane(0, {first * sampleSize, layout_.samples * sampleSize, 0, pixelSize}, *image);
        for (unsigned i = 0; layout_.isPlanar && i < count; ++i)
            readPlane(first + i, {0, sampleSize, i * sampleSize, sampleSize}, *image);
        return image;
    }

    /// Which bytes of a stored pixel go where in the image's.
    struct PixelCopy {
        std::size_t source, sourceStride, target, size;
    };

    void readPlane(unsigned plane, const PixelCopy& copy, Image& image) const {
        TIFF* handle = tiff_.handle();
        const auto readBlock = layout_.isTiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        const auto sample = static_cast<std::uint16_t>(plane);
        std::uint32_t number =
            layout_.isTiled ? TIFFComputeTile(handle, 0, 0, 0, sample) : TIFFComputeStrip(handle, 0, sample);
        const std::size_t pixelSize = rowOf(image, 0).size() / layout_.width;
        const std::size_t stride = layout_.blockWidth * copy.sourceStride;
        Bytes block(layout_.blockSize);
        for (std::size_t top = 0; top < layout_.height; top += layout_.blockHeight) {
            for (std::size_t left = 0; left < layout_.width; left += layout_.blockWidth) {
                const std::size_t rows = std::min<std::size_t>(layout_.blockHeight, layout_.height - top);
                const std::size_t columns = std::min<std::size_t>(layout_.blockWidth, layout_.width - left);
                const tmsize_t size = readBlock(handle, number++, block.data(), static_cast<tmsize_t>(block.size()));
                if (size < 0 || static_cast<std::size_t>(size) < rows * stride) fail();
                for (std::size_t row = 0; row < rows; ++row) {
                    const std::uint8_t* in = &block[row * stride + copy.source];
                    std::uint8_t* out = &rowOf(image, layout_.height - 1 - top - row)[left * pixelSize + copy.target];
                    for (std::size_t x = 0; x < columns; ++x)
                        std::copy_n(in + x * copy.sourceStride, copy.size, out + x * pixelSize);
                }
            }
        }
    }

    /// RGB, from palettes, JPEG, samples of a few bits and the rest.
    Ref<Image> readAsColours() const {
        auto image = file_.allocate(layout_.width, layout_.height, 3);
        std::vector<std::uint32_t> colours(image->data.size() / 3);
        TIFFSetField(tiff_.handle(), TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
        if (TIFFReadRGBAImage(tiff_.handle(), layout_.width, layout_.height, colours.data(), 1) == 0) fail();
        for (std::size_t i = 0; i < image->data.size(); ++i)
            image->data[i] = static_cast<std::uint8_t>(colours[i / 3] >> (8 * (i % 3)));
        return image;
    }

    Ref<Image> withAlpha(const Image& colours) const {
        auto image = file_.allocate(layout_.width, layout_.height, 4);
        const Ref<Image> alpha = readSamples(layout_.colourSamples(), 1);
        narrowToBytes(*alpha);
        for (std::size_t i = 0; i < alpha->data.size(); ++i)
            *std::copy_n(&colours.data[3 * i], 3, &image->data[4 * i]) = alpha->data[i];
        return image;
    }

    ImageFile file_;
    OpenTiff tiff_;
    TiffLayout layout_;
};

}  // namespace

class Libtiff final : public TiffDecoder {
public:
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        return TiffReader(bytes, maxBytes).read();
    }

    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        const TiffReader reader(bytes, maxBytes);
        Ref<Image> image = reader.read();
        if (reader.layout().isPremultiplied) {
            if (image->dataType != GlEnum::UnsignedShort) reader.narrowToBytes(*image);
            divideByAlpha(*image);
        }
        applyOrientation(reader.layout().orientation, *image);
        return image;
    }

    /// OpenSceneGraph reads no tiles, and misreads or refuses many kinds of planes and samples.
    bool isPortable(ByteView bytes) const override {
        const TiffLayout layout = TiffReader(bytes, 0).layout();
        const bool isKnownType =
            layout.type == GlEnum::UnsignedByte || layout.type == GlEnum::UnsignedShort || layout.type == GlEnum::Float;
        const bool isSimplePalette =
            layout.photometric == PHOTOMETRIC_PALETTE && layout.type == GlEnum::UnsignedByte && !layout.hasAlpha;
        return ((layout.isGreyOrRgb() && isKnownType) || isSimplePalette) && !layout.isTiled && !layout.isPlanar &&
               layout.samples == layout.colourSamples() + (layout.hasAlpha ? 1 : 0) && !layout.isPremultiplied &&
               layout.orientation == ORIENTATION_TOPLEFT;
    }
};

}  // namespace osgserial::images

OSGSERIAL_MODULE(osgserial::images::TiffDecoder, osgserial::images::Libtiff)
