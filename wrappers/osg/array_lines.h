#pragma once

#include <osgserial/core/numbers.h>

namespace osgserial {

/// An array's text has four scalars to a line, or one vector.
template <class T>
constexpr std::size_t elementsPerLine = NumbersOf<T>::count == 1 ? 4 : 1;

}  // namespace osgserial
