#include "triangle_tree.h"

#include <osgserial/core/error.h>
#include <osgserial/spatial/box_probes.h>
#include <osgserial/spatial/primitives.h>
#include <osgserial/spatial/tessellation.h>

#include "spatial/ray_frame.h"

namespace osgserial {

TriangleTree::TriangleTree(const Geometry& geometry) {
    constexpr std::uint64_t mostTriangles = 200'000'000;  // A small file can use one list of indices many times.
    const VertexPositions positions(geometry);
    vertices_.resize(positions.size());
    for (std::size_t i = 0; i < vertices_.size(); ++i)
        vertices_[i] = positions.find(static_cast<std::int64_t>(i)).value_or(Vec3d{NAN, NAN, NAN});

    std::vector<PrimitiveRun> runs = runsOf(geometry);
    std::uint64_t total = 0;
    for (PrimitiveRun& run : runs) {
        if (!run.indices) run.count = std::min<std::uint64_t>(run.count, vertices_.size());
        total += run.triangleCount();
    }
    if (total > mostTriangles) {
        throw Error(ErrorCode::LimitExceeded, "a mesh has " + std::to_string(total) + " triangles, and at most " +
                                                  std::to_string(mostTriangles) + " can be searched");
    }
    faces_.reserve(total);
    for (const PrimitiveRun& run : runs) {
        for (std::uint64_t i = 0, count = run.triangleCount(); i < count; ++i) addFace(run.triangle(i));
    }
    addBranch(0, static_cast<std::uint32_t>(faces_.size()));
}

TriangleTree::TriangleTree(const Surface& surface) {
    vertices_.reserve(surface.positions.size());
    for (const Vec3f& position : surface.positions) vertices_.push_back(surface.origin + inDoubles(position));
    const std::vector<std::uint32_t>& indices = surface.indices;
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) addFace({indices[i], indices[i + 1], indices[i + 2]});
    addBranch(0, static_cast<std::uint32_t>(faces_.size()));
}

void TriangleTree::addFace(const std::array<std::int64_t, 3>& corners) {
    Face face{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto vertex = static_cast<std::size_t>(corners[i]);
        if (vertex >= vertices_.size() || !isFinite(vertices_[vertex])) return;
        face.corners[i] = static_cast<std::uint32_t>(vertex);
    }
    faces_.push_back(face);
}

Triangle TriangleTree::triangleAt(std::uint32_t face) const {
    const auto& [a, b, c] = faces_[face].corners;
    return {vertices_[a], vertices_[b], vertices_[c]};
}

void TriangleTree::addBranch(std::uint32_t first, std::uint32_t count) const {
    BoundingBoxd box;
    for (std::uint32_t face = first; face < first + count; ++face) enclose(box, boxAround(triangleAt(face)));
    branches_.push_back({box, first, count});
}

TriangleTree::Branch TriangleTree::open(std::uint32_t position) const {
    constexpr std::uint32_t mostFacesInLeaf = 4;
    const Branch whole = branches_[position];
    if (whole.count <= mostFacesInLeaf) return whole;

    const Vec3d size = whole.box.maximum - whole.box.minimum;
    const auto axis = size.x >= std::max(size.y, size.z) ? &Vec3d::x : size.y >= size.z ? &Vec3d::y : &Vec3d::z;
    for (std::uint32_t face = whole.first; face < whole.first + whole.count; ++face) {
        const double offset = middleOf(boxAround(triangleAt(face))).*axis - whole.box.minimum.*axis;
        faces_[face].sortKey = static_cast<float>(std::min<double>(offset, BoundingBoxf::largest));
    }
    const std::uint32_t half = whole.count / 2;
    const auto begin = faces_.begin() + whole.first;
    std::nth_element(begin, begin + half, begin + whole.count,
                     [](const Face& a, const Face& b) { return a.sortKey < b.sortKey; });
    branches_[position] = {whole.box, static_cast<std::uint32_t>(branches_.size()), 0};
    addBranch(whole.first, half);
    addBranch(whole.first + half, whole.count - half);
    return branches_[position];
}

std::optional<Collider::Hit> TriangleTree::intersect(const Ray& ray) const {
    struct Waiting {
        double entry;
        std::uint32_t branch;
    };
    if (faces_.empty()) return std::nullopt;
    const RayFrame frame(ray.origin, ray.direction);
    RayProbe probe(ray);
    const auto reach = [&](std::uint32_t branch) { return Waiting{probe.entryInto(branches_[branch].box), branch}; };

    std::optional<Hit> nearest;
    std::array<Waiting, deepest> waiting;
    std::size_t count = 0;
    for (waiting[count++] = reach(0); count > 0;) {
        const Waiting next = waiting[--count];
        if (next.entry == RayProbe::miss || (nearest && next.entry > nearest->place)) continue;
        const Branch branch = open(next.branch);
        if (branch.count == 0) {
            const Waiting a = reach(branch.first), b = reach(branch.first + 1);
            waiting[count++] = a.entry < b.entry ? b : a;
            waiting[count++] = a.entry < b.entry ? a : b;
        }
        for (std::uint32_t face = branch.first; face < branch.first + branch.count; ++face) {
            const Triangle triangle = triangleAt(face);
            if (const std::optional<double> place = frame.hitOn(triangle, probe.end)) {
                nearest = Hit{*place, normalOf(triangle)};
                probe.end = *place;
            }
        }
    }
    return nearest;
}

bool TriangleTree::anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const {
    std::array<std::uint32_t, deepest> waiting{};
    for (std::size_t count = faces_.empty() ? 0 : 1; count > 0;) {
        const std::uint32_t next = waiting[--count];
        if (!meets(box, branches_[next].box)) continue;
        const Branch branch = open(next);
        if (branch.count == 0) {
            waiting[count++] = branch.first;
            waiting[count++] = branch.first + 1;
        }
        for (std::uint32_t face = branch.first; face < branch.first + branch.count; ++face) {
            if (accepts(triangleAt(face))) return true;
        }
    }
    return false;
}

}  // namespace osgserial
