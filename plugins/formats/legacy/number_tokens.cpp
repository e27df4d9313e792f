#include "number_tokens.h"

#include <osgserial/core/number_runs.h>
#include <osgserial/core/number_text.h>

#include <cstring>

namespace osgserial::legacy {
namespace {

template <class T>
std::optional<T> fractionIn(std::string_view token) {
    T value{};
    if (std::string_view rest = token; takePlainNumbers(rest, NumbersOf<T>::type, &value, 1, 1) == 1) return value;
    if (const std::optional<T> unusual = parseFloatingPoint<T>(token)) return unusual;
    return token.ends_with('f') ? parseFloatingPoint<T>(token.substr(0, token.size() - 1)) : std::nullopt;
}

template <class T>
std::optional<T> numberIn(std::string_view token, Value::Style style) {
    if constexpr (std::is_floating_point_v<T>) {
        if (style == Value::Style::Single) return fractionIn<float>(token);
        return fractionIn<T>(token);
    } else {
        const bool lacksPrefix = style == Value::Style::BareHex && !token.starts_with("0x");
        if (token.ends_with('L')) token.remove_suffix(1);  // As Python 2 printed a mask.
        const auto bits =
            lacksPrefix ? parseInteger("0x" + std::string(token), sizeof(T)) : parseInteger(token, sizeof(T));
        return bits ? std::optional(static_cast<T>(*bits)) : std::nullopt;
    }
}

}  // namespace

bool parseNumber(std::string_view token, NumberType type, Value::Style style, void* number) {
    return withNumberType(type, [&](auto zero) {
        const auto value = numberIn<decltype(zero)>(token, style);
        if (value) std::memcpy(number, &*value, sizeof zero);
        return value.has_value();
    });
}

void appendNumber(std::string& text, NumberType type, Value::Style style, const void* number) {
    char digits[maxNumberLength];
    char* end = withNumberType(type, [&](auto value) {
        std::memcpy(&value, number, sizeof value);
        if constexpr (std::is_floating_point_v<decltype(value)>) {
            // OpenSceneGraph takes a token with more letters in it for a word.
            if (std::isnan(value)) return std::copy_n("0e999", 5, digits);
        } else if (style == Value::Style::Hex || style == Value::Style::BareHex) {
            text += "0x";
            return std::to_chars(digits, std::end(digits), value, 16).ptr;
        }
        return formatNumber(digits, value);
    });
    text.append(digits, end);
}

bool exceedsSinglePrecision(const void* doubles, std::size_t count) {
    return std::ranges::any_of(std::span(static_cast<const double*>(doubles), count), [](double value) {
        return std::isfinite(value) && (std::abs(value) > std::numeric_limits<float>::max() ||
                                        static_cast<double>(static_cast<float>(value)) != value);
    });
}

}  // namespace osgserial::legacy
