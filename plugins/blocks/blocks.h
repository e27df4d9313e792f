#pragma once

// Decoders of one compressed block, for the formats that no library in Debian decodes.

#include <array>
#include <cstdint>

namespace osgserial::blocks {

using Texel = std::array<std::uint8_t, 4>;  ///< RGBA
using Block = std::array<Texel, 16>;        ///< Four rows of four.

/// The 8 bytes of one channel of BC4 or BC5. Negative values become 0, as when OpenGL shows them.
void decodeRgtcChannel(const std::uint8_t* bytes, bool isSigned, unsigned channel, Block& block);

/// 16 bytes.
Block decodeBc7(const std::uint8_t* bytes);

}  // namespace osgserial::blocks
