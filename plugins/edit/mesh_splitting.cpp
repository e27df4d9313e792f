#include "mesh_splitting.h"

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <span>

#include "mesh.h"

namespace osgserial::edit {
namespace {

class MeshSplitter {
public:
    MeshSplitter(const Geometry& geometry, InterleavedMesh mesh, double longestDiagonal)
        : geometry_(geometry), mesh_(std::move(mesh)), longestDiagonal_(longestDiagonal) {}

    std::vector<Ref<Geometry>> run() {
        constexpr int mostHalvings = 9;
        std::vector<Primitive> all = primitives();
        if (!all.empty()) split(all, mostHalvings);
        return std::move(pieces_);
    }

private:
    using Mode = InterleavedMesh::Mode;

    /// A point or a line repeats its last corner.
    struct Primitive {
        Mode mode;
        std::array<std::uint32_t, 3> corners;
    };

    std::vector<Primitive> primitives() const {
        std::vector<Primitive> all;
        for (const InterleavedMesh::Draw& draw : mesh_.draws) {
            const InterleavedMesh::Indices& indices = draw.indices;
            const PrimitiveRun run = draw.asRun();
            InterleavedMesh::Indices corners;
            appendTriangles(run, corners);
            for (std::size_t i = 0; i < corners.size(); i += 3)
                all.push_back({Mode::Triangles, {corners[i], corners[i + 1], corners[i + 2]}});
            for (std::size_t line = 0; line < run.lineCount(); ++line) {
                const std::size_t start = draw.mode == Mode::Lines ? 2 * line : line;
                const std::uint32_t end = indices[(start + 1) % indices.size()];
                all.push_back({Mode::Lines, {indices[start], end, end}});
            }
            for (std::size_t i = 0; i < run.pointCount(); ++i)
                all.push_back({Mode::Points, {indices[i], indices[i], indices[i]}});
        }
        return all;
    }

    BoundingBoxd boxOf(std::span<const Primitive> primitives) const {
        BoundingBoxd box;
        for (const Primitive& primitive : primitives) {
            for (const std::uint32_t corner : primitive.corners) {
                const Vec3d point = mesh_.get(mesh_.positions(), corner);
                enclose(box, {point, point});
            }
        }
        return box;
    }

    void split(std::span<Primitive> primitives, int halvings) {
        const BoundingBoxd box = boxOf(primitives);
        const Vec3d size = box.maximum - box.minimum;
        if (halvings == 0 || lengthOf(size) <= longestDiagonal_) return addPiece(primitives);

        const auto axis = size.x >= std::max(size.y, size.z) ? &Vec3d::x : size.y >= size.z ? &Vec3d::y : &Vec3d::z;
        const auto isLow = [&](const Primitive& each) {
            return middleOf(boxOf({&each, 1})).*axis < middleOf(box).*axis;
        };
        const auto firstHigh = std::stable_partition(primitives.begin(), primitives.end(), isLow);
        if (firstHigh == primitives.begin() || firstHigh == primitives.end()) return addPiece(primitives);
        split({primitives.begin(), firstHigh}, halvings - 1);
        split({firstHigh, primitives.end()}, halvings - 1);
    }

    void addPiece(std::span<const Primitive> primitives) {
        mesh_.draws.clear();
        for (const auto& [mode, corners] : primitives) {
            if (mesh_.draws.empty() || mesh_.draws.back().mode != mode) mesh_.draws.push_back({mode, {}});
            InterleavedMesh::Indices& indices = mesh_.draws.back().indices;
            indices.insert(indices.end(), corners.begin(), corners.begin() + cornersPerPrimitive(mode));
        }
        mesh_.storeIn(*pieces_.emplace_back(make<Geometry>(geometry_)));
    }

    const Geometry& geometry_;
    InterleavedMesh mesh_;
    double longestDiagonal_;
    std::vector<Ref<Geometry>> pieces_;
};

}  // namespace

std::vector<Ref<Geometry>> splitMesh(const Geometry& geometry, double longestDiagonal) {
    std::optional<InterleavedMesh> mesh = InterleavedMesh::of(geometry);
    return mesh ? MeshSplitter(geometry, std::move(*mesh), longestDiagonal).run() : std::vector<Ref<Geometry>>();
}

}  // namespace osgserial::edit
