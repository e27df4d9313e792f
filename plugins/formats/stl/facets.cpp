#include <exchange/vertex_lists.h>
#include <osgserial/spatial/vectors.h>

#include <cstring>
#include <numeric>

#include "stl.h"

namespace osgserial::stl {

std::uint32_t statedCountOf(ByteView file) {
    std::uint32_t count = 0;
    if (file.size() >= firstFacet) std::memcpy(&count, &file[headerSize], sizeof count);
    return count;
}

exchange::ModelMaterial plainMaterial() {
    exchange::ModelMaterial material = exchange::plainMaterialFor({});
    material.lightsBothSides = true;
    return material;
}

Vec3f normalOf(const Vec3f* corners) {
    const Vec3d first = inDoubles(corners[0]);
    const Vec3d normal = normalized(cross(inDoubles(corners[1]) - first, inDoubles(corners[2]) - first));
    return normal == Vec3d() ? Vec3f{0, 0, 1} : inFloats(normal);
}

void addTrianglesAndNormals(exchange::ModelMesh& mesh) {
    mesh.triangles.resize(mesh.positions.size());
    std::iota(mesh.triangles.begin(), mesh.triangles.end(), 0U);
    mesh.normals.reserve(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); i += 3) {
        const Vec3f normal = normalOf(&mesh.positions[i]);
        for (int corner = 0; corner < 3; ++corner) mesh.normals.push_back(normal);
    }
}

}  // namespace osgserial::stl
