#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <string_view>

namespace osgserial {

/// Packs the payload of a binary file as one unit. One instance serves all threads.
class Compressor {
public:
    struct Settings {
        bool bigEndian = false;  ///< The byte order of the file around the payload.
        Limits limits = {};
    };

    virtual ~Compressor() = default;

    /// What the file's header calls it.
    virtual std::string_view name() const = 0;
    virtual std::string_view description() const = 0;

    virtual void compress(ByteView payload, ByteSink& sink, const Settings& settings) const = 0;
    /// Throws Error if the data is cut or damaged.
    virtual Bytes decompress(ByteView packed, const Settings& settings) const = 0;
};

}  // namespace osgserial
