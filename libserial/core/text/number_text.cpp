#include <osgserial/core/number_text.h>

#include <fast_float/fast_float.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace osgserial {
namespace {

template <class T>
struct FloatBits {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    static constexpr Bits mantissa = (Bits{1} << (std::numeric_limits<T>::digits - 1)) - 1;
    static constexpr Bits quiet = (mantissa + 1) / 2;
    static constexpr Bits infinity = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
};

constexpr std::string_view nanPrefix = "0e999";
constexpr std::string_view nanPayloadPrefix = "0e999(nan:0x";

char* put(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

/// Removes a sign, and says whether it was a minus.
bool takeSign(std::string_view& token) {
    const bool negative = token.starts_with('-');
    if (negative || token.starts_with('+')) token.remove_prefix(1);
    return negative;
}

std::optional<std::uint64_t> parseDigits(std::string_view digits, int base) {
    std::uint64_t value = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value, base);
    if (parsed.ec != std::errc{} || parsed.ptr != end) return std::nullopt;
    return value;
}

std::optional<std::uint64_t> parseMagnitude(std::string_view token) {
    if (token.starts_with("0x") || token.starts_with("0X")) return parseDigits(token.substr(2), 16);
    // Some exporters print every number with a fraction: 3.000000.
    const std::size_t point = token.find('.');
    if (point != std::string_view::npos && token.find_first_not_of('0', point + 1) == std::string_view::npos) {
        token = token.substr(0, point);
    }
    return parseDigits(token, token.starts_with('0') ? 8 : 10);
}

template <class T>
std::optional<T> parseUnsignedFloatingPoint(std::string_view token) {
    using Float = FloatBits<T>;
    const std::string lower = lowerCase(token);
    if (lower.starts_with(nanPayloadPrefix) && lower.ends_with(')')) {
        const auto payload =
            parseDigits(token.substr(nanPayloadPrefix.size(), token.size() - nanPayloadPrefix.size() - 1), 16);
        if (!payload || *payload == 0 || *payload > Float::mantissa) return std::nullopt;
        return std::bit_cast<T>(Float::infinity | static_cast<typename Float::Bits>(*payload));
    }
    for (const std::string_view nan : {"nan(", "1.#qnan", "1.#snan", "1.#ind"}) {
        if (lower.starts_with(nan)) return std::bit_cast<T>(Float::infinity | Float::quiet);
    }
    if (lower == nanPrefix || lower == "0e999(nan)") return std::bit_cast<T>(Float::infinity | Float::quiet);
    if (lower.starts_with("1.#inf")) return std::numeric_limits<T>::infinity();
    if (lower.starts_with("0x")) {
        const auto whole = parseMagnitude(token);
        return whole ? std::optional(static_cast<T>(*whole)) : std::nullopt;
    }

    T value{};
    const char* end = token.data() + token.size();
    const auto parsed = fast_float::from_chars(token.data(), end, value);
    if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end || token.starts_with('-')) return std::nullopt;
    return value;
}

}  // namespace

template <class T>
char* formatNonFinite(char* out, T value) {
    using Float = FloatBits<T>;
    if (std::signbit(value)) *out++ = '-';
    const auto payload = std::bit_cast<typename Float::Bits>(value) & Float::mantissa;
    if (payload == 0) return put(out, "1e999");
    if (payload == Float::quiet) return put(put(out, nanPrefix), "(nan)");
    out = put(out, nanPayloadPrefix);
    return put(std::to_chars(out, out + 16, payload, 16).ptr, ")");
}

std::optional<std::uint64_t> parseInteger(std::string_view token, std::size_t bytes) {
    const bool negative = takeSign(token);
    const std::optional<std::uint64_t> magnitude = parseMagnitude(token);
    const std::uint64_t allBits = ~std::uint64_t{0} >> (64 - 8 * bytes);
    if (!magnitude || *magnitude > (negative ? allBits / 2 + 1 : allBits)) return std::nullopt;
    return negative ? 0 - *magnitude : *magnitude;
}

template <class T>
std::optional<T> parseFloatingPoint(std::string_view token) {
    const bool negative = takeSign(token);
    const std::optional<T> magnitude = parseUnsignedFloatingPoint<T>(token);
    if (!magnitude) return std::nullopt;
    return std::copysign(*magnitude, negative ? T{-1} : T{1});
}

template char* formatNonFinite(char*, float);
template char* formatNonFinite(char*, double);
template std::optional<float> parseFloatingPoint(std::string_view);
template std::optional<double> parseFloatingPoint(std::string_view);

}  // namespace osgserial
