#include "dds_upright.h"

#include <osgserial/assets/block_decoder.h>
#include <osgserial/assets/gl_formats.h>
#include <osgserial/assets/raster.h>
#include <osgserial/core/error.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>

#include "pixels.h"

namespace osgserial::images {
namespace {

using BlockKind = BlockFormat::Kind;

/// Whether any texel of these DXT1 blocks has the index that stands for transparent black.
bool hasTransparentTexel(ByteView blocks) {
    for (std::size_t at = 0; at < blocks.size(); at += 8) {
        const ByteView block = blocks.subspan(at, 8);
        const bool hasThreeColors = std::pair(block[1], block[0]) <= std::pair(block[3], block[2]);
        const auto hasIndex3 = [](unsigned row) { return (row & row >> 1 & 0x55) != 0; };
        if (hasThreeColors && std::ranges::any_of(block.subspan(4), hasIndex3)) return true;
    }
    return false;
}

/// Gives the blocks a format that OpenSceneGraph reads. Signed values move from -1..1 to 0..1.
void relabelBlocks(const BlockFormat& format, Image& image) {
    for (std::size_t at = 0; format.isSigned && at < image.data.size(); at += 8) {
        image.data[at] ^= 0x80;
        image.data[at + 1] ^= 0x80;
    }
    switch (format.kind) {
        case BlockKind::Dxt1:
            image.pixelFormat =
                hasTransparentTexel(image.data) ? GlEnum::CompressedRgbaS3tcDxt1 : GlEnum::CompressedRgbS3tcDxt1;
            break;
        case BlockKind::Dxt3: image.pixelFormat = GlEnum::CompressedRgbaS3tcDxt3; break;
        case BlockKind::Dxt5: image.pixelFormat = GlEnum::CompressedRgbaS3tcDxt5; break;
        case BlockKind::Bc4: image.pixelFormat = gl::redRgtc1; break;
        case BlockKind::Bc5: image.pixelFormat = gl::rgRgtc2; break;
        case BlockKind::Bc7: break;
    }
    image.internalTextureFormat = image.pixelFormat;
}

int heightAtLevel(const Image& image, unsigned level) { return std::max(image.height >> level, 1); }

/// No row may have to move into another block. OpenSceneGraph draws only whole blocks in the first level.
bool canTurnBlocks(const BlockFormat& format, const Image& image) {
    for (unsigned level = 0; level <= image.mipmapOffsets.size(); ++level) {
        if (const int height = heightAtLevel(image, level); height > 4 && height % 4 != 0) return false;
    }
    return format.kind != BlockKind::Bc7 && format.kind != BlockKind::Bc4 && image.width % 4 == 0 &&
           image.height % 4 == 0;
}

/// In each 8 bytes of these formats, the indices come last, row by row.
void reverseIndexRows(std::uint8_t* bytes, unsigned bitsPerRow, unsigned rows) {
    std::uint64_t word = 0;
    for (unsigned i = 0; i < 8; ++i) word |= std::uint64_t{bytes[i]} << (8 * i);
    for (unsigned row = 0; row < rows / 2; ++row) {
        const unsigned low = 64 - (4 - row) * bitsPerRow, high = low + (rows - 1 - 2 * row) * bitsPerRow;
        const std::uint64_t difference = (word >> low ^ word >> high) & ((1U << bitsPerRow) - 1);
        word ^= difference << low | difference << high;
    }
    for (unsigned i = 0; i < 8; ++i) bytes[i] = static_cast<std::uint8_t>(word >> (8 * i));
}

void turnEachBlock(BlockKind kind, std::span<std::uint8_t> level, unsigned rows) {
    constexpr unsigned colorRow = 8, rampRow = 12, explicitAlphaRow = 16;
    for (std::size_t at = 0; at < level.size(); at += 8) {
        const bool isColor = kind == BlockKind::Dxt1 || (kind != BlockKind::Bc5 && at % 16 != 0);
        reverseIndexRows(&level[at], isColor ? colorRow : kind == BlockKind::Dxt3 ? explicitAlphaRow : rampRow, rows);
    }
}

void turnLevels(const std::optional<BlockFormat>& format, Image& image) {
    const auto bounds = levelBoundaries(image, static_cast<unsigned>(image.mipmapOffsets.size()) + 1);
    for (unsigned level = 0; level + 1 < bounds.size(); ++level) {
        const auto bytes = std::span(image.data).subspan(bounds[level], bounds[level + 1] - bounds[level]);
        const auto height = static_cast<unsigned>(heightAtLevel(image, level));
        reverseRows(bytes, format ? (height + 3) / 4 : height);
        if (format) turnEachBlock(format->kind, bytes, std::min(height, 4U));
    }
}

}  // namespace

void makeUpright(Image& image, std::uint64_t maxBytes) {
    if (image.depth > 1) {
        image.depth = 1;
        image.mipmapOffsets.clear();
        image.data.resize(mipmapLevelSize(image, 0).value());
    }
    if (image.internalTextureFormat == gl::srgb8Alpha8) image.internalTextureFormat = GlEnum::Rgba;
    if (image.pixelFormat == gl::red) image.pixelFormat = image.internalTextureFormat = GlEnum::Luminance;
    const std::optional<BlockFormat> format = BlockFormat::of(image.pixelFormat);
    if (format) relabelBlocks(*format, image);
    if (format ? canTurnBlocks(*format, image) : !isCompressedFormat(image.pixelFormat))
        return turnLevels(format, image);

    std::optional<Raster> raster = Raster::of(image, maxBytes);
    if (!raster) throw Error(ErrorCode::Unsupported, "cannot decode the DDS image: BC6H is not supported");
    for (std::size_t at = 0; image.pixelFormat == gl::redRgtc1 && at < raster->bytes.size(); at += 4)
        raster->bytes[at + 2] = raster->bytes[at + 1] = raster->bytes[at];
    image = raster->inColor().toImage();
    reverseRows(image);
}

}  // namespace osgserial::images
