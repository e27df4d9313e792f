#pragma once

#include <osgserial/core/image.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// The module `blocks`, which decodes compressed pixels.
class BlockDecoder {
public:
    virtual ~BlockDecoder() = default;

    /// The first level of complete DXT pixels, as RGBA.
    virtual void decode(const Image& image, std::uint8_t* pixels) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
