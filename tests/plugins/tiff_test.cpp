#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>

#include "image_samples.h"
#include "support/scenes.h"

namespace osgserial {
namespace {

using image_samples::tiff;

Ref<Image> decodedTiff(const Bytes& file, std::uint64_t maxBytes = 1 << 16) {
    const ImageCodec* codec = findImageCodec(standardRegistry(), file);
    if (codec == nullptr) throw Error(ErrorCode::UnknownFormat, "it is no image");
    return codec->decode(file, maxBytes);
}

}  // namespace

TEST_CASE("a TIFF keeps its samples and has its bottom row first") {
    const auto colour = decodedTiff(tiff(1, 2, image_samples::counting(8), {{262, {2}}, {277, {4}}, {338, {2}}}));
    CHECK(colour->pixelFormat == GlEnum::Rgba);
    CHECK(colour->data == Bytes{5, 6, 7, 8, 1, 2, 3, 4});
    const auto deep = decodedTiff(tiff(1, 2, {1, 1, 2, 2}, {{258, {16}}}));
    CHECK(deep->dataType == GlEnum::UnsignedShort);
    CHECK(deep->data == Bytes{2, 2, 1, 1});
}

TEST_CASE("a TIFF can have tiles or a palette") {
    const Bytes tiled = tiff(2, 2, image_samples::counting(256), {{322, {16}}, {323, {16}}});
    CHECK(decodedTiff(tiled)->data == Bytes{17, 18, 1, 2});
    CHECK_THROWS_AS(decodedTiff(tiled, 255), Error);
    const Bytes indexed = tiff(1, 2, {0x80, 0}, {{258, {1}}, {262, {3}}, {320, {0, 0xFFFF, 0, 0, 0xFFFF, 0}}});
    CHECK(decodedTiff(indexed)->data == Bytes{0, 0, 255, 255, 0, 0});
}

TEST_CASE("a damaged TIFF gives an error or a whole image") {
    CHECK_THROWS_AS(decodedTiff(tiff(60000, 60000, {1})), Error);
    CHECK_THROWS_AS(decodedTiff(tiff(200, 200, {1})), Error);
    const Bytes whole = tiff(2, 2, image_samples::counting(12), {{262, {2}}, {277, {3}}});
    for (std::size_t offset = 0; offset < whole.size(); ++offset) {
        for (const std::uint8_t patch : Bytes{0x00, 0x01, 0x80, 0xFF}) {
            Bytes file = whole;
            file[offset] = patch;
            try {
                const auto image = decodedTiff(file);
                CHECK(mipmapLevelSize(*image, 0) == image->data.size());
                const Bytes copy =
                    requireImageCodec(standardRegistry(), file).portableCopy(file, 1 << 16).value_or(file);
                CHECK(decodedTiff(copy)->width > 0);
            } catch (const Error& error) {
                CHECK(error.code() != ErrorCode::Misuse);
            }
        }
    }
}

}  // namespace osgserial
