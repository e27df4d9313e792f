#include "image_info.h"

#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/names.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/sources.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace osgserial {
namespace {

void describeFile(ByteView file, const Registry& registry, ImageInfo& info) {
    const ImageCodec* codec = findImageCodec(registry, file);
    if (codec == nullptr) return;
    info.format = codec->name();
    if (const std::optional<Vec3i> size = sizeOfImageFile(registry, file)) info.size = {size->x, size->y, size->z};
}

std::string pixelFormatName(GlEnum pixelFormat) {
    // Text files spell these as numbers.
    static constexpr std::array<NamedValue, 6> moreNames{{{"GL_DEPTH_COMPONENT", 0x1902},
                                                          {"GL_RED", 0x1903},
                                                          {"GL_ALPHA", 0x1906},
                                                          {"GL_BGR", 0x80E0},
                                                          {"GL_BGRA", 0x80E1},
                                                          {"GL_RG", 0x8227}}};
    for (const NameTable names : {NameTable(moreNames), glNames()}) {
        const auto found = std::ranges::find(names, static_cast<std::int32_t>(pixelFormat), &NamedValue::value);
        if (found != names.end()) return std::string(found->name);
    }
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%04X", static_cast<unsigned>(pixelFormat));
    return number.data();
}

}  // namespace

std::string ImageInfo::sizeText() const {
    if (!size) return {};
    return std::to_string(size->x) + " x " + std::to_string(size->y) +
           (size->z > 1 ? " x " + std::to_string(size->z) : "");
}

ImageInfo imageInfo(const Registry& registry, const Image& image) {
    ImageInfo info{image.fileName.empty() ? image.name : image.fileName, "external"};
    if (image.storage == Image::Storage::Pixels) {
        info.storage = "pixels";
        info.size = {image.width, image.height, image.depth};
        info.bytes = image.data.size();
        if (image.pixelFormat != GlEnum::Zero) info.format = pixelFormatName(image.pixelFormat);
    } else if (image.storage == Image::Storage::EmbeddedFile) {
        info.storage = "file";
        info.bytes = image.data.size();
        describeFile(image.data, registry, info);
    }
    return info;
}

void addFileInfo(const Registry& registry, const std::filesystem::path& path, const std::shared_ptr<Sources>& sources,
                 ImageInfo& info) {
    constexpr std::size_t headerSize = std::size_t{256} << 10;  // A JPEG's size follows its metadata.
    const bool isOnDisk = !sources || sources->files().isDisk();
    Bytes start = isOnDisk ? readStartOfFile(path, headerSize) : Bytes();
    if (!isOnDisk || isEncrypted(start)) {
        start = sourcesFor({.sources = sources})->read(path);
        info.bytes = start.size();
    } else if (const std::optional<FileVersion> version = FileVersion::of(path)) {
        info.bytes = version->size;
    }
    describeFile(start, registry, info);
}

}  // namespace osgserial
