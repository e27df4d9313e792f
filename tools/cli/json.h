#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace osgserial::cli {

/// A value of a report: `Json::object({{"name", name}, {"sizes", std::vector{1, 2}}})`. Strings go through printable(),
/// so any bytes give valid JSON. Numbers that are not finite, and empty optionals, are null.
class Json {
public:
    using Members = std::vector<std::pair<std::string, Json>>;
    using Elements = std::vector<Json>;

    Json();
    Json(const Json&);
    Json(Json&&) noexcept;
    Json& operator=(const Json&);
    Json& operator=(Json&&) noexcept;
    ~Json();

    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    template <class Number, class = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Json(Number number) {
        if constexpr (std::is_same_v<Number, bool>) {
            value_.emplace<bool>(number);
        } else if constexpr (std::is_floating_point_v<Number>) {
            value_.emplace<double>(number);
        } else {
            value_.emplace<std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>>(number);
        }
    }

    template <class T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

    template <class T>
    Json(const std::vector<T>& elements) : value_(Elements(elements.begin(), elements.end())) {}

    /// Members keep their order.
    static Json object(Members members = {});
    static Json array();

    /// An array of `describe(element)` for each element.
    template <class Range, class Describe>
    static Json array(const Range& elements, const Describe& describe) {
        Json list = array();
        for (const auto& element : elements) list.push(describe(element));
        return list;
    }

    /// Adds a member to an object.
    void add(std::string key, Json value);
    /// Adds an element to an array.
    void push(Json value);

    /// Indented, with a line feed at the end.
    std::string toText() const;

private:
    struct Converter;

    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, Elements, Members> value_;
};

}  // namespace osgserial::cli
