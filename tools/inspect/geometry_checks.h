#pragma once

#include <osgserial/meaning/array_view.h>

#include <optional>
#include <string>

#include "findings.h"

namespace osgserial::inspect {

/// Whether the arrays and the primitive sets of each geometry fit each other.
void checkGeometries(const ObjectIndex& index, Findings& findings);

/// Empty if all numbers are finite.
std::optional<std::string> describeNonFinite(const ArrayView& array, const std::string& field);

}  // namespace osgserial::inspect
