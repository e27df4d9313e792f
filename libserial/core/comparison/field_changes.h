#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/field_outline.h>

#include <vector>

#include "alignment.h"

namespace osgserial::comparison {

/// The differences in the values of a field whose rows are aligned. Each path is a position within the field. Objects
/// that only one side has are the caller's to report; the length of their list is then no difference of its own.
std::vector<Difference> valueChanges(const Both<Outline>& outlines, const Alignment& alignment, double tolerance);

}  // namespace osgserial::comparison
