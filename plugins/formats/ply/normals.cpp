#include <osgserial/spatial/vectors.h>

#include <numeric>

#include "ply.h"

namespace osgserial::ply {

// Each corner joins the first copy of its vertex whose faces so far lie within the crease angle of its own.
void addCreasedNormals(exchange::ModelMesh& mesh) {
    constexpr double creaseCosine = 0.75;
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<Vec3d> sums(mesh.positions.size());
    exchange::Indices nextCopies(sums.size(), none);
    exchange::Indices sources(sums.size());
    std::iota(sources.begin(), sources.end(), 0U);
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::span corners(&mesh.triangles[first], 3);
        const auto at = [&](std::size_t i) { return inDoubles(mesh.positions[corners[i]]); };
        const Vec3d normal = cross(at(1) - at(0), at(2) - at(0));
        const Vec3d direction = normalized(normal);
        if (direction == Vec3d()) continue;
        for (std::uint32_t& vertex : corners) {
            while (dot(sums[vertex], direction) < creaseCosine * lengthOf(sums[vertex])) {
                if (nextCopies[vertex] == none) {
                    nextCopies[vertex] = static_cast<std::uint32_t>(sums.size());
                    nextCopies.push_back(none);
                    sums.emplace_back();
                    sources.push_back(std::uint32_t{sources[vertex]});
                }
                vertex = nextCopies[vertex];
            }
            sums[vertex] += normal;
        }
    }
    if (sources.size() > mesh.positions.size()) selectVertices(mesh, sources);
    mesh.normals = exchange::mapped(sums, [](const Vec3d& sum) { return exchange::unitNormal(normalized(sum)); });
}

}  // namespace osgserial::ply
