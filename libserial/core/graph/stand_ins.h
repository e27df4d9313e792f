#pragma once

// Nobody knows where the fields of an unknown class lie in its record. So its object and its stand-ins show its name,
// which comes first in every record, and are read-only.

#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>

namespace osgserial {

/// Gives the object, and the stand-ins that it owns, the Name that its remnant starts with.
void takeNameFromRemnant(UnknownObject& object);

/// Throws Error if a stand-in or an UnknownObject has been changed, since no file would get that change.
void requireUnedited(const Registry& registry, const Object& object);

}  // namespace osgserial
