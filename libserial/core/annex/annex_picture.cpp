// Joins the two halves of an image in text: the record, which people edit, and the annex's entry.

#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/sources.h>

#include <algorithm>
#include <filesystem>

#include "annex.h"
#include "files/side_files.h"
#include "graph/graph_reader.h"
#include "graph/image_record.h"

namespace osgserial::annex {
namespace {

constexpr int firstVersionWithImageFields = 112;

std::string labelOf(const Image& image) { return "UniqueID " + std::to_string(image.provenance.id.value_or(0)); }

/// Whether `name`, in an image's record, is that of the side copy of this embedded file.
bool namesSideCopy(std::string_view name, ByteView file) {
    return name.find(nameWithChecksum({}, file)) != std::string_view::npos &&
           name.find('\0') == std::string_view::npos && !leavesFolder(name);
}

void takeData(Image& image, Image& entry) {
    image.storage = entry.storage;
    image.data = std::move(entry.data);
    image.mipmapOffsets = std::move(entry.mipmapOffsets);
    image.width = entry.width;
    image.height = entry.height;
    image.depth = entry.depth;
}

void takeNameAndFormat(Image& image, const Image& entry) {
    image.fileName = entry.fileName;
    if (entry.storage != Image::Storage::Pixels) return;
    image.origin = entry.origin;
    image.internalTextureFormat = entry.internalTextureFormat;
    image.pixelFormat = entry.pixelFormat;
    image.dataType = entry.dataType;
    image.packing = entry.packing;
    image.allocationMode = entry.allocationMode;
}

/// An image that is stored as an ordinary object has fields for all of its description except the size.
void completeObject(GraphReader& in, Image& image, Image& entry) {
    if (in.version() < firstVersionWithImageFields) {
        image.writeHint = entry.writeHint;
        takeNameAndFormat(image, entry);
    }
    takeData(image, entry);
    if (image.storage == Image::Storage::Pixels && mipmapLevelSize(image, 0) != mipmapLevelSize(entry, 0))
        in.fail("the format of " + labelOf(image) + " has been changed, and no longer fits its pixels here");
}

void completePixels(GraphReader& in, Image& image, Image& entry) {
    const bool fits =
        entry.storage == Image::Storage::Pixels && image_record::haveSameLayout(image, entry) &&
        image.mipmapOffsets.empty() &&
        (entry.data.empty() || (!entry.mipmapOffsets.empty() && entry.mipmapOffsets[0] == image.data.size()));
    if (!fits) {
        in.warn("the pixels of " + labelOf(image) + " have been changed, so what the annex adds to them is dropped");
        return in.omit("the annex's part of " + labelOf(image));
    }
    if (image.allocationMode == Image::AllocationMode::NewDelete) image.allocationMode = entry.allocationMode;
    image.data.insert(image.data.end(), entry.data.begin(), entry.data.end());
    image.mipmapOffsets = std::move(entry.mipmapOffsets);
}

/// Throws unless `file` can take the place of the embedded file. Returns its codec, if it has one.
const ImageCodec* checkRepainted(GraphReader& in, const Image& image, ByteView file) {
    const ImageCodec* codec = findImageCodec(in.registry(), file);
    if (file.empty()) throw Error(ErrorCode::Truncated, "it is empty");
    if (codec == nullptr && findImageCodec(in.registry(), image.data) != nullptr)
        throw Error(ErrorCode::UnknownFormat, "it is no image in a known format");
    try {
        if (codec != nullptr) codec->decode(file, in.options().limits.maxImageBytes);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Unsupported) throw;  // Embedding needs no decoder.
    }
    return codec;
}

void takeSideCopy(GraphReader& in, Image& image, const std::string& name) {
    namespace fs = std::filesystem;
    if (!in.options().folder) return;
    const fs::path folder = in.options().folder->empty() ? "." : *in.options().folder;
    const fs::path path = folder / name;
    const FileSystem& files = in.options().sources->files();
    std::error_code ignored;
    if (files.isDisk() ? fs::status(path, ignored).type() == fs::file_type::not_found : !files.isFile(path))
        return in.options().sources->addMissing();
    try {
        if (!files.isFile(path)) throw Error(ErrorCode::Io, "it is no readable file");
        Bytes file = in.options().sources->read(path);
        if (file == image.data) return;
        if (!in.options().allowOutside &&
            leavesFolder(files.realPathOf(path).lexically_relative(files.realPathOf(folder))))
            throw Error(ErrorCode::NotAllowed, "it is a link to another picture outside the scene's folder");

        // OpenSceneGraph chooses the decoder of an embedded file by its name.
        const ImageCodec* codec = checkRepainted(in, image, file);
        if (codec != nullptr && codec != findImageCodec(in.registry(), image.data))
            image.fileName += "." + std::string(codec->extensions().front());
        image.data = std::move(file);
    } catch (const Error& error) {
        if (isAboutSecret(error)) throw;
        in.iterator().fail(error.code(), "cannot use " + inQuotes(name) +
                                             ", the copy of an embedded image: " + error.diagnostic().message +
                                             "; mend it, or delete it to get the embedded image back");
    }
}

/// The record names a file: the side copy, or else the image's own name. Version 0.1.0 left that out of an empty
/// picture.
void completeReference(GraphReader& in, Image& image, Image& entry) {
    const std::string shown = image.fileName;
    const bool isEmbedded = entry.storage == Image::Storage::EmbeddedFile && !entry.data.empty();
    const bool hasSideCopy = isEmbedded && namesSideCopy(shown, entry.data);
    const bool hasOwnName = shown == entry.fileName && (isEmbedded || entry.data.empty());
    if (!hasSideCopy && !hasOwnName && !(shown.empty() && entry.data.empty())) {
        in.warn("the FileName of " + labelOf(image) + " has been changed to " + inQuotes(shown) +
                ", so that file replaces the embedded " + inQuotes(entry.fileName));
        return in.omit("the embedded " + inQuotes(entry.fileName));
    }
    takeNameAndFormat(image, entry);
    takeData(image, entry);
    if (hasSideCopy) takeSideCopy(in, image, shown);
}

}  // namespace

void completePicture(GraphReader& in, Image& image, Image& entry) {
    if (!image_record::hasPicture(image)) return completeObject(in, image, entry);
    if (image.storage == Image::Storage::Pixels) return completePixels(in, image, entry);
    completeReference(in, image, entry);
}

}  // namespace osgserial::annex
