#pragma once

#include <osgserial/inspect/check.h>
#include <osgserial/meaning/array_view.h>

#include <optional>
#include <string>

namespace osgserial {

/// Whether the arrays and the primitive sets of each geometry fit each other.
void checkGeometries(CheckContext& context);

/// Empty if all numbers are finite.
std::optional<std::string> describeNonFinite(const ArrayView& array, const std::string& field);

}  // namespace osgserial
