#pragma once

#include <osgserial/core/compared_fields.h>

namespace osgserial::comparison {

/// Walks both graphs in step, and stops at the first difference. It needs no hashes and keeps no paths.
bool areEqual(ComparedFields& fields, const Both<ObjectUse>& roots, double tolerance);

/// Whether both objects have unknown content, in forms that cannot be compared, such as binary and text.
bool remnantsDifferInDialect(const Both<ObjectUse>& pair);

}  // namespace osgserial::comparison
