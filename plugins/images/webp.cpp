#include <osgserial/assets/image_files.h>
#include <osgserial/assets/image_metadata.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <memory>
#include <new>
#include <string>

#include "codecs.h"
#include "encoders.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

/// libpng, and so OpenSceneGraph, refuses a file with a larger chunk.
constexpr std::size_t largestPngChunk = 8'000'000;

void checkWebpStatus(const ImageFile& file, VP8StatusCode status) {
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) file.failTruncated();
    if (status != VP8_STATUS_OK) file.fail(ErrorCode::Malformed, "it is damaged");
}

class WebpCodec final : public Codec {
public:
    bool recognises(ByteView file) const override { return imageFormatOf(file) == ImageFormat::Webp; }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("WebP", bytes, maxBytes);
        file.requireLength(std::uint64_t{8} + file.littleEndian(4, 4));
        WebPDecoderConfig config{};
        WebPInitDecoderConfig(&config);
        checkWebpStatus(file, WebPGetFeatures(bytes.data(), bytes.size(), &config.input));
        if (config.input.has_animation != 0) file.fail(ErrorCode::Unsupported, "animations are not supported");

        const bool hasAlpha = config.input.has_alpha != 0;
        auto image = file.allocate(config.input.width, config.input.height, hasAlpha ? 4 : 3);
        config.output.colorspace = hasAlpha ? MODE_RGBA : MODE_RGB;
        config.output.is_external_memory = 1;
        config.output.u.RGBA = {image->data.data(), static_cast<int>(rowOf(*image, 0).size()), image->data.size()};
        checkWebpStatus(file, WebPDecode(bytes.data(), bytes.size(), &config));
        reverseRows(*image);
        return image;
    }

    /// OpenSceneGraph has no plugin for WebP.
    std::optional<Bytes> portableCopy(ByteView file, std::uint64_t maxBytes) const override {
        return encodePng(*decode(file, maxBytes), originalWebpChunk,
                         file.size() <= largestPngChunk ? file : ByteView());
    }

    Bytes encodeWithQuality(const Image& image, int quality) const override {
        const unsigned channels = channelCount(image.pixelFormat);
        if (!isPlainBytes(image) || channels < 3) throw Error(ErrorCode::Misuse, "WebP takes 8-bit RGB or RGBA");
        WebPConfig config{};
        WebPConfigInit(&config);
        config.lossless = quality >= 100 ? 1 : 0;
        if (config.lossless == 0) config.quality = static_cast<float>(quality);
        config.exact = 1;  // The colour of a transparent pixel shows when a texture is filtered.

        WebPMemoryWriter writer{};
        WebPPicture picture{};
        WebPPictureInit(&picture);
        const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> written(&writer, WebPMemoryWriterClear);
        const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> imported(&picture, WebPPictureFree);
        picture.width = image.width;
        picture.height = image.height;
        picture.use_argb = config.lossless;
        picture.writer = WebPMemoryWrite;
        picture.custom_ptr = &writer;
        const std::size_t stride = image.data.size() / static_cast<std::size_t>(image.height);
        const auto importRows = channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB;
        if (importRows(&picture, &image.data[image.data.size() - stride], -static_cast<int>(stride)) == 0 ||
            WebPEncode(&config, &picture) == 0) {
            throw Error(ErrorCode::Unsupported,
                        "cannot encode the WebP image: libwebp's error " + std::to_string(picture.error_code));
        }
        return {writer.mem, writer.mem + writer.size};
    }
};

}  // namespace

std::unique_ptr<const Codec> makeWebpCodec() { return std::make_unique<WebpCodec>(); }

}  // namespace osgserial::images
