#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The base of mappings from measured values to colours.
struct TransferFunction : Object {};

/// Gives a number a colour, by interpolating between those of its neighbours in a table.
struct TransferFunction1D : TransferFunction {
    std::vector<std::pair<float, Vec4f>> colorMap;  ///< Values and their colours, normally by ascending value.
};

}  // namespace osgserial
#pragma GCC visibility pop
