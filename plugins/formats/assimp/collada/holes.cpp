#include "collada/holes.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::assimp::collada {
namespace {

/// In the polygon's plane, where its outline runs counter-clockwise.
struct FlatCorner {
    double x = 0;
    double y = 0;
    std::uint32_t number = 0;
};

using Ring = std::vector<FlatCorner>;

/// Positive to the left.
double turnOf(const FlatCorner& a, const FlatCorner& b, const FlatCorner& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Whether the inside of the ring, at this corner, lies towards the point.
bool opensTowards(const Ring& ring, std::size_t i, const FlatCorner& point) {
    const FlatCorner& before = ring[(i + ring.size() - 1) % ring.size()];
    const FlatCorner& after = ring[(i + 1) % ring.size()];
    const bool isLeftOfLast = turnOf(before, ring[i], point) >= 0;
    const bool isLeftOfNext = turnOf(ring[i], after, point) >= 0;
    return turnOf(before, ring[i], after) > 0 ? isLeftOfLast && isLeftOfNext : isLeftOfLast || isLeftOfNext;
}

/// A ray along x leaves the ring through an edge. The point sees that edge's end, or else the corner in front of it
/// that is nearest to the ray.
std::optional<std::size_t> cornerSeenFrom(const FlatCorner& point, const Ring& ring) {
    FlatCorner exit{HUGE_VAL, point.y};
    std::optional<std::size_t> seen;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const FlatCorner& a = ring[i];
        const FlatCorner& b = ring[(i + 1) % ring.size()];
        if (!(a.y <= point.y && point.y <= b.y && a.y < b.y)) continue;
        const double x = std::lerp(a.x, b.x, (point.y - a.y) / (b.y - a.y));
        if (x < point.x || x >= exit.x) continue;
        exit.x = x;
        seen = a.x > b.x ? i : (i + 1) % ring.size();
    }
    if (!seen) return seen;
    const FlatCorner end = ring[*seen];
    const double side = end.y < point.y ? -1 : 1;
    std::pair best(HUGE_VAL, HUGE_VAL);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const FlatCorner& each = ring[i];
        if (each.x < point.x || each.x > end.x || side * (each.y - point.y) < 0 || side * turnOf(exit, end, each) < 0 ||
            side * turnOf(end, point, each) < 0 || !opensTowards(ring, i, point))
            continue;
        const std::pair rank(std::atan2(std::abs(each.y - point.y), each.x - point.x), each.x);
        if (rank < best) seen = i;
        best = std::min(best, rank);
    }
    return seen;
}

}  // namespace

exchange::Indices joinHoles(const exchange::Indices& outline, const std::vector<exchange::Indices>& holes,
                            const std::function<Vec3d(std::uint32_t corner)>& placeOf, Losses& losses) {
    const auto normalOf = [&](const exchange::Indices& corners) {
        Vec3d sum;
        for (std::size_t i = 2; i < corners.size(); ++i)
            sum += cross(placeOf(corners[i - 1]) - placeOf(corners[0]), placeOf(corners[i]) - placeOf(corners[0]));
        return sum;
    };
    const Vec3d normal = normalOf(outline);
    // Dropping a coordinate rounds nothing, so corners that line up still do.
    const std::array sizes{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    const auto dropped = static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
    constexpr std::array axes{&Vec3d::x, &Vec3d::y, &Vec3d::z, &Vec3d::x, &Vec3d::y};
    const auto ringOf = [&](const exchange::Indices& corners) {
        return exchange::mapped(corners, [&](std::uint32_t corner) {
            const Vec3d place = placeOf(corner);
            return FlatCorner{place.*axes[dropped + 1], place.*axes[dropped + 2] * (normal.*axes[dropped] < 0 ? -1 : 1),
                              corner};
        });
    };

    std::vector<Ring> rings;
    for (const exchange::Indices& hole : holes) {
        const double winding = dot(normalOf(hole), normal);
        if (winding == 0 || !std::isfinite(winding)) continue;
        Ring& ring = rings.emplace_back(ringOf(hole));
        if (winding > 0) std::ranges::reverse(ring);
        std::rotate(ring.begin(), std::ranges::max_element(ring, {}, &FlatCorner::x), ring.end());
    }
    // From the right, so that no seam crosses a hole that is still to come.
    std::ranges::stable_sort(rings, std::greater(), [](const Ring& ring) { return ring.front().x; });
    constexpr std::size_t mostHoles = 10'000;  // Each costs a pass over all corners.
    Ring whole = ringOf(outline);
    for (Ring& ring : rings) {
        const auto seen = rings.size() <= mostHoles ? cornerSeenFrom(ring.front(), whole) : std::nullopt;
        losses.add("holes that lie outside their face, or are too many", !seen);
        if (!seen) continue;
        ring.insert(ring.end(), {ring.front(), whole[*seen]});
        whole.insert(whole.begin() + static_cast<std::ptrdiff_t>(*seen) + 1, ring.begin(), ring.end());
    }
    return exchange::mapped(whole, [](const FlatCorner& corner) { return corner.number; });
}

}  // namespace osgserial::assimp::collada
