#include <osgserial/spatial/vectors.h>

#include <optional>
#include <unordered_map>

#include "mesh.h"
#include "operations.h"

namespace osgserial::edit {
namespace {

/// For each vertex, the mean normal of the triangles that meet at its position, weighted by their areas.
std::vector<Vec3f> smoothNormals(const std::vector<Vec3d>& points, const InterleavedMesh::Indices& corners) {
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

/// The normals of the vertices that a mesh draws.
struct Smoothed {
    InterleavedMesh::Indices vertices;
    std::vector<Vec3f> normals;
};

/// Meshes that share their positions share one array of normals, so that the work does not grow with both numbers.
class SharedNormals {
public:
    explicit SharedNormals(std::size_t size)
        : array(make<Vec3Array>(std::vector<Vec3f>(size, {0, 0, 1}))), isTaken_(size), numbers_(size, unused) {}

    Smoothed smooth(const VertexPositions& positions, const std::vector<PrimitiveRun>& runs,
                    InterleavedMesh::Indices corners) {
        Smoothed result;
        std::vector<Vec3d> points;
        for (const PrimitiveRun& run : runs) {
            for (std::uint64_t corner = 0; corner < run.count; ++corner) {
                const auto vertex = static_cast<std::uint32_t>(run.vertex(corner));
                if (numbers_[vertex] != unused) continue;
                numbers_[vertex] = static_cast<std::uint32_t>(points.size());
                result.vertices.push_back(vertex);
                points.push_back(*positions.find(vertex) + Vec3d());  // -0 becomes 0.
            }
        }
        for (std::uint32_t& vertex : corners) vertex = numbers_[vertex];
        for (const std::uint32_t vertex : result.vertices) numbers_[vertex] = unused;
        result.normals = smoothNormals(points, corners);
        return result;
    }

    /// False if another mesh needs a different normal at one of the vertices.
    bool take(const Smoothed& mesh) {
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            if (isTaken_[mesh.vertices[i]] && array->elements[mesh.vertices[i]] != mesh.normals[i]) return false;
        }
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            isTaken_[mesh.vertices[i]] = true;
            array->elements[mesh.vertices[i]] = mesh.normals[i];
        }
        return true;
    }

    const Ref<Vec3Array> array;

private:
    static constexpr std::uint32_t unused = UINT32_MAX;

    std::vector<bool> isTaken_;
    InterleavedMesh::Indices numbers_;
};

/// Gives a mesh arrays of its own, if it draws only a small part of the shared ones.
void detach(Geometry& geometry, std::size_t drawnVertices) {
    if (4 * drawnVertices > VertexPositions(geometry).size()) return;
    if (const std::optional<InterleavedMesh> mesh = InterleavedMesh::of(geometry)) mesh->storeIn(geometry);
}

/// Without `shared`, the normals are the mesh's own.
void smoothMesh(Geometry& geometry, SharedNormals* shared) {
    const std::vector<PrimitiveRun> runs = runsOf(geometry);
    InterleavedMesh::Indices corners;
    for (const PrimitiveRun& run : runs) appendTriangles(run, corners);
    if (corners.empty()) return;
    const VertexPositions positions(geometry);
    std::optional<SharedNormals> own;
    SharedNormals& normals = shared != nullptr ? *shared : own.emplace(positions.size());
    const Smoothed smoothed = normals.smooth(positions, runs, std::move(corners));
    if (normals.take(smoothed)) return setAttribute(geometry, Geometry::Attribute::Normal, normals.array);
    detach(geometry, smoothed.vertices.size());
    smoothMesh(geometry, nullptr);
}

}  // namespace

void smooth(const EditedScene& work) {
    Skipped skipped;
    const std::vector<Ref<Geometry>> meshes = work.plainMeshes(skipped);
    std::unordered_map<Ref<Array>, std::size_t> users;
    for (const Ref<Geometry>& geometry : meshes) ++users[geometry->vertexArray];
    std::unordered_map<Ref<Array>, SharedNormals> shared;
    for (const Ref<Geometry>& geometry : meshes) {
        const VertexPositions positions(*geometry);
        if (!staysWithin(runsOf(*geometry), positions)) {
            skipped.add("meshes that draw vertices they lack");
            continue;
        }
        const Ref<Array> array = geometry->vertexArray;
        const bool shares =
            array && users[array] > 1 && !VertexAttribute(*geometry, Geometry::Attribute::Vertex).indices;
        smoothMesh(*geometry, shares ? &shared.try_emplace(array, positions.size()).first->second : nullptr);
    }
    skipped.report("not smoothed", work.context);
}

}  // namespace osgserial::edit
