#pragma once

#include <osgserial/core/document.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

namespace osgserial::osgb {

/// Hexadecimal digits 17 to 24 and 9 to 16 of the MD5 digest of "OSG".
constexpr std::uint32_t magic[] = {0x6C910EA1, 0x1AFB4545};

constexpr std::uint32_t hasDomains = 0x1;
constexpr std::uint32_t hasSchema = 0x2;
constexpr std::uint32_t hasBlockSizes = 0x4;
/// Our own, which OpenSceneGraph ignores. Without it, a file cut just after its root would seem whole.
constexpr std::uint32_t hasAnnex = 0x40000000;

/// The compressor's name in a file that has none.
constexpr std::string_view uncompressed = "0";

/// What decides how a payload is spelled.
struct Spelling {
    bool swapsBytes = false;
    std::size_t blockSizeBytes = 0;  ///< 0 if blocks have no sizes.
    std::string dialect = {};

    static constexpr bool swaps(bool bigEndian) { return bigEndian != (std::endian::native == std::endian::big); }

    static Spelling of(const FileHeader& header) {
        constexpr int firstVersionWithLongBlockSizes = 149;
        const std::size_t sizeBytes = header.version < firstVersionWithLongBlockSizes ? 4 : 8;
        return {swaps(header.binary.bigEndian), header.hasBlockSizes() ? sizeBytes : 0,
                "osgb " + std::to_string(header.version) + (header.binary.bigEndian ? " big-endian" : "") +
                    (header.hasBlockSizes() ? "" : " unsized")};
    }
};

inline void swapBytes(void* numbers, std::size_t size, std::size_t count) {
    auto* bytes = static_cast<std::uint8_t*>(numbers);
    for (std::size_t i = 0; i < count; ++i) std::reverse(bytes + i * size, bytes + (i + 1) * size);
}

template <class T>
T load(const void* address, bool swapsBytes) {
    T value;
    std::memcpy(&value, address, sizeof value);
    if (swapsBytes) swapBytes(&value, sizeof value, 1);
    return value;
}

}  // namespace osgserial::osgb
