#include <osgserial/core/error.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <string>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "encoders.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

class JpegEncoder {
public:
    JpegEncoder() {
        state_.err = jpeg_std_error(&errors_);
        state_.client_data = this;
        errors_.error_exit = [](j_common_ptr common) {
            std::longjmp(static_cast<JpegEncoder*>(common->client_data)->onFailure_, 1);
        };
    }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;
    ~JpegEncoder() {
        jpeg_destroy_compress(&state_);
        std::free(file_);
    }

    Bytes encode(const Image& image, int quality) {
        if (setjmp(onFailure_) != 0) fail();
        compress(image, quality);
        return {file_, file_ + size_};
    }

private:
    void compress(const Image& image, int quality) {
        constexpr int fullChromaQuality = 95;
        jpeg_create_compress(&state_);
        jpeg_mem_dest(&state_, &file_, &size_);
        state_.image_width = static_cast<JDIMENSION>(image.width);
        state_.image_height = static_cast<JDIMENSION>(image.height);
        state_.input_components = static_cast<int>(channelCount(image.pixelFormat));
        state_.in_color_space = state_.input_components == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&state_);
        jpeg_set_quality(&state_, quality, TRUE);
        state_.optimize_coding = TRUE;
        if (quality >= fullChromaQuality) state_.comp_info[0].h_samp_factor = state_.comp_info[0].v_samp_factor = 1;

        jpeg_start_compress(&state_, TRUE);
        const std::size_t stride = image.data.size() / state_.image_height;
        for (std::size_t row = state_.image_height; row-- > 0;) {
            auto* samples = const_cast<JSAMPLE*>(&image.data[row * stride]);
            jpeg_write_scanlines(&state_, &samples, 1);
        }
        jpeg_finish_compress(&state_);
    }

    [[noreturn]] void fail() {
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&state_), message.data());
        // Until this, `file_` can be a buffer that libjpeg has outgrown and freed.
        if (state_.dest != nullptr) state_.dest->term_destination(&state_);
        throw Error(ErrorCode::Unsupported, std::string("cannot encode the JPEG image: ") + message.data());
    }

    jpeg_compress_struct state_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf onFailure_{};
    unsigned char* file_ = nullptr;
    unsigned long size_ = 0;
};

}  // namespace

Bytes encodeJpeg(const Image& image, int quality) {
    if (!isPlainBytes(image) || channelCount(image.pixelFormat) % 2 == 0)
        throw Error(ErrorCode::Misuse, "JPEG takes 8-bit grey or RGB");
    return JpegEncoder().encode(image, quality);
}

}  // namespace osgserial::images
