#pragma once

// The buffer views of EXT_meshopt_compression.

#include <osgserial/core/bytes.h>

#include <compare>
#include <optional>
#include <span>
#include <string_view>

#include "entry.h"

namespace osgserial::gltf {

/// How a view is compressed, in the extension's words.
struct MeshoptFormat {
    std::size_t stride = 0;
    std::string_view mode = "ATTRIBUTES";  ///< Or "TRIANGLES" or "INDICES".
    std::string_view filter = {};          ///< "OCTAHEDRAL" or "EXPONENTIAL", which the elements have been through.
    auto operator<=>(const MeshoptFormat&) const = default;
};

/// Floats that are mostly multiples of `step`, a power of two, as that filter holds them. Empty if it would round one.
std::optional<Bytes> throughExponentialFilter(std::span<const float> numbers, double step);

Bytes encodeMeshopt(const MeshoptFormat& format, ByteView elements);

/// `description` is the view's extension object. The caller must have allowed for the size that it states.
Bytes decodeMeshopt(const Entry& description, ByteView data);

}  // namespace osgserial::gltf
