#pragma once

#include <osgserial/core/image.h>

#include <cstddef>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// A way to compress 4 by 4 pixels that can be decoded.
struct BlockFormat {
    enum class Kind { Dxt1, Dxt3, Dxt5, Bc4, Bc5, Bc7 };

    static std::optional<BlockFormat> of(GlEnum pixelFormat);
    std::size_t blockSize() const { return kind == Kind::Dxt1 || kind == Kind::Bc4 ? 8 : 16; }

    Kind kind;
    bool isSigned = false;
};

/// The module `blocks`, which decodes compressed pixels.
class BlockDecoder {
public:
    virtual ~BlockDecoder() = default;

    /// The first level, which must be complete, as RGBA.
    virtual void decode(const BlockFormat& format, const Image& image, std::uint8_t* pixels) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
