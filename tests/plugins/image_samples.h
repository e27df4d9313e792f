#pragma once

// Small image files, built byte by byte so that tests do not depend on the encoders that they check.

#include <osgserial/core/bytes.h>

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string_view>
#include <vector>

namespace osgserial::image_samples {

inline Bytes join(std::initializer_list<Bytes> parts) {
    Bytes all;
    for (const Bytes& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

inline Bytes text(std::string_view letters) { return {letters.begin(), letters.end()}; }

inline Bytes little(unsigned size, std::initializer_list<std::uint32_t> values) {
    Bytes bytes;
    for (const std::uint32_t value : values) {
        for (unsigned i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }
    return bytes;
}

inline Bytes big(unsigned size, std::initializer_list<std::uint32_t> values) {
    Bytes bytes;
    for (const std::uint32_t value : values) {
        for (unsigned i = size; i-- > 0;) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }
    return bytes;
}

inline Bytes counting(std::size_t size) {
    Bytes bytes(size);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i + 1);
    return bytes;
}

inline std::uint32_t sizeOf(const Bytes& bytes) { return static_cast<std::uint32_t>(bytes.size()); }

inline Bytes pngChunk(std::string_view type, const Bytes& data) {
    const Bytes body = join({text(type), data});
    std::uint32_t crc = 0xFFFFFFFF;
    for (const std::uint8_t byte : body) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) * 0xEDB88320);
    }
    return join({big(4, {sizeOf(data)}), body, big(4, {~crc})});
}

/// Each of the `rows` starts with its filter byte. They are stored without compression.
inline Bytes png(unsigned width, unsigned height, std::uint8_t bitDepth, std::uint8_t colourType, const Bytes& rows,
                 const Bytes& otherChunks = {}) {
    std::uint32_t sum = 1;
    std::uint32_t sumOfSums = 0;
    for (const std::uint8_t byte : rows) {
        sum = (sum + byte) % 65521;
        sumOfSums = (sumOfSums + sum) % 65521;
    }
    const Bytes stream = join({{0x78, 1, 1}, little(2, {sizeOf(rows), ~sizeOf(rows)}), rows, big(2, {sumOfSums, sum})});
    return join({text("\x89PNG\r\n\x1A\n"),
                 pngChunk("IHDR", join({big(4, {width, height}), {bitDepth, colourType, 0, 0, 0}})), otherChunks,
                 pngChunk("IDAT", stream), pngChunk("IEND", {})});
}

inline Bytes jpegSegment(std::uint8_t marker, const Bytes& data) {
    return join({{0xFF, marker}, big(2, {sizeOf(data) + 2}), data});
}

/// Grey, with a block of 8 by 8 pixels at 144 above one at 128.
inline Bytes jpeg(const Bytes& otherSegments = {}, unsigned width = 8, unsigned height = 16) {
    const auto tableOfOneCode = [](std::uint8_t table, std::uint8_t symbol) {
        return jpegSegment(0xC4, join({{table, 1}, Bytes(15), {symbol}}));
    };
    return join({{0xFF, 0xD8},
                 otherSegments,
                 jpegSegment(0xDB, join({{0}, Bytes(64, 128)})),
                 jpegSegment(0xC0, join({{8}, big(2, {height, width}), {1, 1, 0x11, 0}})),
                 tableOfOneCode(0x00, 1),
                 tableOfOneCode(0x10, 0),
                 jpegSegment(0xDA, {1, 1, 0, 0, 63, 0}),
                 {0b010'000'11, 0xFF, 0xD9}});
}

inline Bytes exifOrientation(std::uint32_t orientation) {
    return jpegSegment(
        0xE1, join({text("Exif"), {0, 0}, text("MM"), big(2, {42, 0, 8, 1, 0x0112, 3, 0, 1, orientation, 0, 0, 0})}));
}

inline Bytes tga(std::uint8_t type, unsigned width, unsigned height, std::uint8_t bits, std::uint8_t descriptor,
                 const Bytes& pixels) {
    return join({{0, 0, type}, Bytes(9), little(2, {width, height}), {bits, descriptor}, pixels});
}

inline Bytes bmp(unsigned width, int height, unsigned bits, const Bytes& rows, const Bytes& palette = {}) {
    const std::uint32_t offset = 54 + sizeOf(palette);
    return join({text("BM"),
                 little(4, {offset + sizeOf(rows), 0, offset, 40, width, static_cast<std::uint32_t>(height)}),
                 little(2, {1, bits}), Bytes(24), palette, rows});
}

/// A frame of one column: palette entry 0 above entry 1, which is transparent. Entry 0 is also the background.
inline Bytes gif(unsigned screenWidth = 1, unsigned screenHeight = 2) {
    return join({text("GIF89a"),
                 little(2, {screenWidth, screenHeight}),
                 {0x80, 0, 0},
                 counting(6),
                 {0x21, 0xF9, 4, 1, 0, 0, 1, 0},
                 {0x2C},
                 little(2, {0, 0, 1, 2}),
                 {0, 2, 2, 0x44, 0x0A, 0, 0x3B}});
}

inline Bytes sgi(bool runLength, std::uint8_t sampleSize, unsigned width, unsigned height, unsigned channels,
                 const Bytes& data) {
    return join({{0x01, 0xDA, runLength, sampleSize}, big(2, {3, width, height, channels}), Bytes(500), data});
}

using TiffTags = std::map<std::uint32_t, std::vector<std::uint32_t>>;

/// One strip or tile. `tags` are added to those of a grey picture of 8 bits, or replace them.
inline Bytes tiff(unsigned width, unsigned height, const Bytes& samples, TiffTags tags = {}) {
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

struct DdsSize {
    unsigned width = 4;
    unsigned height = 4;
    unsigned depth = 0;
    unsigned levels = 0;
};

inline Bytes ddsCode(std::string_view code) { return join({little(4, {4}), text(code), Bytes(20)}); }

/// `format` is the seven words from the pixel format's flags to its alpha mask.
inline Bytes dds(DdsSize size, const Bytes& format, const Bytes& data) {
    const std::uint32_t flags = 0x1007U | (size.depth > 0 ? 0x800000U : 0U) | (size.levels > 0 ? 0x20000U : 0U);
    return join({text("DDS "), little(4, {124, flags, size.height, size.width, 0, size.depth, size.levels}), Bytes(44),
                 little(4, {32}), format, little(4, {0x1000, 0, 0, 0, 0}), data});
}

inline Bytes ddsDx10(std::uint32_t dxgiFormat, const Bytes& data) {
    return dds({}, ddsCode("DX10"), join({little(4, {dxgiFormat, 3, 0, 1, 0}), data}));
}

}  // namespace osgserial::image_samples
