#pragma once

// Arrays whose type is known only at run time, as those of custom attributes are.

#include <osgserial/core/numbers.h>
#include <osgserial/scene/array.h>

#include <span>

namespace osgserial::exchange {

struct NewArray {
    Ref<Array> array;
    std::span<std::uint8_t> bytes;  ///< Its numbers, for the caller to fill.
};

/// `size` elements of one to four zeros, bound per vertex. No array holds 64-bit integers, so `type` must be another.
NewArray makeArray(NumberType type, std::size_t width, std::size_t size);

/// An array like this one, with the elements at `positions`. One that is out of range gives zeros. Null for an array of
/// an unknown class.
Ref<Array> selectElements(const Array& array, std::span<const std::uint32_t> positions);

}  // namespace osgserial::exchange
