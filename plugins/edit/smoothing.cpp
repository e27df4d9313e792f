#include <osgserial/spatial/vectors.h>

#include "mesh.h"
#include "operations.h"

namespace osgserial::edit {
namespace {

/// For each vertex, the mean normal of the triangles that meet at its position, weighted by their areas.
std::vector<Vec3f> smoothNormals(const VertexPositions& positions, const InterleavedMesh::Indices& corners) {
    std::vector<Vec3d> points(positions.size());
    for (const std::uint32_t vertex : corners) points[vertex] = *positions.find(vertex) + Vec3d();  // -0 becomes 0.
    const ByteView bytes(reinterpret_cast<const std::uint8_t*>(points.data()), points.size() * sizeof(Vec3d));
    const InterleavedMesh::Indices places = weld(bytes, sizeof(Vec3d), sizeof(Vec3d));

    std::vector<Vec3d> sumAtPlace(points.size());
    std::vector<Vec3d> ownFace(points.size(), {0, 0, 1});
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const auto triangle = std::span(corners).subspan(first, 3);
        const Vec3d face = cross(points[triangle[1]] - points[triangle[0]], points[triangle[2]] - points[triangle[0]]);
        if (!isFinite(face) || face == Vec3d()) continue;
        for (const std::uint32_t vertex : triangle) {
            sumAtPlace[places[vertex]] = sumAtPlace[places[vertex]] + face;
            ownFace[vertex] = face;
        }
    }
    std::vector<Vec3f> normals(points.size());
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        const Vec3d& sum = sumAtPlace[places[vertex]];
        // The two sides of a sheet cancel each other.
        const bool cancels = lengthOf(sum) < 1e-6 * lengthOf(ownFace[vertex]) || sum == Vec3d();
        normals[vertex] = inFloats(normalized(cancels ? ownFace[vertex] : sum));
    }
    return normals;
}

}  // namespace

void smooth(const EditedScene& work) {
    Skipped skipped;
    for (const Ref<Geometry>& geometry : work.plainMeshes(skipped)) {
        const std::vector<PrimitiveRun> runs = runsOf(*geometry);
        const VertexPositions positions(*geometry);
        if (!staysWithin(runs, positions)) {
            skipped.add("meshes that draw vertices they lack");
            continue;
        }
        InterleavedMesh::Indices corners;
        for (const PrimitiveRun& run : runs) appendTriangles(run, corners);
        if (corners.empty()) continue;
        setAttribute(*geometry, Geometry::Attribute::Normal, make<Vec3Array>(smoothNormals(positions, corners)));
    }
    skipped.report("not smoothed", work.context);
}

}  // namespace osgserial::edit
