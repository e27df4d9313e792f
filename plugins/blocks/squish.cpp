#include <osgserial/assets/block_decoder.h>
#include <osgserial/core/module.h>
#include <squish.h>

namespace osgserial {
namespace {

class SquishDecoder final : public BlockDecoder {
public:
    void decode(const Image& image, std::uint8_t* pixels) const override {
        const int kind = image.pixelFormat == GlEnum::CompressedRgbaS3tcDxt5   ? squish::kDxt5
                         : image.pixelFormat == GlEnum::CompressedRgbaS3tcDxt3 ? squish::kDxt3
                                                                               : squish::kDxt1;
        squish::DecompressImage(pixels, image.width, image.height, image.data.data(), kind);
    }
};

}  // namespace
}  // namespace osgserial

OSGSERIAL_MODULE(osgserial::BlockDecoder, osgserial::SquishDecoder)
