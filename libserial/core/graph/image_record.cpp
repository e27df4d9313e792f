#include "image_record.h"

#include <osgserial/core/items.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <limits>
#include <tuple>

namespace osgserial::image_record {
namespace {

using Storage = Image::Storage;

void nameAndHints(auto& io, auto& fileName, auto& writeHint, auto& storage) {
    io.line("FileName", fileName);
    io.line("WriteHint", number(writeHint), number(storage));
}

void pixelDescription(auto& io, auto& image, auto& allocationMode) {
    io.line("Origin", number(image.origin));
    io.line("Size", image.width, image.height, image.depth);
    io.line("InternalTextureFormat", number(image.internalTextureFormat));
    io.line("PixelFormat", number(image.pixelFormat));
    io.line("DataType", number(image.dataType));
    io.line("Packing", image.packing);
    io.line("AllocationMode", number(allocationMode));
}

void binaryPicture(auto& io, auto& image) {
    if (image.storage == Storage::Pixels) {
        pixelDescription(io, image, image.allocationMode);
        io.items(blob(image.data));
        io.compactNumbers(image.mipmapOffsets, 0);
    } else if (image.storage == Storage::EmbeddedFile) {
        io.items(blob(image.data));
    }
}

// The strings are levels, rows or the whole, depending on the writer. Only the format says where each level starts.
void readTextPixels(InputStream& in, Image& image) {
    pixelDescription(in, image, image.allocationMode);
    std::uint32_t levels = 0;
    in.items("Data", levels);
    std::vector<std::size_t> stringEnds;
    const auto readStrings = [&] {
        while (in.iterator().atString()) {
            in.iterator().readBlob(image.data);
            stringEnds.push_back(image.data.size());
        }
    };
    in.block(readStrings, BlockKind::TextOnly);

    std::uint64_t offset = 0;
    for (unsigned level = 0; level + 1 < levels; ++level) {
        const std::optional<std::uint64_t> size = mipmapLevelSize(image, level);
        if (!size && stringEnds.size() != levels) in.fail("cannot tell where the mipmaps of this pixel format start");
        offset = size ? offset + *size : stringEnds[level];
        if (level >= 32 ||
            offset > std::min<std::uint64_t>(image.data.size(), std::numeric_limits<std::uint32_t>::max())) {
            in.fail("the image has too little data for " + std::to_string(levels) + " mipmap levels");
        }
        image.mipmapOffsets.push_back(static_cast<std::uint32_t>(offset));
    }
}

// OpenSceneGraph cannot read mipmaps from text, and frees pixels from text safely in only one allocation mode.
std::optional<std::size_t> writeTextPixels(OutputStream& out, const Image& image) {
    constexpr auto safeMode = Image::AllocationMode::NewDelete;
    const std::size_t firstLevel = image.mipmapOffsets.empty()
                                       ? image.data.size()
                                       : std::min<std::size_t>(image.data.size(), image.mipmapOffsets[0]);
    const ByteView shown = ByteView(image.data).first(firstLevel);

    nameAndHints(out, image.fileName, image.writeHint, image.storage);
    pixelDescription(out, image, safeMode);
    out.items("Data", std::uint32_t{1});
    out.block([&] { out.iterator().writeBlob(shown); }, BlockKind::TextOnly);
    if (image.mipmapOffsets.empty() && image.allocationMode == safeMode) return std::nullopt;
    return firstLevel;
}

void supplementHead(auto& io, auto& image) {
    nameAndHints(io, image.fileName, image.writeHint, image.storage);
    if (image.storage != Storage::Pixels) return;
    pixelDescription(io, image, image.allocationMode);
    io.items("MipmapOffsets");
    io.compactNumbers(image.mipmapOffsets, 0);
}

bool holdsData(const Image& image) {
    return image.storage == Storage::Pixels || image.storage == Storage::EmbeddedFile;
}

}  // namespace

void readPicture(InputStream& in, Image& image) {
    nameAndHints(in, image.fileName, image.writeHint, image.storage);
    if (image.storage < Storage::Pixels || image.storage > Storage::WrittenOut) {
        in.fail("an image cannot be stored in way " + std::to_string(static_cast<int>(image.storage)));
    }
    if (in.isBinary()) return binaryPicture(in, image);

    const bool hasPixels = image.storage == Storage::Pixels &&
                           (in.version() >= firstVersionWithPixelsInText || in.iterator().peekLabel() == "Origin");
    if (hasPixels) {
        readTextPixels(in, image);
    } else if (holdsData(image)) {
        image.storage = Storage::External;  // Such text holds no picture, and OpenSceneGraph loads the named file.
    }
}

std::optional<std::size_t> writePicture(OutputStream& out, const Image& image, std::string_view sideFile) {
    if (!holdsData(image) && !image.data.empty()) out.reportLoss("the data of an image whose storage is external");
    if (out.isBinary() || !holdsData(image)) {
        nameAndHints(out, image.fileName, image.writeHint, image.storage);
        binaryPicture(out, image);
        return std::nullopt;
    }
    if (image.storage == Storage::Pixels && !image.data.empty()) return writeTextPixels(out, image);

    const std::string shownName(image.data.empty() ? std::string_view(image.fileName) : sideFile);
    constexpr Storage shownStorage = Storage::External;
    nameAndHints(out, shownName, image.writeHint, shownStorage);
    return 0;
}

void writeSupplement(OutputStream& out, const Image& image, std::size_t bytesInRecord) {
    supplementHead(out, image);
    out.items("Data");
    out.block([&] { out.iterator().writeBlob(ByteView(image.data).subspan(bytesInRecord)); }, BlockKind::TextOnly);
}

void readSupplement(InputStream& in, Image& supplement) {
    supplementHead(in, supplement);
    in.items("Data");
    in.block([&] { in.iterator().readBlob(supplement.data); }, BlockKind::TextOnly);
}

bool hasPicture(const Image& image) {
    return image.storage != Storage::Pixels || !image.data.empty() || image.width != 0 || image.height != 0 ||
           image.depth != 0;
}

bool haveSameLayout(const Image& left, const Image& right) {
    const auto layoutOf = [](const Image& image) {
        return std::tie(image.width, image.height, image.depth, image.pixelFormat, image.dataType, image.packing);
    };
    return layoutOf(left) == layoutOf(right);
}

bool haveSamePicture(const Image& left, const Image& right) {
    const auto pictureOf = [](const Image& image) {
        return std::tie(image.fileName, image.writeHint, image.storage, image.origin, image.internalTextureFormat,
                        image.allocationMode, image.mipmapOffsets, image.unknownClassName, image.data);
    };
    return haveSameLayout(left, right) && pictureOf(left) == pictureOf(right);
}

}  // namespace osgserial::image_record
