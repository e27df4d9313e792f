#pragma once

#include <osgserial/core/compressor.h>

#include <algorithm>

namespace osgserial {

/// The part of a compressor that lies in its module.
class CompressorCalls {
public:
    using Settings = Compressor::Settings;

    virtual void compress(ByteView payload, ByteSink& sink, const Settings& settings) const = 0;
    virtual Bytes decompress(ByteView packed, const Settings& settings) const = 0;

protected:
    ~CompressorCalls() = default;
};

/// As `bytes.resize(size)`, but growth never sets aside more than `limit`.
inline void resizeWithin(Bytes& bytes, std::uint64_t size, std::uint64_t limit) {
    size = std::min(size, limit);
    if (size > bytes.capacity()) bytes.reserve(std::clamp<std::uint64_t>(2 * bytes.capacity(), size, limit));
    bytes.resize(size);
}

/// Whether nothing is left but the zeros with which tapes and block devices fill a file up.
inline bool isPadding(ByteView rest) {
    return std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; });
}

constexpr std::string_view gzipSignature = "\x1F\x8B";

/// Adds `zlib` and `zstd`, each from the module of that name.
void addModuleCompressors(Registry& registry);

}  // namespace osgserial
