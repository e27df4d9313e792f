#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/image.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Turns one kind of image file into pixels and back. Converting a scene needs none unless its images change form.
class ImageCodec {
public:
    virtual ~ImageCodec() = default;

    virtual std::string_view name() const = 0;
    /// In lower case and without the dot; the usual one comes first.
    virtual std::span<const std::string_view> extensions() const = 0;
    virtual bool recognises(ByteView file) const = 0;

    /// The pixels as OpenSceneGraph would hold them, in an image with Storage::Pixels. Throws Error if the file is
    /// damaged, or if its pixels would take more than `maxBytes`.
    virtual Ref<Image> decode(ByteView file, std::uint64_t maxBytes) const = 0;

    /// The same, but as the format means them and image programs show them, where OpenSceneGraph has other habits.
    virtual Ref<Image> decodeAsSpecified(ByteView file, std::uint64_t maxBytes) const { return decode(file, maxBytes); }

    /// A file, perhaps of another kind, that OpenSceneGraph shows as decodeAsSpecified() shows this one. Empty if this
    /// one will do.
    virtual std::optional<Bytes> portableCopy(ByteView /*file*/, std::uint64_t /*maxBytes*/) const {
        return std::nullopt;
    }

    /// Whether encode() can store these pixels so that decoding gives them back unchanged, mipmaps included.
    virtual bool holdsExactly(const Image& image) const = 0;
    virtual Bytes encode(const Image& image) const = 0;
    /// For a format that trades detail for size. `quality` runs from 1 to 100.
    virtual Bytes encodeWithQuality(const Image& image, int /*quality*/) const { return encode(image); }
};

/// The codec for a file's content; null if there is none.
const ImageCodec* findImageCodec(const Registry& registry, ByteView file);

/// The same, but throws Error if there is none.
const ImageCodec& requireImageCodec(const Registry& registry, ByteView file);

/// Decodes with that codec.
Ref<Image> decodeImage(const Registry& registry, ByteView file, std::uint64_t maxBytes);

/// Prepares an image file from elsewhere for a scene: replaces it with its portable copy, if it needs one, and gives
/// the name that copy's extension. A file of no known kind stays. Throws Error if it is damaged.
void makePortable(const Registry& registry, std::string& name, Bytes& file, std::uint64_t maxBytes);

}  // namespace osgserial
#pragma GCC visibility pop
