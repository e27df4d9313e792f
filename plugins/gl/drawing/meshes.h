#pragma once

#include <map>

#include "drawing/buffers.h"
#include "drawing/checked_mesh.h"

namespace osgserial::gl {

/// A geometry in buffer objects.
struct GpuMesh {
    /// An attribute with a value for each vertex.
    struct Stream {
        Geometry::Attribute meaning = Geometry::Attribute::Vertex;
        std::uint32_t unit = 0;
        BufferRange range = {};
        GLint width = 0;
        bool isInteger = false;  ///< Of 32 bits. Otherwise its numbers are floats.
    };

    /// An attribute with a value for each primitive set. The last serves for all that follow.
    struct Constant {
        Geometry::Attribute meaning = Geometry::Attribute::Normal;
        std::uint32_t unit = 0;
        std::vector<Vec4f> values = {};
    };

    struct Call {
        GLenum mode = GL_POINTS;
        GLint first = 0;
        GLsizei count = 0;
        GLsizei instances = 1;
        GLenum indexType = GL_NONE;
        BufferRange indices = {};
        std::size_t set = 0;
    };

    Vec3d origin;  ///< Has been taken from every position.
    std::vector<Stream> streams;
    std::vector<Constant> constants;
    std::vector<Call> calls;
    std::vector<const Array*> sharedArrays;
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    mutable GLuint displayList = 0;  ///< Of the calls, made when it is first needed.
};

/// Uploads each geometry once, and each large array once however many geometries share it.
class Meshes {
public:
    Meshes(Buffers& buffers, Problems& problems) : buffers_(buffers), problems_(problems) {}
    Meshes(const Meshes&) = delete;
    Meshes& operator=(const Meshes&) = delete;
    ~Meshes();

    /// If `mayMove`, a mesh that lies far from the origin is moved there, so that floats can hold its detail.
    const GpuMesh& meshFor(const Geometry& geometry, bool mayMove);
    /// Its arrays too.
    void forget(const Geometry& geometry);

private:
    struct Upload {
        BufferRange range;
        Vec3d origin;
    };

    void addStream(GpuMesh& mesh, const CheckedMesh::Attribute& attribute, std::size_t needed, bool mayMove);
    Upload upload(const CheckedMesh::Attribute& attribute, std::size_t count, std::size_t width, bool mayMove);
    void addCall(GpuMesh& mesh, const CheckedMesh::Run& run);

    Buffers& buffers_;
    Problems& problems_;
    std::array<std::unordered_map<const Geometry*, GpuMesh>, 2> meshes_;  ///< By `mayMove`.
    /// By array, meaning, count, and whether it is normalized and may move.
    std::map<std::tuple<const Array*, Geometry::Attribute, std::size_t, bool, bool>, Upload> uploads_;
};

}  // namespace osgserial::gl
