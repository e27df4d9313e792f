#pragma once

#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>

#include <memory>

namespace osgserial::images {

/// The part of an ImageCodec that lies in the module.
class Codec {
public:
    virtual ~Codec() = default;

    virtual bool recognises(ByteView file) const = 0;
    virtual Ref<Image> decode(ByteView file, std::uint64_t maxBytes) const = 0;
    virtual bool holdsExactly(const Image& /*image*/) const { return false; }
    virtual Bytes encode(const Image& /*image*/) const {
        throw Error(ErrorCode::Misuse, "images of this kind can be read but not written; use png or dds");
    }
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

/// What the module offers.
struct Codecs {
    std::unique_ptr<const Codec> bmp, dds, gif, jpeg, png, pnm, sgi, tga, tiff;
};

}  // namespace osgserial::images
