#include "reading/json_reading.h"

#include <osgserial/core/error.h>
#include <osgserial/core/line_counter.h>

#include <algorithm>
#include <cmath>

namespace osgserial::tiles {
namespace {

[[noreturn]] void failOnMember(const std::string& name, const std::string& expected) {
    throw Error(ErrorCode::Malformed, inQuotes(name) + " must be " + expected);
}

std::string causeIn(const std::string& message, std::string_view endOfPrefix) {
    constexpr std::size_t longest = 200;
    return message.substr(message.find(endOfPrefix) + endOfPrefix.size(), longest);
}

}  // namespace

nlohmann::json parseJsonObject(ByteView text) try {
    nlohmann::json object = nlohmann::json::parse(asText(text));
    if (!object.is_object()) throw Error(ErrorCode::Malformed, "the JSON is no object");
    return object;
} catch (const nlohmann::json::parse_error& error) {
    const std::size_t offset = std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size());
    throw Error(
        offset == text.size() ? ErrorCode::Truncated : ErrorCode::Malformed,
        Diagnostic{.message = causeIn(error.what(), ": "), .position = LineCounter(asText(text)).positionOf(offset)});
} catch (const nlohmann::json::exception& error) {
    throw Error(ErrorCode::Malformed, causeIn(error.what(), "] "));
}

const nlohmann::json& memberOf(const nlohmann::json& object, const std::string& name) {
    static const nlohmann::json none;
    const auto found = object.find(name);
    return found != object.end() ? *found : none;
}

std::string textIn(const nlohmann::json& object, const std::string& name) {
    const nlohmann::json& text = memberOf(object, name);
    if (!text.is_null() && !text.is_string()) failOnMember(name, "a string");
    return text.is_null() ? "" : text.get<std::string>();
}

const nlohmann::json::array_t& listIn(const nlohmann::json& object, const std::string& name) {
    static const nlohmann::json::array_t none;
    const nlohmann::json& list = memberOf(object, name);
    if (!list.is_null() && !list.is_array()) failOnMember(name, "a list");
    return list.is_null() ? none : list.get_ref<const nlohmann::json::array_t&>();
}

std::vector<double> numbersIn(const nlohmann::json& object, const std::string& name, std::size_t count) {
    const nlohmann::json& list = memberOf(object, name);
    const auto isNumber = [](const nlohmann::json& each) { return each.is_number(); };
    if (!list.is_array() || list.size() != count || !std::all_of(list.begin(), list.end(), isNumber))
        failOnMember(name, "a list of " + std::to_string(count) + " numbers");
    return list.get<std::vector<double>>();
}

std::uint64_t countIn(const nlohmann::json& object, const std::string& name) {
    const nlohmann::json& given = memberOf(object, name);
    const double number = given.is_number() ? given.get<double>() : -1;
    if (number < 0 || number > 0x1p53 || number != std::trunc(number)) failOnMember(name, "a whole number");
    return static_cast<std::uint64_t>(number);
}

ByteView partOf(ByteView file, std::uint64_t offset, std::uint64_t size, const std::string& what) {
    if (offset <= file.size() && size <= file.size() - offset) return file.subspan(offset, size);
    throw Error(ErrorCode::Truncated, "the file is cut or damaged: " + what + " should have " + std::to_string(size) +
                                          " bytes from byte " + std::to_string(offset) + ", of " +
                                          std::to_string(file.size()));
}

std::uint64_t wordOf(ByteView file, std::uint64_t offset, std::uint64_t size) {
    std::uint64_t word = 0;
    for (unsigned shift = 0; const std::uint64_t byte : partOf(file, offset, size, "a header's field")) {
        word |= byte << shift;
        shift += 8;
    }
    return word;
}

}  // namespace osgserial::tiles
