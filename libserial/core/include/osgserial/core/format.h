#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/document.h>
#include <osgserial/core/writing.h>

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;
struct ReadOptions;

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

/// Where a FileFormat writes.
struct Destination {
    ByteSink& sink;
    /// Empty if the output must be complete by itself: in memory, in a pipe, or encrypted on its own.
    std::filesystem::path path = {};
    /// Add to them with addSideFile(). They are written with the output, or not at all.
    std::vector<SideFile> sideFiles = {};
    /// Pass it on to addSideFile().
    bool namesByContent = false;
};

/// A format that does not use the wrappers, but builds and takes apart a scene by itself. Both calls throw Error, and
/// hand warnings to the options' `onWarning`, which is always set. The caller adds the file's name to either.
class FileFormat : public Format {
public:
    struct Traits {
        bool canWrite = true;
        /// If not, a file that no format recognises is read as this one when it has its extension.
        bool hasSignature = true;
        /// It holds a model made from the scene, with its textures, and never the scene itself. So it cannot be
        /// verified, and what it leaves out is an error only with WriteOptions::strict.
        bool isForExchange = false;
    };

    virtual Traits traits() const { return {}; }

    /// The other files that this one consists of are in `options.folder`.
    virtual Document read(ByteView file, const Registry& registry, const ReadOptions& options) const = 0;
    /// What the format cannot hold is an ErrorCode::WouldLoseData, or with `options.allowLoss` a warning.
    virtual void write(const Document& document, Destination& destination, const Registry& registry,
                       const WriteOptions& options) const = 0;
};

/// An Encoding has the default ones.
inline FileFormat::Traits traitsOf(const Format& format) {
    const auto* fileFormat = dynamic_cast<const FileFormat*>(&format);
    return fileFormat != nullptr ? fileFormat->traits() : FileFormat::Traits{};
}

}  // namespace osgserial
#pragma GCC visibility pop
