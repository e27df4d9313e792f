#include <osgserial/assets/block_decoder.h>
#include <osgserial/core/module.h>
#include <squish.h>

#include <algorithm>
#include <cstring>

#include "blocks.h"

namespace osgserial::blocks {
namespace {

Block decodeBlock(const BlockFormat& format, const std::uint8_t* bytes) {
    using enum BlockFormat::Kind;
    if (format.kind == Bc7) return decodeBc7(bytes);
    Block block;
    block.fill({0, 0, 0, UINT8_MAX});
    if (format.kind == Bc4 || format.kind == Bc5) {
        decodeRgtcChannel(bytes, format.isSigned, 0, block);
        if (format.kind == Bc5) decodeRgtcChannel(bytes + 8, format.isSigned, 1, block);
        return block;
    }
    const int kind = format.kind == Dxt1 ? squish::kDxt1 : format.kind == Dxt3 ? squish::kDxt3 : squish::kDxt5;
    squish::Decompress(reinterpret_cast<squish::u8*>(&block), bytes, kind);
    return block;
}

class Decoder final : public BlockDecoder {
public:
    void decode(const BlockFormat& format, const Image& image, std::uint8_t* pixels) const override {
        const auto width = static_cast<std::size_t>(image.width), height = static_cast<std::size_t>(image.height);
        const std::uint8_t* bytes = image.data.data();
        for (std::size_t y = 0; y < height; y += 4) {
            for (std::size_t x = 0; x < width; x += 4, bytes += format.blockSize()) {
                const Block block = decodeBlock(format, bytes);
                const std::size_t rowSize = std::min<std::size_t>(4, width - x) * sizeof(Texel);
                for (std::size_t row = 0; row < std::min<std::size_t>(4, height - y); ++row)
                    std::memcpy(pixels + ((y + row) * width + x) * sizeof(Texel), &block[4 * row], rowSize);
            }
        }
    }
};

}  // namespace
}  // namespace osgserial::blocks

OSGSERIAL_MODULE(osgserial::BlockDecoder, osgserial::blocks::Decoder)
