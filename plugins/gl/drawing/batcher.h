#pragma once

#include "collecting/draw_list.h"
#include "drawing/meshes.h"

namespace osgserial::gl {

/// Joins meshes of a few triangles into one, in the eye's coordinates. Moving their vertices here takes a tenth of the
/// time that a driver takes for a matrix and a draw call.
class Batcher {
public:
    explicit Batcher(Problems& problems) : problems_(problems) {}

    /// False if the item's mesh is too large, or more than triangles with normals, colours and one set of texture
    /// coordinates.
    bool add(const DrawItem& item);

    bool isFull() const { return positions_.size() > UINT16_MAX - mostVertices; }

    /// All that was added. It points into the batcher, and so is valid until that changes.
    GpuMesh joined() const;
    void clear();
    void forget(const Geometry& geometry);

private:
    static constexpr std::size_t mostVertices = 64;

    struct Vertex {
        Vec3f position;
        Vec3f normal{0, 0, 1};
        Vec4f color;
        Vec2f texCoord;
    };

    /// Ranges of `partVertices_` and `partIndices_`, which are empty for a mesh that cannot be joined.
    struct Part {
        std::size_t firstVertex = 0;
        std::size_t firstIndex = 0;
        std::uint16_t vertexCount = 0;
        std::uint16_t indexCount = 0;
        bool hasColors = false;
    };

    Part partFor(const Geometry& geometry);

    Problems& problems_;
    std::unordered_map<const Geometry*, Part> parts_;
    std::vector<Vertex> partVertices_;
    std::vector<std::uint8_t> partIndices_;
    std::size_t forgottenVertices_ = 0;  ///< When they are half of all, the other parts are made anew.

    std::vector<Vec3f> positions_;
    std::vector<Vec3f> normals_;
    std::vector<Vec4f> colors_;
    std::vector<Vec2f> texCoords_;
    std::vector<std::uint16_t> indices_;
};

}  // namespace osgserial::gl
