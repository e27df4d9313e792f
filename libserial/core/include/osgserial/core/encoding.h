#pragma once

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/document.h>
#include <osgserial/core/format.h>
#include <osgserial/core/iterator.h>
#include <osgserial/core/limits.h>

#include <functional>
#include <memory>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

struct InputSettings {
    const Registry& registry;
    Limits limits = {};
    std::optional<int> layoutVersion = {};  ///< Read as this version, whatever the header says.
    bool ignoreNesting = false;             ///< See Encoding::mayNestWrongly().
    std::function<void(const Warning&)> onWarning = {};
    unsigned threads = 1;  ///< How many the iterator may keep busy, the caller's included.
};

/// A header that has been read, and an iterator that stands before the root.
struct OpenedInput {
    FileHeader header;
    std::unique_ptr<InputIterator> iterator;
    bool promisesAnnex = false;
    std::string generator = {};  ///< The writer's name and version, if the file states them.
};

/// One way to spell the items of a stream: a header and a pair of iterators.
class Encoding : public Format {
public:
    /// Whether some writers nest blocks wrongly. A file that then makes no sense is read again with its nesting
    /// ignored, taking fields in their declared order only.
    virtual bool mayNestWrongly() const { return false; }

    /// The header alone. An encoding that compresses its payload overrides this, and the next.
    virtual FileHeader readHeader(ByteView file, const InputSettings& settings) const {
        return openInput(file, settings).header;
    }
    /// The same file without the compressor that its header names. Empty if it names none.
    virtual std::optional<Bytes> withPlainPayload(ByteView /*file*/, const InputSettings& /*settings*/) const {
        return std::nullopt;
    }

    /// `file` outlives the iterator.
    virtual OpenedInput openInput(ByteView file, const InputSettings& settings) const = 0;
    virtual std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                                       const Registry& registry) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
