#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/names.h>
#include <osgserial/core/numbers.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A pair of braces.
enum class BlockKind {
    Sized,     ///< In every encoding. Binary stores its size, if the file has block sizes.
    TextOnly,  ///< Takes no bytes in binary.
    Object,    ///< Sized, and holds an object's fields.
};

/// Takes content that no wrapper describes from an InputIterator.
class UnknownContentSink {
public:
    virtual ~UnknownContentSink() = default;
    virtual void content(std::string_view content) = 0;
    /// The iterator stands before an object or an image record. Reads it, or returns false to leave it unparsed.
    virtual bool object() = 0;
    virtual bool imageRecord() = 0;
    /// Whether a known field starts with this word.
    virtual bool isFieldName(std::string_view word) const = 0;
};

/// Turns the bytes of one encoding into the items that all encodings share. Every call checks the input and throws
/// Error if it does not fit. Views stay valid until the next call.
class InputIterator {
public:
    virtual ~InputIterator() = default;

    /// Binary encodings hold every field, in order. The others hold named fields, and leave defaults out.
    virtual bool isBinary() const = 0;
    /// Files of one dialect can exchange unknown content as it is.
    virtual std::string dialect() const = 0;
    virtual Position position() const = 0;
    /// An upper bound on the numbers of this type that the rest of the input can hold.
    virtual std::size_t roomFor(NumberType type) const = 0;

    virtual bool readBool() = 0;
    virtual void readNumbers(NumberType type, void* numbers, std::size_t count) = 0;
    virtual std::uint32_t readHex(NumberType type) = 0;
    virtual std::int32_t readEnum(NameTable names) = 0;
    virtual std::uint32_t readFlags(NameTable names) = 0;
    virtual std::string_view readWord() = 0;
    virtual std::string_view readString() = 0;
    /// A counted run of bytes, appended to `bytes`. Text holds it as one base64 string.
    virtual void readBlob(Bytes& bytes) = 0;
    virtual void readLabel(std::string_view label) = 0;
    virtual void openBlock(BlockKind kind) = 0;
    virtual void closeBlock(BlockKind kind) = 0;

    /// Whether a brace opens next. Only an encoding that spells its braces says yes.
    virtual bool atBlockStart() = 0;
    /// Whether the innermost block has nothing left; false where the encoding cannot tell.
    virtual bool atBlockEnd() = 0;
    virtual bool atObject() = 0;
    /// Whether a quoted string comes next. Only text can tell.
    virtual bool atString() = 0;
    /// The label or field name that comes next in the innermost block. Empty at its end, and in binary.
    virtual std::string_view peekLabel() = 0;
    /// The first label inside the field that comes next.
    virtual std::string_view peekInnerLabel() = 0;
    /// As peekLabel(), but also a value, and without a change to position().
    virtual std::string_view peekWord() { return peekLabel(); }

    /// Within a list's block, in an encoding that shows where the block ends: throws, at the line of the count, if it
    /// ends here although the count expects more, or the reverse.
    virtual void checkCount(std::size_t /*count*/, bool /*expectsMore*/) {}
    /// After an Error: an earlier mistake that it most likely follows from.
    virtual std::optional<Diagnostic> likelyCause() const { return std::nullopt; }
    /// The first content that was passed over, such as a comment.
    virtual std::optional<Diagnostic> omission() const { return std::nullopt; }

    /// Whether the extent of unknown content can be found.
    virtual bool canSkip() const = 0;
    /// Hands over the next field of the innermost object, or all its remaining bytes where fields are not marked.
    virtual void readUnknown(UnknownContentSink& sink) = 0;
    /// After the root: whether this word comes next.
    virtual bool atWord(std::string_view word) = 0;
    /// After the root: everything that is left.
    virtual std::string readRest() = 0;

    [[noreturn]] void fail(ErrorCode code, std::string message) const {
        throw Error(code, Diagnostic{.message = std::move(message), .position = position()});
    }
};

/// Turns items into the bytes of one encoding. Each call mirrors one of InputIterator.
class OutputIterator {
public:
    virtual ~OutputIterator() = default;

    virtual bool isBinary() const = 0;
    virtual std::string dialect() const = 0;

    /// Whether atBlockEnd() will be able to tell.
    virtual bool marksBlockEnds() const { return true; }
    /// Whether some readers cannot tell where an object ends, and so give it any field that comes next and that it
    /// lacks.
    virtual bool hasBlindReaders() const { return false; }

    /// How many threads it may keep busy, the caller's included. What it writes must not depend on that.
    virtual void allowThreads(unsigned /*threads*/) {}

    virtual void writeBool(bool value) = 0;
    /// Text ends a line after every `perLine` numbers and after the last; with 0 it stays on the current line.
    virtual void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) = 0;
    virtual void writeHex(NumberType type, std::uint32_t value) = 0;
    virtual void writeEnum(std::int32_t value, NameTable names) = 0;
    virtual void writeFlags(std::uint32_t value, NameTable names) = 0;
    virtual void writeWord(std::string_view word) = 0;
    virtual void writeClassName(std::string_view name) { writeWord(name); }
    virtual void writeString(std::string_view text) = 0;
    virtual void writeBlob(ByteView bytes) = 0;
    virtual void writeLabel(std::string_view label) = 0;
    /// Both braces end their line.
    virtual void openBlock(BlockKind kind) = 0;
    virtual void closeBlock(BlockKind kind) = 0;
    /// Does nothing at the start of a line.
    virtual void endLine() = 0;

    /// Content that an InputIterator of the same dialect handed over.
    virtual void writeUnknown(std::string_view content) = 0;
    /// What readRest() returned.
    virtual void writeRest(std::string_view rest) = 0;
    /// Marks the file as having an annex, where the encoding would not otherwise show that one was cut off.
    virtual void promiseAnnex() {}
    /// Completes the file. Returns what the caller should be told about it.
    virtual std::vector<std::string> finish() = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
