#include "input_maps.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/input_file.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace osgserial::land {
namespace {

std::uint32_t numberIn(ByteView bytes, bool isBigEndian) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) number = number << 8 | bytes[isBigEndian ? i : bytes.size() - 1 - i];
    return number;
}

/// A file on the disk is mapped, unless it is encrypted.
struct OpenHeights {
    OpenHeights(const std::string& path, Sources& sources) {
        if (sources.files().isDisk()) {
            bytes = sources.decrypt(file.emplace(path).bytes(), path, copy);
            sources.add(path);
        } else {
            bytes = copy = sources.read(path);
        }
    }

    std::optional<InputFile> file;
    Bytes copy;
    ByteView bytes;
};

Heightmap openRawHeights(const HeightmapFile& file, const std::shared_ptr<const OpenHeights>& heights) {
    const std::uint64_t fileSize = heights->bytes.size();
    using enum HeightmapFile::RawType;
    const HeightmapFile::RawType type = file.rawType;
    const std::size_t width = type == F32 ? 4 : 2;
    const std::uint64_t count = fileSize / width;
    const std::int64_t side = std::llround(std::sqrt(count));
    const Sample size = file.rawSize.value_or(Sample{side, side});
    if (count == 0 || static_cast<std::uint64_t>(size.x * size.y) * width != fileSize) {
        throw Error(ErrorCode::Malformed,
                    "it is no PNG, and its " + std::to_string(fileSize) + " bytes are not " +
                        (file.rawSize ? std::to_string(size.x) + "x" + std::to_string(size.y) : "a square of") +
                        " raw heights of " + std::to_string(width) + " bytes; see --raw-size and --raw-type");
    }
    const bool isBigEndian = type == U16BigEndian || type == S16BigEndian;
    const bool isUnsigned = type == U16 || type == U16BigEndian;
    const auto valueAt = [=](const Sample& sample) -> float {
        const auto position = static_cast<std::size_t>((size.y - 1 - sample.y) * size.x + sample.x);
        const std::uint32_t bits = numberIn(heights->bytes.subspan(position * width, width), isBigEndian);
        if (type == F32) return std::bit_cast<float>(bits);
        return isUnsigned ? static_cast<float>(bits) / UINT16_MAX : static_cast<std::int16_t>(bits);
    };
    return {size, !isUnsigned, valueAt, [heights] {
                if (heights->file) heights->file->requireUnchanged();
            }};
}

/// By its content for PNG. Other kinds have signatures that raw heights could start with, so their names must agree.
bool isHeightImage(const Registry& registry, const std::string& path, ByteView file) {
    if (file.empty()) return false;
    const ImageCodec* codec = findImageCodec(registry, file);
    return extensionOf(path) == "png" ||
           (codec != nullptr &&
            (codec->name() == "png" || std::ranges::count(codec->extensions(), extensionOf(path)) > 0));
}

}  // namespace

Heightmap InputMaps::openHeightmap(const HeightmapFile& file) const try {
    const auto heights = std::make_shared<const OpenHeights>(file.path, *sources);
    if (!isHeightImage(registry, file.path, heights->bytes)) return openRawHeights(file, heights);
    if (file.rawSize) throw Error(ErrorCode::Misuse, "this is an image, and --raw-size is for raw heights");
    const Texels image = readDataImage(file.path);
    return {{image.width(), image.height()}, false, [image](const Sample& sample) {
                return image.at(static_cast<int>(sample.x), static_cast<int>(sample.y)).x;
            }};
} catch (const Error& error) {
    throw error.inFile(file.path.string());
}

Texels InputMaps::readDataImage(const std::string& path) const try {
    const Bytes file = sources->read(path);
    return Texels(requireImageCodec(registry, file).decodeAsSpecified(file, limits.maxImageBytes));
} catch (const Error& error) {
    throw error.inFile(path);
}

Ref<Image> InputMaps::embeddedImage(const std::string& path) const try {
    auto image = make<Image>();
    image->storage = Image::Storage::EmbeddedFile;
    image->data = sources->read(path);
    image->fileName = path;
    makePortable(registry, image->fileName, image->data, limits.maxImageBytes);
    decodeImage(registry, image->data, limits.maxImageBytes);
    image->fileName = imageFileName(registry, image->fileName, image->data);
    return image;
} catch (const Error& error) {
    throw error.inFile(path);
}

}  // namespace osgserial::land
