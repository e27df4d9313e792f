// Images: pixels, embedded files, names of files, and sequences of them.

#include <osgserial/core/file_names.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/scene/image_stream.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

/// The bytes of the first `count` levels. Empty if the format is not known.
std::optional<std::uint64_t> sizeOfLevels(const Image& image, std::size_t count) {
    std::uint64_t total = 0;
    for (unsigned level = 0; level < count; ++level) {
        const std::optional<std::uint64_t> size = mipmapLevelSize(image, level);
        if (!size) return std::nullopt;
        total += *size;
    }
    return total;
}

/// OpenSceneGraph distrusts the mipmaps of an .ive whose size is not what it expects, and of no other format.
void keepOnlyFittingLevels(Reader& in, Image& image) {
    const std::optional<std::uint64_t> expected = sizeOfLevels(image, image.mipmapOffsets.size() + 1);
    if (!expected || *expected == image.data.size()) return;
    image.mipmapOffsets.clear();
    const std::uint64_t firstLevel = sizeOfLevels(image, 1).value_or(0);
    if (image.data.size() > firstLevel) {
        in.lose("mipmaps and pixels that do not fit their image's size", image.fileName);
        image.data.resize(firstLevel);
    } else if (image.data.size() < firstLevel) {
        in.warn("the image needs " + std::to_string(firstLevel) + " bytes, but has " +
                std::to_string(image.data.size()));
    }
}

constexpr auto imageFields = [](Reader& in, Image& image) {
    in(image.fileName, since(32, image.writeHint), image.width, image.height, image.depth, image.internalTextureFormat,
       image.pixelFormat, image.dataType, image.packing, skipped<std::uint32_t>,  // How often it was modified.
       image.mipmapOffsets, opt(image.data));
    if (image.data.empty()) {
        image.mipmapOffsets.clear();
    } else {
        keepOnlyFittingLevels(in, image);
    }
};

Ref<Image> readEmbeddedFile(Reader& in) {
    const auto image = make<Image>();
    image->storage = Image::Storage::EmbeddedFile;
    in(image->fileName, image->data);
    // A file that was encoded for the occasion has only an extension. OpenSceneGraph would take all images of one name
    // and size for the same.
    if (image->fileName.rfind('.') == 0) image->fileName = nameWithChecksum("image" + image->fileName, image->data);
    if (!image->data.empty()) return image;
    if (!image->fileName.empty()) in.lose("names of empty image files", image->fileName);
    return nullptr;
}

constexpr auto imageSequenceFields = [](Reader& in, ImageSequence& sequence) {
    in(sequence.mode, sequence.length, sequence.fileNames);
    if (!sequence.fileNames.empty()) {
        sequence.storage = Image::Storage::External;
        sequence.fileName = sequence.fileNames.front();
        return;
    }
    in(list(sequence.images, [&](Ref<Image>& frame) { readImageOrSequence(in, {frame, sequence, ""}); }));
    std::erase(sequence.images, nullptr);
    if (sequence.images.empty()) return;
    // The newer formats show a texture's sequence as a still image, so it gets the picture of its first frame.
    in.claim(sequence.images.front()->data.size());
    const Object identity = sequence;
    static_cast<Image&>(sequence) = *sequence.images.front();
    static_cast<Object&>(sequence) = identity;
};

}  // namespace

ImageMode readImageMode(Reader& in) {
    const auto mode = in.get<std::uint8_t>();
    if (ImageMode{mode} > ImageMode::Encoded) in.fail("an image cannot be stored in way " + std::to_string(mode));
    return ImageMode{mode};
}

void readImage(Reader& in, const ImagePlace& place, ImageMode mode) {
    switch (mode) {
        case ImageMode::External:
            place.image = in.imageFile(in.get<std::string>(), place.holder, place.statement);
            break;
        case ImageMode::Pixels: in(opt(place.image)); break;
        default: place.image = readEmbeddedFile(in);
    }
}

void readImageOrSequence(Reader& in, const ImagePlace& place) {
    static const std::uint32_t sequenceTag = recordOf(typeid(ImageSequence)).tag;
    if (in.version() >= 29 && in.peek() == sequenceTag) return in(place.image);
    in(since(29, skipped<std::uint32_t>));
    readImage(in, place, readImageMode(in));
}

Family imageRecords() {
    static constexpr Record records[] = {
        record<Image>(0x7, "osg::Image").with(imageFields),
        record<ImageSequence>(0x32, "osg::ImageSequence").with(imageSequenceFields),
    };
    return records;
}

}  // namespace osgserial::ive
