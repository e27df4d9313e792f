// DirectDraw Surface. OpenSceneGraph takes the file's first row as the image's bottom row, so decode() moves no row.

#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <array>
#include <limits>

#include "codecs.h"
#include "dds_formats.h"
#include "dds_upright.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

/// The header is a row of 32-bit words. These are their indices.
enum Word : unsigned {
    Signature = 0,
    HeaderSize = 1,
    Flags = 2,
    Height = 3,
    Width = 4,
    PitchOrLinearSize = 5,
    Depth = 6,
    LevelCount = 7,
    FormatSize = 19,
    FormatFlags = 20,
    FormatCode = 21,
    BitsPerPixel = 22,
    FirstMask = 23,
    Capabilities = 27,
    MoreCapabilities = 28,
    HeaderEnd = 32,
    DxgiFormat = 32,
    Dimension = 33,
    ArraySize = 35,
    Dx10HeaderEnd = 37,
};

constexpr std::string_view ddsSignature = "DDS ";
constexpr std::uint32_t ddsHeaderSize = 124;
constexpr std::uint32_t formatSize = 32;

// Flags
constexpr std::uint32_t hasSizeAndFormat = 0x1007;
constexpr std::uint32_t hasPitch = 0x8;
constexpr std::uint32_t hasLevelCount = 0x20000;
constexpr std::uint32_t hasLinearSize = 0x80000;
constexpr std::uint32_t hasDepth = 0x800000;
// Capabilities
constexpr std::uint32_t isComplex = 0x8;
constexpr std::uint32_t isTexture = 0x1000;
constexpr std::uint32_t isMipmapped = 0x400000;
// MoreCapabilities
constexpr std::uint32_t isVolume = 0x200000;
// Dimension
constexpr std::uint32_t texture2D = 3;
constexpr std::uint32_t texture3D = 4;

std::uint32_t word(const ImageFile& file, unsigned index) { return file.littleEndian(std::uint64_t{4} * index, 4); }

unsigned headerWordCount(const DdsFormat& format) { return format.inFile.code == dx10Code ? Dx10HeaderEnd : HeaderEnd; }

const DdsFormat& readFormat(const ImageFile& file) {
    DdsPixelFormat inFile{
        .flags = word(file, FormatFlags), .code = word(file, FormatCode), .bitsPerPixel = word(file, BitsPerPixel)};
    for (unsigned channel = 0; channel < 4; ++channel) inFile.masks[channel] = word(file, FirstMask + channel);
    const bool hasCode = (inFile.flags & DdsPixelFormat::hasCode) != 0;
    const bool isDx10 = hasCode && inFile.code == dx10Code;
    if (isDx10) inFile.dxgiFormat = word(file, DxgiFormat);
    if (const DdsFormat* format = findDdsFormat(inFile)) return *format;

    std::string description = "its layout of " + std::to_string(inFile.bitsPerPixel) + "-bit pixels";
    if (isDx10) {
        description = "DXGI format " + std::to_string(inFile.dxgiFormat);
    } else if (hasCode) {
        description = "format " + inQuotes(asText(file.slice(std::uint64_t{4} * FormatCode, 4)));
    }
    file.fail(ErrorCode::Unsupported, description + " is not supported");
}

Bytes writeHeader(const Image& image, const DdsFormat& format) {
    std::array<std::uint32_t, Dx10HeaderEnd> words{};
    words[Signature] = fourCharacterCode(ddsSignature);
    words[HeaderSize] = ddsHeaderSize;
    words[Flags] = hasSizeAndFormat;
    words[Height] = static_cast<std::uint32_t>(image.height);
    words[Width] = static_cast<std::uint32_t>(image.width);
    words[FormatSize] = formatSize;
    words[FormatFlags] = format.inFile.flags;
    words[FormatCode] = format.inFile.code;
    words[BitsPerPixel] = format.inFile.bitsPerPixel;
    std::copy(format.inFile.masks.begin(), format.inFile.masks.end(), &words[FirstMask]);
    words[Capabilities] = isTexture;
    words[DxgiFormat] = format.inFile.dxgiFormat;
    words[Dimension] = image.depth > 1 ? texture3D : texture2D;
    words[ArraySize] = 1;
    if (isCompressedFormat(image.pixelFormat)) {
        words[Flags] |= hasLinearSize;
        words[PitchOrLinearSize] = static_cast<std::uint32_t>(mipmapLevelSize(image, 0).value());
    } else {
        words[Flags] |= hasPitch;
        words[PitchOrLinearSize] = static_cast<std::uint32_t>(rowSize(image, 0, 1));
    }
    if (image.depth > 1) {
        words[Flags] |= hasDepth;
        words[Depth] = static_cast<std::uint32_t>(image.depth);
        words[Capabilities] |= isComplex;
        words[MoreCapabilities] = isVolume;
    }
    if (!image.mipmapOffsets.empty()) {
        words[Flags] |= hasLevelCount;
        words[LevelCount] = static_cast<std::uint32_t>(image.mipmapOffsets.size()) + 1;
        words[Capabilities] |= isComplex | isMipmapped;
    }

    Bytes header;
    for (const std::uint32_t value : std::span(words).first(headerWordCount(format))) {
        for (unsigned shift = 0; shift < 32; shift += 8) header.push_back(static_cast<std::uint8_t>(value >> shift));
    }
    return header;
}

class DdsCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override { return asText(file).starts_with(ddsSignature); }

    /// Of a cube map or an array, this gives the first picture.
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("DDS", bytes, maxBytes);
        if (word(file, HeaderSize) != ddsHeaderSize || !recognises(bytes)) {
            file.fail(ErrorCode::Malformed, "it does not begin with a DDS header");
        }
        const DdsFormat& format = readFormat(file);
        auto image = make<Image>();
        image->width = file.extent(word(file, Width));
        image->height = file.extent(word(file, Height));
        image->depth = (word(file, Flags) & hasDepth) != 0 ? file.extent(std::max(word(file, Depth), 1U)) : 1;
        image->internalTextureFormat = format.internalFormat;
        image->pixelFormat = format.pixelFormat;
        image->dataType = format.dataType;
        image->packing = format.packing;

        const unsigned claimedLevels = (word(file, Flags) & hasLevelCount) != 0 ? word(file, LevelCount) : 1;
        const unsigned levelCount = std::clamp(claimedLevels, 1U, fullLevelCount(*image));
        const auto boundaries = levelBoundaries(*image, levelCount);
        if (boundaries.empty() || boundaries.back() > largestImage) {
            file.fail(ErrorCode::LimitExceeded, "its pixels would take more than 4 GiB");
        }
        const ByteView pixels = file.slice(std::uint64_t{4} * headerWordCount(format), boundaries.back());
        file.requireWithinLimit(pixels.size());
        image->data.assign(pixels.begin(), pixels.end());
        for (unsigned level = 1; level < levelCount; ++level) {
            image->mipmapOffsets.push_back(static_cast<std::uint32_t>(boundaries[level]));
        }
        return image;
    }

    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        Ref<Image> image = decode(bytes, maxBytes);
        makeUpright(*image, maxBytes);
        return image;
    }

    bool holdsExactly(const Image& image) const override {
        return isStorable(image) && image.data.size() <= largestImage && findDdsFormatToWrite(image) != nullptr;
    }

    Bytes encode(const Image& image) const override {
        if (!holdsExactly(image)) throw Error(ErrorCode::Misuse, "a DDS file cannot hold this image exactly");
        Bytes file = writeHeader(image, *findDdsFormatToWrite(image));
        file.reserve(file.size() + image.data.size());
        appendUnpadded(image, file);
        return file;
    }

private:
    bool isPortable(ByteView /*file*/, std::uint64_t /*maxBytes*/) const override { return false; }

    /// Mipmap offsets have 32 bits.
    static constexpr std::uint64_t largestImage = std::numeric_limits<std::uint32_t>::max();
};

}  // namespace

std::unique_ptr<const Codec> makeDdsCodec() { return std::make_unique<DdsCodec>(); }

}  // namespace osgserial::images
