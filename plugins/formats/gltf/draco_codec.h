#pragma once

// The meshes of KHR_draco_mesh_compression. Draco is a module of its own, which a plain glTF never loads.

#include <osgserial/core/module.h>

#include <functional>
#include <map>
#include <optional>

#include "vertex_attribute.h"

namespace osgserial::gltf {

struct DecodedDraco {
    std::map<std::size_t, AccessorData> attributes;  ///< By their unique IDs, and all of one length.
    std::optional<AccessorData> triangles;           ///< A point cloud has none.
};

struct EncodedDraco {
    Bytes data;
    std::size_t vertexCount = 0;  ///< What decoding gives, which need not be what went in.
    std::size_t indexCount = 0;
};

class DracoCodec {
public:
    /// Is told what is about to be allocated, and may throw.
    using Allow = std::function<void(std::uint64_t count, std::uint64_t bytesEach)>;

    virtual ~DracoCodec() = default;

    /// Empty if the data is damaged, or of a version that glTF does not have.
    virtual std::optional<DecodedDraco> decode(ByteView data, const Allow& allow) const = 0;

    /// An attribute's unique ID is its position in the list. Only normals change. With `keepsOrder`, the vertices and
    /// triangles keep their order, in a larger result. Throws Error.
    virtual EncodedDraco encode(std::span<const VertexAttribute> attributes, std::span<const std::uint32_t> triangles,
                                bool keepsOrder) const = 0;
};

inline const DracoCodec& dracoCodec() {
    static const auto& codec = loadModule<DracoCodec>("draco", "Draco compression");
    return codec;
}

}  // namespace osgserial::gltf
