#pragma once

#include <osgserial/meaning/corners.h>
#include <osgserial/scene/geometry.h>

#include <optional>
#include <vector>

namespace osgserial::edit {

/// Gives an attribute an array that describes itself, in place of whatever it had.
void setAttribute(Geometry& geometry, Geometry::Attribute attribute, Ref<Array> array, std::uint32_t unit = 0);

/// A Geometry in one form for all bindings: each vertex has a value of every attribute, and every draw has indices.
class InterleavedMesh {
public:
    using Mode = PrimitiveSet::Mode;
    using Indices = std::vector<std::uint32_t>;

    /// One attribute's place in a vertex.
    struct Channel {
        Geometry::Attribute attribute = Geometry::Attribute::Vertex;
        std::uint32_t unit = 0;
        NumberType type = NumberType::Float;
        std::size_t width = 0;
        bool normalize = false;
        bool preserveDataType = false;
        std::size_t offset = 0;

        std::size_t size() const { return width * sizeOf(type); }
        bool isSpatial() const { return width == 3 && (type == NumberType::Float || type == NumberType::Double); }
        auto operator<=>(const Channel&) const = default;
    };

    struct Draw {
        Mode mode = Mode::Triangles;
        Indices indices;
        /// Stored as consecutive vertices again. Drivers split a quad along another diagonal if it has indices.
        bool isConsecutive = false;

        PrimitiveRun asRun() const { return {mode, 0, indices.size(), ArrayView(std::span(indices))}; }
    };

    /// Empty for a geometry that is damaged, that has no spatial positions, or whose draws are
    /// instanced, indirect or meant for shaders.
    static std::optional<InterleavedMesh> of(const Geometry& geometry);

    /// Replaces the arrays and primitive sets. Vertices that nothing draws are left out.
    void storeIn(Geometry& geometry) const;

    std::size_t vertexCount() const { return vertices.size() / stride; }
    /// Null unless there are normals, and they are spatial.
    const Channel* normals() const;
    const Channel& positions() const { return channels.front(); }

    /// For a spatial channel.
    Vec3d get(const Channel& channel, std::size_t vertex) const;
    void set(const Channel& channel, std::size_t vertex, const Vec3d& value);

    /// Adds a draw, as part of the last one if that looks the same.
    void add(Draw draw);
    /// `other` must have the same channels.
    void append(const InterleavedMesh& other);

    std::vector<Channel> channels;  ///< Positions first, and normals last.
    std::size_t stride = 0;
    Bytes vertices;
    std::vector<Draw> draws;
};

/// Numbers records of `stride` bytes from 0 up. Those that start with the same `size` bytes get the same number.
InterleavedMesh::Indices weld(ByteView records, std::size_t stride, std::size_t size);

/// Appends the corners of a run's triangles.
void appendTriangles(const PrimitiveRun& run, InterleavedMesh::Indices& corners);

}  // namespace osgserial::edit
