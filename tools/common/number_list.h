#pragma once

#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <charconv>
#include <vector>

#include "command.h"

namespace osgserial::cli {

/// Finite numbers with one character between each two.
struct NumberList {
    explicit NumberList(std::string_view text) {
        for (;; text.remove_prefix(1)) {
            text = withoutLeadingSpace(text);
            if (text.starts_with('+')) text.remove_prefix(1);
            double number = 0;
            const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
            if (parsed.ec != std::errc{} || !std::isfinite(number)) break;
            numbers.push_back(number);
            shape += 'n';
            text.remove_prefix(static_cast<std::size_t>(parsed.ptr - text.data()));
            if (text.empty()) break;
            shape += text.front();
        }
    }

    Vec3d vectorAt(std::size_t first) const { return {numbers[first], numbers[first + 1], numbers[first + 2]}; }
    bool hasDirectionAt(std::size_t first) const { return std::isnormal(lengthOf(vectorAt(first))); }

    std::vector<double> numbers;
    std::string shape;  ///< `n,n,n` for a vector.
};

[[noreturn]] inline void refuseValue(const std::string& option, const std::string& text, const std::string& wanted) {
    refuse(option + " cannot be " + inQuotes(text) + "; give " + wanted);
}

}  // namespace osgserial::cli
