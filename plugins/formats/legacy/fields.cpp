#include "fields.h"

namespace osgserial::legacy {

bool Fields::matrix(std::string_view key, Matrix& value, Values head, Value::Style style) {
    std::vector<Vec4d> rows;
    if (!isReading_) rows.assign(value.rows.begin(), value.rows.end());
    holds(value);
    if (!numbers(key, head, {rows, style})) return false;
    if (rows.size() != value.rows.size()) fail("a matrix has 16 numbers, not " + std::to_string(4 * rows.size()));
    if (isReading_) std::ranges::copy(rows, value.rows.begin());
    return true;
}

bool Fields::flags(std::string_view key, Values head, std::vector<bool>& values) {
    std::vector<std::int32_t> digits;
    if (!isReading_) digits.assign(values.begin(), values.end());
    if (!numbers(key, head, digits)) return false;
    set(values, std::vector<bool>(digits.begin(), digits.end()));
    return true;
}

}  // namespace osgserial::legacy
