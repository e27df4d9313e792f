#pragma once

#include <string_view>

namespace osgserial::osgt {

constexpr std::string_view dialect = "osgt";
constexpr std::string_view firstToken = "#Ascii";
/// Ends the generator's version in a file that has an annex.
constexpr std::string_view annexMark = "+annex";

}  // namespace osgserial::osgt
