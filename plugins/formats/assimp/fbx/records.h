#pragma once

// The tree of records that an FBX file is, in binary or as text.

#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <span>
#include <string>
#include <vector>

namespace osgserial::assimp::fbx {

/// One that was read stays in its file's bytes, undecoded.
class Value {
public:
    static constexpr char word = '#';  ///< The type of all that text does not quote.

    Value(char type, std::string_view stored) : type_(type), borrowed_(stored) {}
    Value(std::string text) : type_('S'), owned_(std::move(text)) {}
    Value(const char* text) : Value(std::string(text)) {}
    Value(std::int32_t number) : Value('I', &number, sizeof number) {}
    Value(std::int64_t number) : Value('L', &number, sizeof number) {}
    Value(double number) : Value('D', &number, sizeof number) {}
    Value(const std::vector<std::int32_t>& numbers) : Value(arrayOf('i', std::as_bytes(std::span(numbers)), 4)) {}
    Value(const std::vector<std::int64_t>& numbers) : Value(arrayOf('l', std::as_bytes(std::span(numbers)), 8)) {}
    Value(const std::vector<float>& numbers) : Value(arrayOf('f', std::as_bytes(std::span(numbers)), 4)) {}
    Value(const std::vector<double>& numbers) : Value(arrayOf('d', std::as_bytes(std::span(numbers)), 8)) {}

    char type() const { return type_; }
    /// A string without its length or quotes, and an array with its three counts.
    std::string_view stored() const { return owned_.empty() ? borrowed_ : owned_; }

    /// 0 if it is no number.
    double number() const;
    std::int64_t integer() const;

    /// Deflates an array that is large enough to gain by it.
    void compress();

private:
    Value(char type, const void* bytes, std::size_t size)
        : type_(type), owned_(static_cast<const char*>(bytes), size) {}
    static Value arrayOf(char type, std::span<const std::byte> bytes, std::size_t elementSize);

    char type_;
    std::string_view borrowed_;
    std::string owned_;
};

struct Record {
    std::string name;
    std::vector<Value> values = {};
    std::vector<Record> children = {};
    bool hasBlock = false;  ///< Also without children.

    /// These give an empty one for what is missing.
    const Record& child(std::string_view childName) const;
    const Value& value(std::size_t position = 0) const;
    std::string_view text(std::size_t position = 0) const { return value(position).stored(); }

    /// Adds the child if it is missing.
    Record& operator[](std::string_view childName);

    /// Its array. With `areFloatBits`, a whole number in text is the bits of a float. Throws Error.
    std::vector<double> numbers(bool areFloatBits = false) const;
};

/// It refers to the bytes that it was read from.
struct File {
    Record root;
    std::uint32_t version = 0;  ///< Of a binary file.
    std::string_view footer = {};
};

/// Throws an Error that says where.
File parseFile(ByteView bytes, const Limits& limits);
/// In binary.
std::string serialize(const File& file);

}  // namespace osgserial::assimp::fbx
