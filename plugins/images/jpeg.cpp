#include <osgserial/assets/image_files.h>
#include <osgserial/assets/image_metadata.h>

#include <array>
#include <csetjmp>
#include <cstdio>

// This needs <cstdio> first.
#include <jpeglib.h>
// This needs <jpeglib.h> first.
#include <jerror.h>

#include "codecs.h"
#include "encoders.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

/// Huffman coding spends at least a bit on a block, and a block stands for at most 256 pixels of every channel.
constexpr std::uint64_t mostJpegPixelsPerByte = 2048;
/// Each scan of a progressive file visits the whole picture. Encoders write about ten.
constexpr int mostScans = 500;

/// Owns libjpeg's state, and turns its errors and its warnings of lost pixels into exceptions.
class LibJpeg {
public:
    explicit LibJpeg(const ImageFile& file) : file_(file) {
        state.err = jpeg_std_error(&errors_);
        state.client_data = this;
        errors_.error_exit = onError;
        errors_.emit_message = onMessage;
        progress_.progress_monitor = onProgress;
        run([&] { jpeg_create_decompress(&state); });
        state.progress = &progress_;
    }
    LibJpeg(const LibJpeg&) = delete;
    LibJpeg& operator=(const LibJpeg&) = delete;
    ~LibJpeg() { jpeg_destroy_decompress(&state); }

    /// An error leaves the calls by longjmp, so they must own nothing that has a destructor.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(onFailure_) != 0) fail();
        calls();
    }

    void readHeader() {
        run([&] {
            jpeg_mem_src(&state, file_.bytes().data(), file_.bytes().size());
            jpeg_read_header(&state, TRUE);
        });
    }

    jpeg_decompress_struct state{};

private:
    static LibJpeg& owner(j_common_ptr common) { return *static_cast<LibJpeg*>(common->client_data); }
    static void onError(j_common_ptr common) { std::longjmp(owner(common).onFailure_, 1); }

    static void onMessage(j_common_ptr common, int level) {
        const int code = common->err->msg_code;
        const bool isHarmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                                code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !isHarmless) onError(common);
    }

    static void onProgress(j_common_ptr common) {
        if (owner(common).state.input_scan_number > mostScans) onError(common);
    }

    [[noreturn]] void fail() {
        if (state.input_scan_number > mostScans) {
            file_.fail(ErrorCode::LimitExceeded, "it has more than " + std::to_string(mostScans) + " scans");
        }
        if (errors_.msg_code == JWRN_JPEG_EOF || errors_.msg_code == JERR_INPUT_EMPTY) file_.failTruncated();
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state), message.data());
        file_.fail(ErrorCode::Malformed, message.data());
    }

    const ImageFile& file_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf onFailure_{};
};

class JpegCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override { return imageFormatOf(file) == ImageFormat::Jpeg; }

    /// OpenSceneGraph follows the Exif orientation too.
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("JPEG", bytes, maxBytes);
        LibJpeg library(file);
        jpeg_decompress_struct& state = library.state;
        library.readHeader();
        if (state.out_color_space == JCS_UNKNOWN)
            file.fail(ErrorCode::Unsupported, "its colours are not grey, RGB or CMYK");
        if (state.arith_code == FALSE) {
            file.requireLength(std::uint64_t{state.image_width} * state.image_height / mostJpegPixelsPerByte);
        }

        auto image = file.allocate(state.image_width, state.image_height, static_cast<unsigned>(state.num_components));
        library.run([&] {
            jpeg_start_decompress(&state);
            while (state.output_scanline < state.output_height) {
                JSAMPROW row = rowOf(*image, state.output_height - 1 - state.output_scanline).data();
                jpeg_read_scanlines(&state, &row, 1);
            }
            jpeg_finish_decompress(&state);
        });
        // Adobe's programs, and all that write their marker, store the amounts of ink inverted.
        if (state.out_color_space == JCS_CMYK) convertInksToRgb(state.saw_Adobe_marker != FALSE, *image);
        applyOrientation(jpegOrientation(bytes), *image);
        return image;
    }

    Bytes encodeWithQuality(const Image& image, int quality) const override { return encodeJpeg(image, quality); }

private:
    /// Arithmetic coding is an option of libjpeg that browsers, and many builds of OpenSceneGraph, lack.
    bool isPortable(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("JPEG", bytes, maxBytes);
        LibJpeg library(file);
        library.readHeader();
        return library.state.out_color_space != JCS_CMYK && library.state.arith_code == FALSE;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeJpegCodec() { return std::make_unique<JpegCodec>(); }

}  // namespace osgserial::images
