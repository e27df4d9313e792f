#include <osgserial/core/module.h>

#include "codecs.h"
#include "tiff/decoder.h"

namespace osgserial::images {
namespace {

class TiffCodec final : public ReencodingCodec {
public:
    bool recognises(ByteView file) const override {
        using Text = std::string_view;
        const Text start = asText(file).substr(0, 4);
        return start == Text("II*\0", 4) || start == Text("MM\0*", 4) || start == Text("II+\0", 4) ||
               start == Text("MM\0+", 4);
    }

    Ref<Image> decode(ByteView bytes, std::uint64_t maxBytes) const override {
        return decoder().decode(bytes, maxBytes);
    }
    Ref<Image> decodeAsSpecified(ByteView bytes, std::uint64_t maxBytes) const override {
        return decoder().decodeAsSpecified(bytes, maxBytes);
    }

private:
    bool isPortable(ByteView bytes, std::uint64_t /*maxBytes*/) const override { return decoder().isPortable(bytes); }

    static const TiffDecoder& decoder() {
        static const auto& module = loadModule<TiffDecoder>("tiff", "TIFF images");
        return module;
    }
};

}  // namespace

std::unique_ptr<const Codec> makeTiffCodec() { return std::make_unique<TiffCodec>(); }

}  // namespace osgserial::images
