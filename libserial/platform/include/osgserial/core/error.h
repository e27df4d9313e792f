#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#pragma GCC visibility push(default)
namespace osgserial {

enum class ErrorCode {
    Io,             ///< A file could not be opened, read or written.
    UnknownFormat,  ///< No registered encoding fits the content or the name.
    Truncated,      ///< The file ends too soon.
    Malformed,      ///< The content breaks the format.
    Unsupported,    ///< It takes a class or compressor that is not registered, or more than the format can do.
    LimitExceeded,  ///< One of the Limits was reached.
    OutOfMemory,
    WouldLoseData,       ///< The output has no place for part of the scene.
    VerificationFailed,  ///< What was written does not read back as the same scene.
    ChecksumMismatch,    ///< The content is not what its checksum was made of.
    KeyNeeded,           ///< The file is encrypted, and no secret of its kind was given.
    NotAuthentic,        ///< The secret is wrong, or the encrypted file was changed.
    NotAllowed,          ///< The file asks for something that the caller has not permitted.
    Misuse,              ///< The calling program made a mistake.
    NotSealed,           ///< The file lies in a folder that was encrypted as a whole, and is no part of that.
    WouldExpose,         ///< The scene was encrypted, and the caller has not said whether this output may be plain.
};

/// A place in a file.
struct Position {
    enum class Unit { None, Line, Byte, InflatedByte };
    Unit unit = Unit::None;
    std::uint64_t value = 0;
};

/// What happened, and where. Parts that are not known are empty.
struct Diagnostic {
    std::string message;
    std::string file = {};
    Position position = {};
    std::string fieldPath = {};  ///< Class and field, such as `osg::LOD/RangeList`.

    /// One line that is safe on a terminal: `pier.osgt:212: osg::LOD/RangeList: expected a number, found "}"`.
    std::string toString() const;
};

using Warning = Diagnostic;

/// The one exception that the library throws.
class Error : public std::exception {
public:
    Error(ErrorCode code, Diagnostic diagnostic);
    Error(ErrorCode code, std::string message) : Error(code, Diagnostic{std::move(message)}) {}

    ErrorCode code() const { return code_; }
    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return line_.c_str(); }

    /// The same error, naming `file` unless it names one already.
    Error inFile(std::string_view file) const;

private:
    ErrorCode code_;
    Diagnostic diagnostic_;
    std::string line_;
};

/// Text from a file as a message shows it: in quotes, and cut short if it is long.
std::string inQuotes(std::string_view text);

/// The text with control characters and bytes that are not UTF-8 spelled as `\xHH`.
std::string printable(std::string_view text);

}  // namespace osgserial
#pragma GCC visibility pop
