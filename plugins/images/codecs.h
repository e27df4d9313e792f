#pragma once

#include <osgserial/core/error.h>
#include <osgserial/core/image_codec.h>

#include <memory>
#include <string>

namespace osgserial::images {

class DecodeOnlyCodec : public ImageCodec {
public:
    bool holdsExactly(const Image& /*image*/) const final { return false; }
    Bytes encode(const Image& /*image*/) const final {
        throw Error(ErrorCode::Misuse, std::string(name()) + " images can be read but not written; use png or dds");
    }
};

std::shared_ptr<const ImageCodec> makeBmpCodec();
std::shared_ptr<const ImageCodec> makeDdsCodec();
std::shared_ptr<const ImageCodec> makeGifCodec();
std::shared_ptr<const ImageCodec> makeJpegCodec();
std::shared_ptr<const ImageCodec> makePngCodec();
std::shared_ptr<const ImageCodec> makeSgiCodec();
std::shared_ptr<const ImageCodec> makeTgaCodec();

}  // namespace osgserial::images
