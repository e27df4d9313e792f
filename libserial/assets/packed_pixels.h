#pragma once

#include <osgserial/core/image.h>

#include <cstddef>
#include <optional>

namespace osgserial {

/// The first level with a byte to each of a pixel's `numbers`, for the types that C++ has no number for: those that
/// pack a pixel into one word, and half floats. Empty for any other type. The level must be flat and complete.
std::optional<Image> unpackedToBytes(const Image& image, std::size_t numbers);

}  // namespace osgserial
