#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <optional>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Packs the payload of a binary file, or a whole file of another kind, as one unit. One instance serves all threads.
class Compressor {
public:
    struct Settings {
        bool bigEndian = false;         ///< The byte order of the file around the payload.
        Limits limits = {};             ///< decompress() must refuse to make more than `maxInflatedBytes`.
        std::optional<int> level = {};  ///< One of levels(); empty for the usual one.
    };

    struct Levels {
        int fastest;
        int smallest;
    };

    virtual ~Compressor() = default;

    /// What the file's header calls it. It holds no `+` and no white space.
    virtual std::string_view name() const = 0;
    virtual std::string_view description() const = 0;
    virtual std::optional<Levels> levels() const { return std::nullopt; }

    /// For a compressor whose output is a file format by itself: its extension, such as "gz", and its signature.
    virtual std::string_view fileExtension() const { return {}; }
    virtual bool recognises(ByteView /*file*/) const { return false; }

    virtual void compress(ByteView payload, ByteSink& sink, const Settings& settings) const = 0;
    /// Throws Error if the data is cut or damaged.
    virtual Bytes decompress(ByteView packed, const Settings& settings) const = 0;
};

/// Throws the Error for data that inflates beyond `Limits::maxInflatedBytes`.
[[noreturn]] void failOnInflatedSize(std::uint64_t limit);

/// Compressors that are applied one after another, named as in `delta+zstd`.
class CompressorChain {
public:
    /// Throws Error if one of them is not registered.
    CompressorChain(const Registry& registry, std::string_view names);

    const std::vector<const Compressor*>& links() const { return links_; }

    /// A level goes to each link that has levels. It is an error if none has, or if it does not fit one.
    void compress(ByteView payload, ByteSink& sink, const Compressor::Settings& settings) const;
    Bytes decompress(ByteView packed, const Compressor::Settings& settings) const;

private:
    void checkLevel(int level) const;

    std::vector<const Compressor*> links_;
};

}  // namespace osgserial
#pragma GCC visibility pop
