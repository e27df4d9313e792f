#pragma once

// Runs of numbers as text: most of what a file holds. Long runs are split among threads.

#include <osgserial/core/numbers.h>
#include <osgserial/core/output_buffer.h>

#include <cstddef>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// Parses up to `count` numbers from the start of `text`, and removes them from it. Stops before the first token that
/// is not a plain decimal number of this type, and returns how many there were.
std::size_t takePlainNumbers(std::string_view& text, NumberType type, void* numbers, std::size_t count,
                             unsigned threads);

/// Numbers with spaces between them, and `rowSeparator` instead after every `rowLength`.
struct NumberRows {
    NumberType type;
    const void* numbers;
    std::size_t count;
    std::size_t rowLength;
    std::string_view rowSeparator;
};

void appendNumberRows(OutputBuffer& out, const NumberRows& rows, unsigned threads);

}  // namespace osgserial
#pragma GCC visibility pop
