#include <algorithm>
#include <cstring>
#include <utility>

#include "codecs.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

bool isPnmSpace(std::uint8_t letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// Reads the numbers that follow the signature.
class PnmNumbers {
public:
    explicit PnmNumbers(const ImageFile& file) : file_(file) {}

    std::uint64_t offset() const { return offset_; }

    /// Takes the one space after it too.
    std::uint32_t decimal() {
        constexpr std::uint32_t largest = 99'999'999;
        for (bool isComment = false;; ++offset_) {
            const std::uint8_t letter = file_.byte(offset_);
            isComment = letter == '#' || (isComment && letter != '\n' && letter != '\r');
            if (!isComment && !isPnmSpace(letter)) break;
        }
        std::uint32_t value = 0;
        while (offset_ < file_.bytes().size()) {
            const std::uint8_t letter = file_.byte(offset_++);
            if (isPnmSpace(letter)) break;
            if (letter < '0' || letter > '9' || value > largest)
                file_.fail(ErrorCode::Malformed, "a number is damaged");
            value = value * 10 + (letter - '0');
        }
        return value;
    }

    std::uint32_t binary(unsigned size) { return file_.bigEndian(std::exchange(offset_, offset_ + size), size); }

private:
    const ImageFile& file_;
    std::uint64_t offset_ = 2;
};

class PnmCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override {
        return file.size() > 2 && file[0] == 'P' && std::ranges::count(std::string_view("2356"), file[1]) > 0 &&
               isPnmSpace(file[2]);
    }

    /// OpenSceneGraph stretches only the values of a text file.
    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override { return read(bytes, maxBytes, false); }
    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        return read(bytes, maxBytes, true);
    }

private:
    bool isPortable(ByteView bytes, std::uint64_t maxBytes) const override {
        return read(bytes, maxBytes, false)->data == read(bytes, maxBytes, true)->data;
    }

    Ref<Image> read(ByteView bytes, std::uint64_t maxBytes, bool alwaysStretches) const {
        const ImageFile file("PNM", bytes, maxBytes);
        file.requireLength(3);
        if (!recognises(bytes)) file.fail(ErrorCode::Malformed, "it does not begin with a PGM or PPM header");
        const bool isText = bytes[1] < '5';
        const unsigned channels = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1;
        PnmNumbers numbers(file);
        const std::uint32_t width = numbers.decimal(), height = numbers.decimal(), white = numbers.decimal();
        if (white == 0 || white > UINT16_MAX) file.fail(ErrorCode::Malformed, "its largest value is out of range");
        const unsigned size = white > UINT8_MAX ? 2 : 1;
        file.requireLength(numbers.offset() + std::uint64_t{width} * height * channels * size);

        auto image = file.allocate(width, height, channels, size == 2 ? GlEnum::UnsignedShort : GlEnum::UnsignedByte);
        for (std::size_t at = 0; at < image->data.size(); at += size) {
            const std::uint32_t full = size == 2 ? UINT16_MAX : UINT8_MAX;
            const std::uint32_t stored = isText ? numbers.decimal() : numbers.binary(size);
            const auto value =
                static_cast<std::uint16_t>(isText || alwaysStretches ? std::min(stored, white) * full / white : stored);
            if (size == 2) {
                std::memcpy(&image->data[at], &value, sizeof value);
            } else {
                image->data[at] = static_cast<std::uint8_t>(value);
            }
        }
        reverseRows(*image);
        return image;
    }
};

}  // namespace

std::unique_ptr<const Codec> makePnmCodec() { return std::make_unique<PnmCodec>(); }

}  // namespace osgserial::images
