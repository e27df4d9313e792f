#include <osgserial/assets/raster.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/inspect/external_files.h>

#include <algorithm>

#include "checks.h"

namespace osgserial {
namespace {

bool hasCodecFor(const Registry& registry, std::string_view fileName) {
    const std::string extension = extensionOf(fileName);
    return std::ranges::any_of(registry.imageCodecs(), [&](const auto& codec) {
        return std::ranges::count(codec->extensions(), extension) > 0;
    });
}

/// Reports the Error of `load`, for which the renderer and the exporters leave the image out.
void checkLoading(CheckContext& context, const Object& holder, const std::string& fileName,
                  const std::function<void()>& load) {
    try {
        load();
    } catch (const Error& error) {
        const ErrorCode code = error.code();
        const std::string subject = fileName.empty() ? "the image" : "the image " + context.index.quoted(fileName);
        const std::string message = subject + " cannot be used: " + error.diagnostic().message;
        // Another program may have the codec, the memory or the key that this one lacks.
        const bool mayBeSound = code == ErrorCode::Unsupported || code == ErrorCode::LimitExceeded ||
                                code == ErrorCode::KeyNeeded ||
                                (code == ErrorCode::UnknownFormat && !hasCodecFor(context.index.registry(), fileName));
        mayBeSound ? context.addNote("unchecked-image", holder, message)
                   : context.addProblem("bad-image", holder, message);
    }
}

void checkImageFile(const Registry& registry, ByteView file, const Limits& limits) {
    requireWholePicture(*decodeImage(registry, file, limits.maxImageBytes));
}

void checkEmbeddedImage(CheckContext& context, const Image& image, const Limits& limits) {
    if (image.storage == Image::Storage::EmbeddedFile)
        checkLoading(context, image, image.fileName,
                     [&] { checkImageFile(context.index.registry(), image.data, limits); });
    // An image without any data is filled at run time, as a camera's is.
    if (image.storage != Image::Storage::Pixels || image.data.empty()) return;

    const std::uint64_t needed = mipmapLevelSize(image, 0).value_or(0);
    if (image.data.size() < needed) {
        return context.addProblem("image-too-short", image,
                                  "it has " + std::to_string(image.data.size()) +
                                      " bytes of pixels, and its size needs " + std::to_string(needed));
    }
    checkLoading(context, image, image.fileName, [&] {
        requireWholePicture(image);
        const std::size_t whole = mipmapLevelsOf(image).size(), stated = image.mipmapOffsets.size() + 1;
        if (whole < stated)
            context.addProblem(
                "image-too-short", image,
                "only " + std::to_string(whole) + " of its " + std::to_string(stated) + " mipmap levels are whole");
    });
}

void checkNamedFile(CheckContext& context, const ExternalFile& file, const FileFinder& finder) {
    const Object& owner = *file.owner;
    const std::string subject = "the " + file.kindName() + " " + context.index.quoted(file.name);
    const bool isFont = file.kind == FileReference::Kind::Font;
    if (!file.found) {
        if (file.isRemote()) return context.addNote("remote-file", owner, subject + " is remote, so not checked");
        if (isFont) return context.addNote("missing-font", owner, subject + " is not found; the system may have it");
        return context.addProblem("missing-" + file.kindName(), owner, subject + " is not found");
    }
    if (file.match != NameMatch::AsNamed) {
        const std::string message =
            subject + " is found " + std::string(describe(file.match)) + "; convert --copy-assets repairs the name";
        const bool isLostToOthers = file.match == NameMatch::WithoutFolders && !isFont;
        isLostToOthers ? context.addProblem("misnamed-file", owner, message)
                       : context.addNote("misnamed-file", owner, message);
    }
    if (!finder.isInside(*file.found)) {
        context.addNote(
            "outside-file", owner,
            subject + " lies outside the scene's folder and OSG_FILE_PATH, so it is used only with --allow-outside");
    } else if (file.kind == FileReference::Kind::Image) {
        checkLoading(context, owner, file.name, [&] {
            checkImageFile(context.index.registry(), finder.sources().read(*file.found), finder.sources().limits());
        });
    }
}

}  // namespace

void checkAssets(CheckContext& context, const FileFinder& finder) {
    for (const Image* image : context.index.all<Image>())
        checkEmbeddedImage(context, *image, finder.sources().limits());
    for (const ExternalFile& file : externalFilesOf(context.index, finder)) checkNamedFile(context, file, finder);
}

}  // namespace osgserial
