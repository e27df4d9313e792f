// Silicon Graphics images: big-endian, a plane for each channel, the bottom row first.

#include <cstring>

#include "codecs.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

constexpr std::uint64_t sgiHeaderSize = 512;
constexpr std::uint32_t longestRun = 0x7F;
constexpr std::uint32_t literalRun = 0x80;

struct SgiHeader {
    bool isRunLengthEncoded = false;
    unsigned sampleSize = 1;
    unsigned width = 0;
    unsigned height = 0;
    unsigned channels = 0;

    std::uint64_t rowCount() const { return std::uint64_t{height} * channels; }
};

SgiHeader readSgiHeader(const ImageFile& file) {
    const SgiHeader header{.isRunLengthEncoded = file.byte(2) == 1,
                           .sampleSize = file.byte(3),
                           .width = file.bigEndian(6, 2),
                           .height = file.bigEndian(8, 2),
                           .channels = file.bigEndian(10, 2)};
    if (header.channels < 1 || header.channels > 4) {
        file.fail(ErrorCode::Unsupported, "it has " + std::to_string(header.channels) + " channels, not 1 to 4");
    }
    return header;
}

/// Fills one channel of one row of the image, from left to right.
class ChannelWriter {
public:
    ChannelWriter(std::span<std::uint8_t> row, unsigned channel, const SgiHeader& header)
        : row_(row),
          sampleSize_(header.sampleSize),
          pixelSize_(std::size_t{header.sampleSize} * header.channels),
          position_(std::size_t{header.sampleSize} * channel) {}

    void put(const std::uint8_t* bigEndianSample) {
        if (sampleSize_ == 1) {
            row_[position_] = bigEndianSample[0];
        } else {
            const auto sample = static_cast<std::uint16_t>(bigEndianSample[0] << 8 | bigEndianSample[1]);
            std::memcpy(&row_[position_], &sample, sizeof sample);
        }
        position_ += pixelSize_;
    }

    void putAll(ByteView samples) {
        for (std::size_t start = 0; start < samples.size(); start += sampleSize_) put(&samples[start]);
    }

private:
    std::span<std::uint8_t> row_;
    std::size_t sampleSize_;
    std::size_t pixelSize_;
    std::size_t position_;
};

void readRuns(const ImageFile& file, const SgiHeader& header, std::uint64_t offset, ChannelWriter& writer) {
    for (unsigned samplesLeft = header.width; samplesLeft > 0;) {
        const std::uint32_t code = file.bigEndian(offset, header.sampleSize);
        const std::uint32_t count = code & longestRun;
        if (count == 0 || count > samplesLeft)
            file.fail(ErrorCode::Malformed, "the runs of a row do not add up to its width");

        const bool isLiteral = (code & literalRun) != 0;
        const ByteView samples =
            file.slice(offset + header.sampleSize, std::uint64_t{isLiteral ? count : 1} * header.sampleSize);
        if (isLiteral) {
            writer.putAll(samples);
        } else {
            for (std::uint32_t i = 0; i < count; ++i) writer.put(samples.data());
        }
        offset += header.sampleSize + samples.size();
        samplesLeft -= count;
    }
}

class SgiCodec final : public Codec {
public:
    bool recognises(ByteView file) const override {
        return file.size() >= 4 && asText(file).starts_with("\x01\xDA") && file[2] <= 1 &&
               (file[3] == 1 || file[3] == 2);
    }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("SGI", bytes, maxBytes);
        file.requireLength(sgiHeaderSize);
        if (!recognises(bytes)) file.fail(ErrorCode::Malformed, "it does not begin with an SGI header");
        const SgiHeader header = readSgiHeader(file);

        // Encoded rows are found through a table of offsets, which a table of lengths follows.
        const std::uint64_t plainRowSize = std::uint64_t{header.width} * header.sampleSize;
        file.requireLength(sgiHeaderSize + header.rowCount() * (header.isRunLengthEncoded ? 8 : plainRowSize));
        auto image = file.allocate(header.width, header.height, header.channels,
                                   header.sampleSize == 1 ? GlEnum::UnsignedByte : GlEnum::UnsignedShort);
        for (unsigned index = 0; index < header.rowCount(); ++index) {
            ChannelWriter writer(rowOf(*image, index % header.height), index / header.height, header);
            if (header.isRunLengthEncoded) {
                readRuns(file, header, file.bigEndian(sgiHeaderSize + std::uint64_t{4} * index, 4), writer);
            } else {
                writer.putAll(file.slice(sgiHeaderSize + plainRowSize * index, plainRowSize));
            }
        }
        return image;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeSgiCodec() { return std::make_unique<SgiCodec>(); }

}  // namespace osgserial::images
