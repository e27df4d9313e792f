#include "meshes.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace samples {
namespace {

class MeshBuilder {
public:
    std::size_t vertexCount() const { return vertices_.size(); }

    void addVertex(const Vec3d& position, const Vec3d& normal) {
        const double length = std::hypot(normal.x, normal.y, normal.z);
        vertices_.push_back(roundedFloats(position));
        normals_.push_back(roundedFloats({normal.x / length, normal.y / length, normal.z / length}));
    }

    void addTriangle(std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t corner : {a, b, c}) indices_.push_back(static_cast<std::uint16_t>(corner));
    }

    Ref<Geometry> build(const std::string& name) const {
        auto mesh = named<Geometry>(name);
        mesh->vertexArray = make<Vec3Array>(vertices_);
        mesh->normalArray = make<Vec3Array>(normals_);
        mesh->primitiveSets = {make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, indices_)};
        return mesh;
    }

private:
    std::vector<Vec3f> vertices_;
    std::vector<Vec3f> normals_;
    std::vector<std::uint16_t> indices_;
};

Vec3d normalOf(const Face& face) { return cross(face[1] - face[0], face[2] - face[0]); }

}  // namespace

Ref<Geometry> faceted(const std::string& name, const std::vector<Face>& faces) {
    MeshBuilder mesh;
    for (const Face& face : faces) {
        const std::size_t first = mesh.vertexCount();
        for (const Vec3d& corner : face) mesh.addVertex(corner, normalOf(face));
        for (std::size_t i = 2; i < face.size(); ++i) mesh.addTriangle(first, first + i - 1, first + i);
    }
    return mesh.build(name);
}

Ref<Geometry> lathed(const std::string& name, const std::vector<ProfilePoint>& profile, int sides) {
    MeshBuilder mesh;
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
        const ProfilePoint& before = profile[ring == 0 ? 0 : ring - 1];
        const ProfilePoint& after = profile[std::min(ring + 1, profile.size() - 1)];
        for (int side = 0; side < sides; ++side) {
            const double angle = 360.0 * side / sides;
            mesh.addVertex(onCircle(profile[ring].radius, angle, profile[ring].z),
                           onCircle(after.z - before.z, angle, before.radius - after.radius));
        }
    }
    const auto ringSize = static_cast<std::size_t>(sides);
    for (std::size_t vertex = 0; vertex + ringSize < mesh.vertexCount(); ++vertex) {
        const std::size_t next = (vertex + 1) % ringSize == 0 ? vertex + 1 - ringSize : vertex + 1;
        mesh.addTriangle(vertex, next, next + ringSize);
        mesh.addTriangle(vertex, next + ringSize, vertex + ringSize);
    }
    return mesh.build(name);
}

}  // namespace samples
