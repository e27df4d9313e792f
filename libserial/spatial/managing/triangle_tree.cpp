#include "triangle_tree.h"

#include <osgserial/core/error.h>
#include <osgserial/math/box_probes.h>
#include <osgserial/math/ray_frame.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/tessellation.h>

namespace osgserial {
namespace {

constexpr std::array boxAxes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

/// The nearest float that is not further from `side` than the number.
float roundedTowards(float side, double number) {
    const auto nearest = static_cast<float>(std::clamp<double>(number, -BoundingBoxf::largest, BoundingBoxf::largest));
    return (side < 0 ? nearest <= number : nearest >= number) ? nearest : std::nextafter(nearest, side);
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

void TriangleTree::Fork::setBox(std::size_t branch, const BoundingBoxd& box) {
    for (std::size_t axis = 0; axis < boxAxes.size(); ++axis) {
        lows[axis][branch] = roundedTowards(-HUGE_VALF, box.minimum.*boxAxes[axis]);
        highs[axis][branch] = roundedTowards(HUGE_VALF, box.maximum.*boxAxes[axis]);
    }
}

BoundingBoxd TriangleTree::Fork::boxOf(std::size_t branch) const {
    return {{lows[0][branch], lows[1][branch], lows[2][branch]},
            {highs[0][branch], highs[1][branch], highs[2][branch]}};
}

BoundingBoxd TriangleTree::boxOfFaces(const Branch& branch) const {
    BoundingBoxd box;
    for (std::uint32_t i = 0; i < branch.count; ++i) enclose(box, boxAround(triangleAt(branch.first + i)));
    return box;
}

void TriangleTree::plant() {
    trunk_ = {0, static_cast<std::uint32_t>(faces_.size())};
    bounds_ = boxOfFaces(trunk_);
    forks_.reserve(trunk_.count / (forkWidth - 1));  // Each fork adds that many leaves, and none is empty.
}

std::array<TriangleTree::Branch, 2> TriangleTree::halvesOf(const Branch& whole) const {
    const BoundingBoxd box = boxOfFaces(whole);
    const Vec3d size = box.maximum - box.minimum;
    const auto axis = std::ranges::max(boxAxes, {}, [&](auto each) { return size.*each; });
    for (std::uint32_t face = whole.first; face < whole.first + whole.count; ++face) {
        const double offset = middleOf(boxAround(triangleAt(face))).*axis - box.minimum.*axis;
        faces_[face].sortKey = static_cast<float>(std::min<double>(offset, BoundingBoxf::largest));
    }
    const auto begin = faces_.begin() + whole.first, end = begin + whole.count, middle = begin + whole.count / 2;
    std::nth_element(begin, middle, end, [](const Face& a, const Face& b) { return a.sortKey < b.sortKey; });

    // On a grid many faces have the median's key. Keeping them together keeps the halves from overlapping.
    const float median = middle->sortKey;
    const auto firstTie = std::partition(begin, middle, [&](const Face& face) { return face.sortKey < median; });
    const auto afterTies = std::partition(middle, end, [&](const Face& face) { return face.sortKey == median; });
    const auto gap = middle - firstTie <= afterTies - middle ? firstTie : afterTies;
    const bool isBalanced = std::min(gap - begin, end - gap) >= std::max(2U, whole.count / 4 + 1);
    const auto half = static_cast<std::uint32_t>((isBalanced ? gap : middle) - begin);
    return {{{whole.first, half}, {whole.first + half, whole.count - half}}};
}

void TriangleTree::split(Branch& branch) const {
    const auto [lower, upper] = halvesOf(branch);
    const auto [a, b] = halvesOf(lower);
    const auto [c, d] = halvesOf(upper);
    branch = {static_cast<std::uint32_t>(forks_.size()), 0};
    Fork& fork = forks_.emplace_back();
    fork.branches = {a, b, c, d};
    for (std::size_t i = 0; i < forkWidth; ++i) fork.setBox(i, boxOfFaces(fork.branches[i]));
}

inline TriangleTree::Fork* TriangleTree::open(Branch& branch) const {
    if (branch.count > forkWidth) split(branch);
    return branch.count == 0 ? &forks_[branch.first] : nullptr;
}

inline void TriangleTree::prefetch(const Branch& branch) const {
    if (branch.count > 0) {
        __builtin_prefetch(&faces_[branch.first]);
        __builtin_prefetch(&faces_[branch.first + branch.count - 1]);
    } else {
        __builtin_prefetch(&forks_[branch.first].lows);
        __builtin_prefetch(&forks_[branch.first].branches);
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
            const std::array<double, forkWidth> entries = probe.entriesInto(fork->lows, fork->highs);
            for (std::size_t i = 0; i < forkWidth; ++i) {
                const double entry = entries[i];
                Branch& branch = fork->branches[i];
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
    std::array<Branch*, mostWaiting> waiting;
    waiting[0] = &trunk_;
    for (std::size_t count = faces_.empty() ? 0 : 1; count > 0;) {
        Branch& next = *waiting[--count];
        if (Fork* fork = open(next)) {
            for (std::size_t i = 0; i < forkWidth; ++i) {
                if (meets(box, fork->boxOf(i))) waiting[count++] = &fork->branches[i];
            }
            continue;
        }
        for (std::uint32_t face = next.first; face < next.first + next.count; ++face) {
            if (accepts(triangleAt(face))) return true;
        }
    }
    return false;
}

}  // namespace osgserial
