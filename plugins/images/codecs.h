#pragma once

#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>

#include <memory>
#include <optional>

namespace osgserial::images {

/// The part of an ImageCodec that lies in the module.
class Codec {
public:
    virtual ~Codec() = default;

    virtual bool recognises(ByteView file) const = 0;
    virtual Ref<Image> decode(ByteView file, std::uint64_t maxBytes) const = 0;
    virtual Ref<Image> decodeAsSpecified(ByteView file, std::uint64_t maxBytes) const { return decode(file, maxBytes); }
    virtual std::optional<Bytes> portableCopy(ByteView /*file*/, std::uint64_t /*maxBytes*/) const {
        return std::nullopt;
    }
    virtual bool holdsExactly(const Image& /*image*/) const { return false; }
    virtual Bytes encode(const Image& /*image*/) const {
        throw Error(ErrorCode::Misuse, "images of this kind cannot be written exactly; use png or dds");
    }
    virtual Bytes encodeWithQuality(const Image& image, int /*quality*/) const { return encode(image); }
};

/// For a format of which OpenSceneGraph misreads some files.
class ReencodingCodec : public Codec {
public:
    /// Unless isPortable(), a PNG file; or one of this kind, if only that holds the pixels exactly.
    std::optional<Bytes> portableCopy(ByteView file, std::uint64_t maxBytes) const final;

private:
    /// Whether OpenSceneGraph 3.6.5 reads the file, and shows it as its format means it.
    virtual bool isPortable(ByteView file, std::uint64_t maxBytes) const = 0;
};

std::unique_ptr<const Codec> makeBmpCodec();
std::unique_ptr<const Codec> makeDdsCodec();
std::unique_ptr<const Codec> makeGifCodec();
std::unique_ptr<const Codec> makeJpegCodec();
std::unique_ptr<const Codec> makePngCodec();
std::unique_ptr<const Codec> makePnmCodec();
std::unique_ptr<const Codec> makeSgiCodec();
std::unique_ptr<const Codec> makeTgaCodec();
std::unique_ptr<const Codec> makeTiffCodec();
std::unique_ptr<const Codec> makeWebpCodec();

/// What the module offers.
struct Codecs {
    std::unique_ptr<const Codec> bmp, dds, gif, jpeg, png, pnm, sgi, tga, tiff, webp;
};

}  // namespace osgserial::images
