#pragma once

#include <osgserial/core/compressor.h>

namespace osgserial {

/// The part of the compressor that lies in the module.
class ZstdCalls {
public:
    virtual void compress(ByteView payload, ByteSink& sink, const Compressor::Settings& settings) const = 0;
    virtual Bytes decompress(ByteView packed, const Compressor::Settings& settings) const = 0;

protected:
    ~ZstdCalls() = default;
};

void addZstdCompressor(Registry& registry);

}  // namespace osgserial
