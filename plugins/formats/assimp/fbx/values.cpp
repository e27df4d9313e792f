#include <libdeflate.h>
#include <osgserial/core/error.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "fbx/records.h"

namespace osgserial::assimp::fbx {
namespace {

static_assert(std::endian::native == std::endian::little, "FBX's numbers are copied as they are");

struct ArrayHeader {
    std::uint32_t count = 0;
    std::uint32_t isDeflated = 0;
    std::uint32_t size = 0;
};

template <class T>
T load(std::string_view bytes) {
    std::array<char, sizeof(T)> copy{};
    bytes.copy(copy.data(), copy.size());
    return std::bit_cast<T>(copy);
}

std::string withHeader(const ArrayHeader& header, std::string_view bytes) {
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
}

[[noreturn]] void failOnArray(const Record& record) {
    throw Error(ErrorCode::Malformed, "an array of " + inQuotes(record.name) + " is damaged");
}

template <class T>
std::vector<double> binaryNumbersOf(const Record& record) {
    constexpr std::uint64_t greatestRatio = 1032;  // That deflate can reach.
    const auto header = load<ArrayHeader>(record.text());
    const std::string_view stored = record.text().substr(sizeof header);
    const std::uint64_t size = std::uint64_t{header.count} * sizeof(T);
    if (header.isDeflated != 0 ? size > stored.size() * greatestRatio : size != stored.size()) failOnArray(record);
    std::vector<T> numbers(header.count);
    if (header.isDeflated == 0) {
        stored.copy(reinterpret_cast<char*>(numbers.data()), size);
    } else {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        if (!inflater) throw std::bad_alloc();
        if (libdeflate_zlib_decompress(inflater.get(), stored.data(), stored.size(), numbers.data(), size, nullptr) !=
            LIBDEFLATE_SUCCESS)
            failOnArray(record);
    }
    std::vector<double> result(numbers.size());
    std::ranges::transform(numbers, result.begin(), [](T number) { return static_cast<double>(number); });
    return result;
}

}  // namespace

Value Value::arrayOf(char type, std::span<const std::byte> bytes, std::size_t elementSize) {
    if (bytes.size() > UINT32_MAX) throw Error(ErrorCode::Unsupported, "an array is too long for FBX");
    Value array(withHeader(
        {static_cast<std::uint32_t>(bytes.size() / elementSize), 0, static_cast<std::uint32_t>(bytes.size())},
        {reinterpret_cast<const char*>(bytes.data()), bytes.size()}));
    array.type_ = type;
    return array;
}

double Value::number() const {
    if (type_ == 'D') return load<double>(stored());
    if (type_ == 'F') return load<float>(stored());
    return type_ == word ? parseFloatingPoint<double>(stored()).value_or(0) : static_cast<double>(integer());
}

std::int64_t Value::integer() const {
    if (type_ == 'I') return load<std::int32_t>(stored());
    if (type_ == 'Y') return load<std::int16_t>(stored());
    if (type_ == 'L' || type_ == 'C') return load<std::int64_t>(stored());
    return type_ == word ? static_cast<std::int64_t>(parseInteger(stored(), 8).value_or(0)) : 0;
}

void Value::compress() {
    constexpr std::size_t smallest = 1024;
    auto header = load<ArrayHeader>(stored());
    if (std::string_view("ilfd").find(type_) == std::string_view::npos || header.isDeflated != 0 ||
        header.size < smallest)
        return;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> deflater(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    std::string packed(header.size, '\0');
    packed.resize(libdeflate_zlib_compress(deflater.get(), stored().data() + sizeof header, header.size, packed.data(),
                                           packed.size()));
    if (!packed.empty()) owned_ = withHeader({header.count, 1, static_cast<std::uint32_t>(packed.size())}, packed);
}

const Record& Record::child(std::string_view childName) const {
    static const Record none;
    const auto found = std::ranges::find(children, childName, &Record::name);
    return found != children.end() ? *found : none;
}

const Value& Record::value(std::size_t position) const {
    static const Value none("");
    return position < values.size() ? values[position] : none;
}

Record& Record::operator[](std::string_view childName) {
    const auto found = std::ranges::find(children, childName, &Record::name);
    return found != children.end() ? *found : children.emplace_back(Record{std::string(childName)});
}

std::vector<double> Record::numbers(bool areFloatBits) const {
    if (value().type() == 'd') return binaryNumbersOf<double>(*this);
    if (value().type() == 'f') return binaryNumbersOf<float>(*this);
    if (value().type() == 'l') return binaryNumbersOf<std::int64_t>(*this);
    if (value().type() == 'i') return binaryNumbersOf<std::int32_t>(*this);
    std::vector<double> result;
    for (const std::string_view token : split(child("a").text(), ", \t\r\n")) {
        const std::optional<std::uint64_t> bits = areFloatBits ? parseInteger(token, 4) : std::nullopt;
        const std::optional<double> number =
            bits ? std::bit_cast<float>(static_cast<std::uint32_t>(*bits)) : parseFloatingPoint<double>(token);
        if (!number) failOnArray(*this);
        result.push_back(*number);
    }
    return result;
}

}  // namespace osgserial::assimp::fbx
