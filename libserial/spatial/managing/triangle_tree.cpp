#include "triangle_tree.h"

#include <osgserial/core/error.h>
#include <osgserial/spatial/box_probes.h>
#include <osgserial/spatial/primitives.h>
#include <osgserial/spatial/tessellation.h>

#include "spatial/ray_frame.h"

namespace osgserial {
namespace {

/// The nearest float that is not further from `side` than the number.
float roundedTowards(float side, double number) {
    const auto nearest = static_cast<float>(std::clamp<double>(number, -BoundingBoxf::largest, BoundingBoxf::largest));
    return (side < 0 ? nearest <= number : nearest >= number) ? nearest : std::nextafter(nearest, side);
}

BoundingBoxf roundedOutwards(const BoundingBoxd& box) {
    const auto rounded = [](float side, const Vec3d& point) {
        return Vec3f{roundedTowards(side, point.x), roundedTowards(side, point.y), roundedTowards(side, point.z)};
    };
    return {rounded(-HUGE_VALF, box.minimum), rounded(HUGE_VALF, box.maximum)};
}

}  // namespace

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
    plant();
}

TriangleTree::TriangleTree(const Surface& surface) {
    vertices_.reserve(surface.positions.size());
    for (const Vec3f& position : surface.positions) vertices_.push_back(surface.origin + inDoubles(position));
    const std::vector<std::uint32_t>& indices = surface.indices;
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) addFace({indices[i], indices[i + 1], indices[i + 2]});
    plant();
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

inline Triangle TriangleTree::triangleAt(std::uint32_t face) const {
    const auto& [a, b, c] = faces_[face].corners;
    return {vertices_[a], vertices_[b], vertices_[c]};
}

BoundingBoxd TriangleTree::Branch::box() const {
    return {inDoubles(roundedBox.minimum), inDoubles(roundedBox.maximum)};
}

BoundingBoxd TriangleTree::boxOfFaces(std::uint32_t first, std::uint32_t count) const {
    BoundingBoxd box;
    for (std::uint32_t face = first; face < first + count; ++face) enclose(box, boxAround(triangleAt(face)));
    return box;
}

void TriangleTree::plant() {
    const auto count = static_cast<std::uint32_t>(faces_.size());
    bounds_ = boxOfFaces(0, count);
    trunk_ = {roundedOutwards(bounds_), 0, count};
    forks_.reserve(count / (forkWidth - 1));  // Each fork adds that many leaves, and none is empty.
}

std::array<TriangleTree::Branch, 2> TriangleTree::halvesOf(const Branch& whole) const {
    const BoundingBoxd box = whole.box();
    const Vec3d size = box.maximum - box.minimum;
    const auto axis = size.x >= std::max(size.y, size.z) ? &Vec3d::x : size.y >= size.z ? &Vec3d::y : &Vec3d::z;
    for (std::uint32_t face = whole.first; face < whole.first + whole.count; ++face) {
        const double offset = middleOf(boxAround(triangleAt(face))).*axis - box.minimum.*axis;
        faces_[face].sortKey = static_cast<float>(std::min<double>(offset, BoundingBoxf::largest));
    }
    const std::uint32_t half = whole.count / 2;
    const auto begin = faces_.begin() + whole.first;
    std::nth_element(begin, begin + half, begin + whole.count,
                     [](const Face& a, const Face& b) { return a.sortKey < b.sortKey; });
    const auto branchOf = [&](std::uint32_t first, std::uint32_t count) {
        return Branch{roundedOutwards(boxOfFaces(first, count)), first, count};
    };
    return {branchOf(whole.first, half), branchOf(whole.first + half, whole.count - half)};
}

TriangleTree::Fork* TriangleTree::open(Branch& branch) const {
    if (branch.count == 0) return &forks_[branch.first];
    if (branch.count <= forkWidth) return nullptr;
    const auto [lower, upper] = halvesOf(branch);
    const auto [a, b] = halvesOf(lower);
    const auto [c, d] = halvesOf(upper);
    branch.first = static_cast<std::uint32_t>(forks_.size());
    branch.count = 0;
    return &forks_.emplace_back(Fork{{a, b, c, d}});
}

void TriangleTree::prefetch(const Branch& branch) const {
    if (branch.count > 0) {
        __builtin_prefetch(&faces_[branch.first]);
        __builtin_prefetch(&faces_[branch.first + branch.count - 1]);
    } else {
        __builtin_prefetch(&forks_[branch.first].branches.front());
        __builtin_prefetch(&forks_[branch.first].branches.back());
    }
}

std::optional<Collider::Hit> TriangleTree::intersect(const Ray& ray) const {
    struct Waiting {
        double entry;
        Branch* branch;
    };
    const RayFrame frame(ray.origin, ray.direction);
    RayProbe probe(ray);
    std::optional<Hit> nearest;
    std::array<Waiting, mostWaiting> waiting;  // Of each fork, the nearest branch is last.
    waiting[0] = {0, &trunk_};
    for (std::size_t count = faces_.empty() ? 0 : 1; count > 0;) {
        const Waiting next = waiting[--count];
        if (next.entry > probe.end) continue;
        if (Fork* fork = open(*next.branch)) {
            const std::size_t earlier = count;
            for (Branch& branch : fork->branches) {
                const double entry = probe.entryInto(branch.box());
                if (entry == RayProbe::miss) continue;
                prefetch(branch);
                std::size_t place = count++;
                for (; place > earlier && waiting[place - 1].entry < entry; --place)
                    waiting[place] = waiting[place - 1];
                waiting[place] = {entry, &branch};
            }
            continue;
        }
        const Branch& leaf = *next.branch;
        std::array<Triangle, forkWidth> triangles;  // Fetched together, so that the waits for memory overlap.
        for (std::uint32_t i = 0; i < leaf.count; ++i) triangles[i] = triangleAt(leaf.first + i);
        for (const Triangle& triangle : std::span(triangles).first(leaf.count)) {
            if (const std::optional<double> place = frame.hitOn(triangle, probe.end)) {
                nearest = Hit{*place, normalOf(triangle)};
                probe.end = *place;
            }
        }
    }
    return nearest;
}

bool TriangleTree::anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const {
    std::array<Branch*, mostWaiting> waiting{&trunk_};
    for (std::size_t count = faces_.empty() ? 0 : 1; count > 0;) {
        Branch& next = *waiting[--count];
        if (!meets(box, next.box())) continue;
        if (Fork* fork = open(next)) {
            for (Branch& branch : fork->branches) waiting[count++] = &branch;
            continue;
        }
        for (std::uint32_t face = next.first; face < next.first + next.count; ++face) {
            if (accepts(triangleAt(face))) return true;
        }
    }
    return false;
}

}  // namespace osgserial
