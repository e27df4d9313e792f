// By the Khronos specification ARB_texture_compression_rgtc.

#include <algorithm>

#include "blocks.h"

namespace osgserial::blocks {

void decodeRgtcChannel(const std::uint8_t* bytes, bool isSigned, unsigned channel, Block& block) {
    const int full = isSigned ? 127 : 255;
    const auto endpoint = [&](int byte) { return isSigned && byte > 127 ? byte - 256 : byte; };
    const int steps = endpoint(bytes[0]) > endpoint(bytes[1]) ? 7 : 5;
    const int first = std::max(endpoint(bytes[0]), -full), last = std::max(endpoint(bytes[1]), -full);
    const auto valueAt = [&](int step) {
        const int sum = std::max(first * (steps - step) + last * step, 0), divisor = steps * full;
        return static_cast<std::uint8_t>((sum * 255 + divisor / 2) / divisor);
    };
    std::array<std::uint8_t, 8> values{valueAt(0), valueAt(steps), 0, 0, 0, 0, 0, 255};
    for (int step = 1; step < steps; ++step) values[static_cast<std::size_t>(step) + 1] = valueAt(step);

    std::uint64_t indices = 0;
    for (unsigned i = 0; i < 6; ++i) indices |= std::uint64_t{bytes[2 + i]} << (8 * i);
    for (Texel& texel : block) {
        texel[channel] = values[indices & 7];
        indices >>= 3;
    }
}

}  // namespace osgserial::blocks
