#pragma once

#include <osgserial/core/compressor.h>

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

constexpr std::string_view gzipSignature = "\x1F\x8B";

/// Adds `zlib` and `zstd`, each from the module of that name.
void addModuleCompressors(Registry& registry);

}  // namespace osgserial
