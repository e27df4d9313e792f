#include "codecs.h"

#include <osgserial/assets/raster.h>

#include "encoders.h"

namespace osgserial::images {

std::optional<Bytes> ReencodingCodec::portableCopy(ByteView file, std::uint64_t maxBytes) const {
    if (isPortable(file, maxBytes)) return std::nullopt;
    const Ref<Image> pixels = decodeAsSpecified(file, maxBytes);
    if (makePngCodec()->holdsExactly(*pixels)) return encodePng(*pixels);
    if (holdsExactly(*pixels)) return encode(*pixels);
    if (const std::optional<Raster> raster = Raster::of(*pixels, maxBytes)) return encodePng(raster->toImage());
    throw Error(ErrorCode::Unsupported, "the pixels of the image are of a format that cannot be decoded");
}

}  // namespace osgserial::images
