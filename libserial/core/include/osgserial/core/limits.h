#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Bounds on what a file can make us do, set well above real scenes. Passing one is an ErrorCode::LimitExceeded, whose
/// message names it by the word in quotes here.
struct Limits {
    unsigned maxDepth = 1000;  ///< "depth": objects within objects.

    std::uint64_t maxInflatedBytes = std::uint64_t{64} << 30;  ///< "inflated": compressed data, once inflated.
    /// "inflated" too: beyond 256 MiB, data may grow only by this factor. 0 allows any.
    unsigned maxInflationRatio = 100;

    std::uint64_t maxImageBytes = std::uint64_t{2} << 30;          ///< "image": an image file's pixels, once decoded.
    std::uint64_t maxKeyDerivationBytes = std::uint64_t{1} << 30;  ///< "key-memory": to turn a password into a key.

    std::uint64_t maxInstances = 4'000'000;    ///< "instances": nodes of an exported model, with every copy.
    std::uint64_t maxTriangles = 500'000'000;  ///< "triangles": those written to a format that cannot share meshes.
};

}  // namespace osgserial
#pragma GCC visibility pop
