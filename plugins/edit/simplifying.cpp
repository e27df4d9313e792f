#include <meshoptimizer.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <tuple>

#include "mesh.h"
#include "operations.h"

namespace osgserial::edit {
namespace {

/// How far a surface may move, as a share of its mesh's size.
constexpr float largestError = 0.05F;

/// The triangles without area that join strips would count as edges, and hold their vertices in place.
void dropSlivers(InterleavedMesh::Indices& corners, const std::vector<Vec3f>& points) {
    InterleavedMesh::Indices kept;
    for (auto corner = corners.begin(); corner != corners.end(); corner += 3) {
        const auto [a, b, c] = std::tie(points[corner[0]], points[corner[1]], points[corner[2]]);
        if (a != b && b != c && c != a) kept.insert(kept.end(), corner, corner + 3);
    }
    corners = std::move(kept);
}

/// Works on vertices that are welded whatever their normals, or a faceted mesh would have no edge to give up.
class Simplifier {
public:
    explicit Simplifier(const InterleavedMesh& mesh)
        : mesh_(mesh),
          welded_(weld(mesh.vertices, mesh.stride, mesh.normals() != nullptr ? mesh.normals()->offset : mesh.stride)),
          twins_(std::ranges::max(welded_) + std::size_t{1}) {
        for (std::uint32_t vertex = 0; vertex < welded_.size(); ++vertex) twins_[welded_[vertex]].push_back(vertex);
    }

    InterleavedMesh::Indices reduce(InterleavedMesh::Indices corners, std::size_t wantedTriangles) const {
        for (std::uint32_t& vertex : corners) vertex = welded_[vertex];
        // Floats near the origin keep the detail of a mesh that lies far from it.
        std::vector<Vec3f> points(twins_.size());
        for (std::size_t vertex = 0; vertex < points.size(); ++vertex)
            points[vertex] = inFloats(positionOf(vertex) - positionOf(0)) + Vec3f();

        dropSlivers(corners, points);
        if (corners.size() > 3 * wantedTriangles)
            corners.resize(meshopt_simplify(corners.data(), corners.data(), corners.size(), &points.front().x,
                                            points.size(), sizeof(Vec3f), 3 * wantedTriangles, largestError,
                                            meshopt_SimplifyLockBorder, nullptr));
        for (std::size_t first = 0; first < corners.size(); first += 3) unweld(std::span(corners).subspan(first, 3));
        return corners;
    }

private:
    Vec3d positionOf(std::size_t welded) const { return mesh_.get(mesh_.positions(), twins_[welded].front()); }

    /// Gives each corner the twin whose normal suits the triangle best, so that creases stay sharp.
    void unweld(std::span<std::uint32_t> triangle) const {
        const Vec3d origin = positionOf(triangle[0]);
        const Vec3d face = cross(positionOf(triangle[1]) - origin, positionOf(triangle[2]) - origin);
        const auto fit = [&](std::uint32_t twin) {
            return mesh_.normals() != nullptr ? dot(face, mesh_.get(*mesh_.normals(), twin)) : 0;
        };
        for (std::uint32_t& vertex : triangle) vertex = std::ranges::max(twins_[vertex], {}, fit);
    }

    const InterleavedMesh& mesh_;
    InterleavedMesh::Indices welded_;
    std::vector<InterleavedMesh::Indices> twins_;  ///< The vertices that were welded to each.
};

}  // namespace

void simplify(const EditedScene& work, double ratio) {
    Skipped skipped;
    std::size_t before = 0;
    std::size_t after = 0;
    for (const Ref<Geometry>& geometry : work.plainMeshes(skipped)) {
        std::optional<InterleavedMesh> mesh = InterleavedMesh::of(*geometry);
        if (!mesh) {
            if (!geometry->primitiveSets.empty()) skipped.add("meshes with damaged arrays or special draws");
            continue;
        }
        InterleavedMesh::Indices corners;
        for (const InterleavedMesh::Draw& draw : mesh->draws) appendTriangles(draw.asRun(), corners);
        const std::size_t triangles = corners.size() / 3;
        const auto wanted = static_cast<std::size_t>(std::ceil(static_cast<double>(triangles) * ratio));
        InterleavedMesh::Indices kept =
            wanted < triangles ? Simplifier(*mesh).reduce(corners, wanted) : InterleavedMesh::Indices();

        const bool isReduced = !kept.empty() && kept.size() < corners.size();
        before += triangles;
        after += isReduced ? kept.size() / 3 : triangles;
        if (!isReduced) continue;
        std::erase_if(mesh->draws, [](const InterleavedMesh::Draw& draw) { return draw.asRun().triangleCount() > 0; });
        mesh->add({InterleavedMesh::Mode::Triangles, std::move(kept)});
        mesh->storeIn(*geometry);
    }
    skipped.report("not simplified", work.context);
    constexpr double closeEnough = 1.1;
    if (static_cast<double>(after) > closeEnough * std::ceil(ratio * static_cast<double>(before))) {
        work.context.onWarning({"simplified only to " + std::to_string(after) + " of " + std::to_string(before) +
                                " triangles; fewer would tear open edges or texture seams, or lose the shape"});
    }
}

}  // namespace osgserial::edit
