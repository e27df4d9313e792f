#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/image.h>

#include <cstdint>
#include <span>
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

    /// Whether encode() can store these pixels so that decoding gives them back unchanged, mipmaps included.
    virtual bool holdsExactly(const Image& image) const = 0;
    virtual Bytes encode(const Image& image) const = 0;
};

/// The codec for a file's content; null if there is none.
const ImageCodec* findImageCodec(const Registry& registry, ByteView file);

/// Decodes with that codec. Throws Error if there is none, too.
Ref<Image> decodeImage(const Registry& registry, ByteView file, std::uint64_t maxBytes);

}  // namespace osgserial
#pragma GCC visibility pop
