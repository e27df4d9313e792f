#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// The length of the UTF-8 sequence that `text` starts with; 0 if that is not a valid character.
std::size_t utf8SequenceLength(std::string_view text);

struct ConvertedText {
    std::string text;
    std::size_t bytesLeft = 0;  ///< Of the input, from the first character that is invalid or has no counterpart.
};

/// Converts between two character sets that iconv knows. Throws Error if it does not know one.
ConvertedText convertCharset(std::string_view text, const std::string& from, const std::string& to);

}  // namespace osgserial
#pragma GCC visibility pop
