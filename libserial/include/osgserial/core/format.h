#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/document.h>

#include <span>
#include <string_view>

namespace osgserial {

class Registry;
struct ReadOptions;
struct WriteOptions;

/// A kind of scene file: an Encoding or a FileFormat. One instance serves all threads.
class Format {
public:
    virtual ~Format() = default;

    virtual std::string_view name() const = 0;
    virtual std::string_view description() const = 0;
    /// In lower case and without the dot; the usual one comes first.
    virtual std::span<const std::string_view> extensions() const = 0;
    virtual bool isBinary() const = 0;
    virtual bool recognises(ByteView file) const = 0;

private:
    Format() = default;
    friend class Encoding;
    friend class FileFormat;
};

/// A format that does not use the wrappers, but builds and takes apart a scene by itself. Both calls throw Error, and
/// hand warnings to the options' `onWarning`, which is always set. The caller adds the file's name to either.
class FileFormat : public Format {
public:
    virtual Document read(ByteView file, const Registry& registry, const ReadOptions& options) const = 0;
    /// What the format cannot hold is an ErrorCode::WouldLoseData, or with `options.allowLoss` a warning.
    virtual void write(const Document& document, ByteSink& sink, const Registry& registry,
                       const WriteOptions& options) const = 0;
};

}  // namespace osgserial
