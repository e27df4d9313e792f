#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/image.h>

namespace osgserial::images {

/// A module of its own, since libtiff brings along many libraries that no other image needs.
class TiffDecoder {
public:
    virtual ~TiffDecoder() = default;

    virtual Ref<Image> decode(ByteView file, std::uint64_t maxBytes) const = 0;
    virtual Ref<Image> decodeAsSpecified(ByteView file, std::uint64_t maxBytes) const = 0;
    virtual bool isPortable(ByteView file) const = 0;
};

}  // namespace osgserial::images
