#include "heightmap.h"

#include <fcntl.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "cli/command.h"

namespace osgserial::cli {
namespace {

std::uint32_t numberIn(ByteView bytes, bool isBigEndian) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) number = number << 8 | bytes[isBigEndian ? i : bytes.size() - 1 - i];
    return number;
}

/// The decoder would correct the pixels of a PNG file for the gamma that these chunks state.
void removePngGamma(Bytes& file) {
    constexpr std::size_t signatureSize = 8, chunkFrameSize = 12;
    if (!asText(file).starts_with("\x89PNG")) return;
    for (std::size_t start = signatureSize; start + chunkFrameSize <= file.size();) {
        const std::size_t end = start + chunkFrameSize + numberIn(ByteView(file).subspan(start, 4), true);
        const std::string_view type = asText(file).substr(start + 4, 4);
        if (end > file.size()) return;
        if (type == "gAMA" || type == "sRGB" || type == "iCCP") {
            file.erase(file.begin() + static_cast<std::ptrdiff_t>(start),
                       file.begin() + static_cast<std::ptrdiff_t>(end));
        } else {
            start = end;
        }
    }
}

Ref<Image> decodeImageFile(const Registry& registry, ByteView file, const Limits& limits) {
    const ImageCodec* codec = findImageCodec(registry, file);
    if (codec == nullptr) throw Error(ErrorCode::UnknownFormat, "this is no kind of image that is known; use PNG");
    return codec->decode(file, limits.maxImageBytes);
}

std::shared_ptr<const std::uint8_t> mapWholeFile(const std::string& path, std::size_t size) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = descriptor < 0 ? MAP_FAILED : ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int cause = errno;
    if (descriptor >= 0) ::close(descriptor);
    if (start == MAP_FAILED) refuse(std::string("cannot read it: ") + std::strerror(cause), path);
    return {static_cast<std::uint8_t*>(start), [size](std::uint8_t* bytes) { ::munmap(bytes, size); }};
}

Heightmap openRawHeights(const HeightmapFile& file, std::uint64_t fileSize) {
    const RawHeightType type = file.rawType;
    const std::size_t width = type == RawHeightType::F32 ? 4 : 2;
    const std::uint64_t count = fileSize / width;
    const std::int64_t side = std::llround(std::sqrt(count));
    const land::Sample size = file.rawSize.value_or(land::Sample{side, side});
    if (count == 0 || static_cast<std::uint64_t>(size.x * size.y) * width != fileSize) {
        refuse("it is no PNG, and its " + std::to_string(fileSize) + " bytes are not " +
                   (file.rawSize ? std::to_string(size.x) + "x" + std::to_string(size.y) : "a square of") +
                   " raw heights of " + std::to_string(width) + " bytes; see --raw-size and --raw-type",
               file.path);
    }
    const bool isBigEndian = type == RawHeightType::U16BigEndian || type == RawHeightType::S16BigEndian;
    const bool isUnsigned = type == RawHeightType::U16 || type == RawHeightType::U16BigEndian;
    return {size, !isUnsigned, [=, bytes = mapWholeFile(file.path, fileSize)](const land::Sample& sample) {
                const auto position = static_cast<std::size_t>((size.y - 1 - sample.y) * size.x + sample.x);
                const std::uint32_t bits = numberIn({bytes.get() + position * width, width}, isBigEndian);
                if (type == RawHeightType::F32) return std::bit_cast<float>(bits);
                return isUnsigned ? static_cast<float>(bits) / UINT16_MAX : static_cast<std::int16_t>(bits);
            }};
}

/// By its content for PNG. Other kinds have signatures that raw heights could start with, so their names must agree.
bool isHeightImage(const Registry& registry, const std::string& path, std::uint64_t fileSize) {
    if (fileSize == 0) return false;
    const std::shared_ptr<const std::uint8_t> bytes = mapWholeFile(path, fileSize);
    const ImageCodec* codec = findImageCodec(registry, {bytes.get(), fileSize});
    return extensionOf(path) == "png" ||
           (codec != nullptr &&
            (codec->name() == "png" || std::ranges::count(codec->extensions(), extensionOf(path)) > 0));
}

}  // namespace

Heightmap openHeightmap(const Registry& registry, const HeightmapFile& file, const Limits& limits) {
    std::error_code error;
    const std::uint64_t fileSize = std::filesystem::file_size(file.path, error);
    if (error) refuse("cannot read it: " + error.message(), file.path);
    if (!isHeightImage(registry, file.path, fileSize)) return openRawHeights(file, fileSize);
    if (file.rawSize) refuse("this is an image, and --raw-size is for raw heights", file.path);
    const land::Texels image = readDataImage(registry, file.path, limits);
    return {{image.width(), image.height()}, false, [image](const land::Sample& sample) {
                return image.at(static_cast<int>(sample.x), static_cast<int>(sample.y)).x;
            }};
}

land::Texels readDataImage(const Registry& registry, const std::string& path, const Limits& limits) try {
    Bytes file = readFile(path);
    removePngGamma(file);
    return land::Texels(decodeImageFile(registry, file, limits));
} catch (const Error& error) {
    throw error.inFile(path);
}

Ref<Image> embeddedImage(const Registry& registry, const std::string& path, const Limits& limits) try {
    auto image = make<Image>();
    image->storage = Image::Storage::EmbeddedFile;
    image->data = readFile(path);
    decodeImageFile(registry, image->data, limits);
    image->fileName = imageFileName(registry, path, image->data);
    return image;
} catch (const Error& error) {
    throw error.inFile(path);
}

}  // namespace osgserial::cli
