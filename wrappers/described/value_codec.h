#pragma once

#include <osgserial/core/described_values.h>

#include "value_type.h"

namespace osgserial::described {

/// Moves a DescribedValue whose owner is its ValueType.
extern const ValueCodec valueCodec;

bool mayBeAbsent(FieldType type);

/// The value of a field that has no default.
DescribedValue initialValueOf(const ValueType& field);

}  // namespace osgserial::described
