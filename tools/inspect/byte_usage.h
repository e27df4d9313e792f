#pragma once

// Where the bytes go. Sizes estimate an uncompressed binary file of today's version, whatever the scene was read from.

#include <cstdint>
#include <string>
#include <vector>

#include "object_index.h"

namespace osgserial::inspect {

struct ClassUsage {
    std::string name;
    bool isKnown = true;
    std::uint64_t objects = 0;
    std::uint64_t bytes = 0;
};

struct ByteUsage {
    std::uint64_t images = 0;
    std::uint64_t arrays = 0;
    std::uint64_t primitives = 0;
    std::uint64_t shaders = 0;
    std::uint64_t unknown = 0;
    std::uint64_t other = 0;
    std::vector<ClassUsage> classes;  ///< The largest first.

    std::uint64_t total() const { return images + arrays + primitives + shaders + unknown + other; }
};

ByteUsage byteUsageOf(const ObjectIndex& index);

}  // namespace osgserial::inspect
