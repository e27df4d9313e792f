#pragma once

#include <osgserial/core/compare.h>
#include <osgserial/core/compared_fields.h>

#include <optional>

namespace osgserial::comparison {

/// Walks both graphs in step, and stops at the first difference. It needs no hashes and keeps no paths.
bool areEqual(const Registry& registry, ComparedFields& fields, const Both<ObjectUse>& roots, double tolerance);

/// How the unknown content of two objects of one class differs in what it was written with: encoding, file version or
/// domains. Equal bytes then do not mean equal values.
std::optional<Difference> differenceInOrigins(const Registry& registry, const Both<ObjectUse>& pair);

}  // namespace osgserial::comparison
