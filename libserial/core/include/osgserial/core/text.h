#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Changes the letters A to Z only, whatever the locale.
std::string lowerCase(std::string_view text);

std::string_view withoutLeadingSpace(std::string_view text);

/// The parts between any of the separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The candidate that `given` is most likely a misspelling of; empty if none is close.
std::string nearestMatch(std::string_view given, const std::vector<std::string>& candidates);

/// The end of a message about a wrong choice: `did you mean "zlib"?`, or else `choose from none, zlib`.
std::string suggestChoice(std::string_view given, const std::vector<std::string>& candidates);

}  // namespace osgserial
#pragma GCC visibility pop
