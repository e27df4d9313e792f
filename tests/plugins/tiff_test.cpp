#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>

#include <map>

#include "image_samples.h"
#include "support/scenes.h"

namespace osgserial {
namespace {

using TiffTags = std::map<std::uint32_t, std::vector<std::uint32_t>>;

/// One strip or tile. `tags` are added to those of a grey picture of 8 bits, or replace them.
Bytes tiffFile(unsigned width, unsigned height, const Bytes& samples, TiffTags tags = {}) {
    using image_samples::join, image_samples::little, image_samples::sizeOf;
    const bool isTiled = tags.contains(322);
    tags.merge(TiffTags{{256, {width}},
                        {257, {height}},
                        {258, {8}},
                        {262, {1}},
                        {isTiled ? 324U : 273U, {8}},
                        {isTiled ? 325U : 279U, {sizeOf(samples)}}});
    Bytes body = samples, directory = little(2, {static_cast<std::uint32_t>(tags.size())});
    for (const auto& [tag, values] : tags) {
        const auto count = static_cast<std::uint32_t>(values.size());
        directory =
            join({directory, little(2, {tag, 3}), little(4, {count, count > 1 ? 8 + sizeOf(body) : values[0]})});
        for (const std::uint32_t value : values) body = join({body, little(2, {value})});
    }
    return join({Bytes{'I', 'I', 42, 0}, little(4, {8 + sizeOf(body)}), body, directory, little(4, {0})});
}

Ref<Image> decodedTiff(const Bytes& file, std::uint64_t maxBytes = 1 << 16) {
    const ImageCodec* codec = findImageCodec(standardRegistry(), file);
    if (codec == nullptr) throw Error(ErrorCode::UnknownFormat, "it is no image");
    return codec->decode(file, maxBytes);
}

}  // namespace

TEST_CASE("a TIFF keeps its samples and has its bottom row first") {
    const auto colour = decodedTiff(tiffFile(1, 2, image_samples::counting(8), {{262, {2}}, {277, {4}}, {338, {2}}}));
    CHECK(colour->pixelFormat == GlEnum::Rgba);
    CHECK(colour->data == Bytes{5, 6, 7, 8, 1, 2, 3, 4});
    const auto deep = decodedTiff(tiffFile(1, 2, {1, 1, 2, 2}, {{258, {16}}}));
    CHECK(deep->dataType == GlEnum::UnsignedShort);
    CHECK(deep->data == Bytes{2, 2, 1, 1});
}

TEST_CASE("a TIFF can have tiles or a palette") {
    const Bytes tiled = tiffFile(2, 2, image_samples::counting(256), {{322, {16}}, {323, {16}}});
    CHECK(decodedTiff(tiled)->data == Bytes{17, 18, 1, 2});
    CHECK_THROWS_AS(decodedTiff(tiled, 255), Error);
    const Bytes indexed = tiffFile(1, 2, {0x80, 0}, {{258, {1}}, {262, {3}}, {320, {0, 0xFFFF, 0, 0, 0xFFFF, 0}}});
    CHECK(decodedTiff(indexed)->data == Bytes{0, 0, 255, 255, 0, 0});
}

TEST_CASE("a damaged TIFF gives an error or a whole image") {
    CHECK_THROWS_AS(decodedTiff(tiffFile(60000, 60000, {1})), Error);
    CHECK_THROWS_AS(decodedTiff(tiffFile(200, 200, {1})), Error);
    const Bytes whole = tiffFile(2, 2, image_samples::counting(12), {{262, {2}}, {277, {3}}});
    for (std::size_t offset = 0; offset < whole.size(); ++offset) {
        for (const std::uint8_t patch : Bytes{0x00, 0x01, 0x80, 0xFF}) {
            Bytes file = whole;
            file[offset] = patch;
            try {
                const auto image = decodedTiff(file);
                CHECK(mipmapLevelSize(*image, 0) == image->data.size());
            } catch (const Error& error) {
                CHECK(error.code() != ErrorCode::Misuse);
            }
        }
    }
}

}  // namespace osgserial
