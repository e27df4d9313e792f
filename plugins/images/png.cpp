#include <osgserial/assets/image_files.h>
#include <osgserial/assets/image_metadata.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <new>

#include "codecs.h"
#include "encoders.h"
#include "image_file.h"
#include "pixels.h"

namespace osgserial::images {
namespace {

constexpr std::uint64_t bestDeflateRatio = 1032;
/// OpenSceneGraph corrects the pixels of a file that states its gamma, for this screen.
constexpr double screenGamma = 2.2;
/// libpng makes no correction of less than 5%.
constexpr double smallestCorrection = 0.045;
constexpr bool isLittleEndian = std::endian::native == std::endian::little;

/// Owns libpng's state, and keeps its errors and warnings off the terminal.
class LibPng {
public:
    enum class Direction { Read, Write };

    explicit LibPng(Direction direction) : direction_(direction) {
        const auto create = direction == Direction::Read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
        if (info != nullptr) return;
        destroy();
        throw std::bad_alloc();
    }
    LibPng(const LibPng&) = delete;
    LibPng& operator=(const LibPng&) = delete;
    ~LibPng() { destroy(); }

    /// Whether the calls succeeded. An error leaves them by longjmp, so they must own nothing that has a destructor.
    [[nodiscard]] bool attempt(const auto& calls) {
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        calls();
        return true;
    }
    std::string message() const { return printable(message_.data()); }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void onError(png_structp failed, png_const_charp text) {
        auto& message = static_cast<LibPng*>(png_get_error_ptr(failed))->message_;
        std::snprintf(message.data(), message.size(), "%s", text);
        png_longjmp(failed, 1);
    }

    void destroy() {
        if (direction_ == Direction::Read) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    Direction direction_;
    std::array<char, 256> message_{};
};

struct Source {
    ByteView unread;
    bool ranOut = false;
};

void readFromSource(png_structp png, png_bytep out, std::size_t size) {
    auto& source = *static_cast<Source*>(png_get_io_ptr(png));
    source.ranOut = size > source.unread.size();
    if (source.ranOut) png_error(png, "the file ends too soon");
    std::copy_n(source.unread.begin(), size, out);
    source.unread = source.unread.subspan(size);
}

void appendToFile(png_structp png, png_bytep data, std::size_t size) {
    auto& file = *static_cast<Bytes*>(png_get_io_ptr(png));
    bool outOfMemory = false;
    try {
        file.insert(file.end(), data, data + size);
    } catch (const std::bad_alloc&) {
        outOfMemory = true;
    }
    if (outOfMemory) png_error(png, "out of memory");
}

/// libpng would set aside as much memory for these chunks as they claim or inflate to.
void skipMetadata(png_structp png) {
    using namespace std::string_view_literals;
    constexpr auto chunks = "tEXt\0zTXt\0iTXt\0sPLT\0pCAL\0sCAL\0eXIf\0"sv;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, asBytes(chunks).data(), chunks.size() / 5);
}

/// Asks for whole bytes or native 16-bit samples, with palettes and transparent colours expanded. Gives the passes.
int requestPlainPixels(png_structp png, png_infop info) {
    png_set_expand(png);
    if (isLittleEndian) png_set_swap(png);
    if (double fileGamma = 0; png_get_gAMA(png, info, &fileGamma) != 0) png_set_gamma(png, screenGamma, fileGamma);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

class PngCodec final : public Codec {
public:
    bool recognises(ByteView file) const override { return imageFormatOf(file) == ImageFormat::Png; }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        const ImageFile file("PNG", bytes, maxBytes);
        Source source{bytes};
        LibPng library(LibPng::Direction::Read);
        png_structp png = library.png;
        png_infop info = library.info;
        const auto run = [&](const auto& calls) {
            if (library.attempt(calls)) return;
            if (source.ranOut) file.failTruncated();
            file.fail(ErrorCode::Malformed, library.message());
        };

        run([&] {
            png_set_read_fn(png, &source, readFromSource);
            skipMetadata(png);
            png_read_info(png, info);
        });
        const std::size_t height = png_get_image_height(png, info);
        file.requireLength(std::uint64_t{png_get_rowbytes(png, info)} * height / bestDeflateRatio);

        int passes = 0;
        run([&] { passes = requestPlainPixels(png, info); });
        auto image =
            file.allocate(png_get_image_width(png, info), png_get_image_height(png, info), png_get_channels(png, info),
                          png_get_bit_depth(png, info) == 16 ? GlEnum::UnsignedShort : GlEnum::UnsignedByte);
        run([&] {
            for (int pass = 0; pass < passes; ++pass) {
                for (std::size_t row = height; row-- > 0;) png_read_row(png, rowOf(*image, row).data(), nullptr);
            }
            png_read_end(png, nullptr);
        });
        return image;
    }

    /// A texture's values count as they are stored, in glTF by its specification and elsewhere by custom.
    Ref<Image> decodeAsSpecified(ByteView file, std::uint64_t maxBytes) const override {
        const std::optional<Bytes> copy = portableCopy(file, maxBytes);
        return decode(copy ? ByteView(*copy) : file, maxBytes);
    }

    std::optional<Bytes> portableCopy(ByteView file, std::uint64_t /*maxBytes*/) const override {
        constexpr double gammaUnit = 100'000;
        const ByteView gamma = findPngChunk(file, "gAMA").value_or(ByteView());
        if (gamma.size() != 4) return std::nullopt;
        const double correction = screenGamma * ImageFile("PNG", gamma, 0).bigEndian(0, 4) / gammaUnit;
        if (std::abs(correction - 1) < smallestCorrection) return std::nullopt;
        Bytes copy(file.begin(), file.end());
        removePngChunks(copy, "gAMA");
        return copy;
    }

    bool holdsExactly(const Image& image) const override {
        return isStorable(image) && image.depth == 1 && image.mipmapOffsets.empty() &&
               image.width <= PNG_USER_WIDTH_MAX && image.height <= PNG_USER_HEIGHT_MAX &&
               channelCount(image.pixelFormat) != 0 &&
               (image.dataType == GlEnum::UnsignedByte || image.dataType == GlEnum::UnsignedShort) &&
               survivesInternalFormat(image, image.pixelFormat);
    }

    Bytes encode(const Image& image) const override {
        if (!holdsExactly(image)) throw Error(ErrorCode::Misuse, "a PNG file cannot hold this image exactly");
        return encodePng(image);
    }
};

}  // namespace

Bytes encodePng(const Image& image, std::string_view chunkType, ByteView chunk) {
    constexpr std::array colourTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                     PNG_COLOR_TYPE_RGB_ALPHA};
    const int colourType = colourTypes.at(channelCount(image.pixelFormat) - 1);
    const int bitDepth = image.dataType == GlEnum::UnsignedShort ? 16 : 8;
    const auto height = static_cast<png_uint_32>(image.height);
    const std::size_t stride = image.data.size() / height;

    Bytes file;
    LibPng library(LibPng::Direction::Write);
    png_structp png = library.png;
    const bool written = library.attempt([&] {
        png_set_write_fn(png, &file, appendToFile, [](png_structp) {});
        png_set_IHDR(png, library.info, static_cast<png_uint_32>(image.width), height, bitDepth, colourType,
                     PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(png, library.info);
        if (isLittleEndian) png_set_swap(png);
        for (std::size_t row = height; row-- > 0;) png_write_row(png, &image.data[row * stride]);
        if (!chunk.empty()) png_write_chunk(png, asBytes(chunkType).data(), chunk.data(), chunk.size());
        png_write_end(png, nullptr);
    });
    if (!written) throw Error(ErrorCode::Io, "cannot encode the PNG image: " + library.message());
    return file;
}

std::unique_ptr<const Codec> makePngCodec() { return std::make_unique<PngCodec>(); }

}  // namespace osgserial::images
