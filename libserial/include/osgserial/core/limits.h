#pragma once

#include <cstdint>

namespace osgserial {

/// Bounds on what a file can make us do, set well above real scenes. Passing one is an ErrorCode::LimitExceeded.
struct Limits {
    unsigned maxDepth = 1000;                                  ///< Objects within objects.
    std::uint64_t maxInflatedBytes = std::uint64_t{16} << 30;  ///< A compressed payload, once inflated.
    std::uint64_t maxImageBytes = std::uint64_t{2} << 30;      ///< An image file's pixels, once decoded.
};

}  // namespace osgserial
