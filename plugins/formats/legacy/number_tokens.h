#pragma once

#include "value.h"

namespace osgserial::legacy {

/// Stores the number that the token spells, at any alignment. False if it is none of that type.
bool parseNumber(std::string_view token, NumberType type, Value::Style style, void* number);

/// Appends the shortest token that gives the same number again.
void appendNumber(std::string& text, NumberType type, Value::Style style, const void* number);

/// Whether any of the doubles has digits that a float has no room for.
bool exceedsSinglePrecision(const void* doubles, std::size_t count);

}  // namespace osgserial::legacy
