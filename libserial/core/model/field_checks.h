#pragma once

#include <osgserial/core/registry.h>

namespace osgserial {

/// Throws Error for a mistake in the fields of a wrapper in C++ that would make a value come back wrong.
void checkFields(const RegisteredClass& registered);

}  // namespace osgserial
