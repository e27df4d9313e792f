#include <exchange/polygons.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numeric>

namespace osgserial::exchange {

// Cuts off one ear after another. A polygon that crosses itself or has no area can run out of ears; the rest is a fan.
void triangulate(std::span<const std::uint32_t> corners, std::span<const Vec3d> points, Indices& triangles,
                 Losses& losses) {
    const std::size_t count = corners.size();
    Vec3d normal;
    for (std::size_t i = 2; i < count; ++i) normal += cross(points[i - 1] - points[0], points[i] - points[0]);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return dot(cross(points[b] - points[a], points[c] - points[a]), normal);
    };
    const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
        triangles.insert(triangles.end(), {corners[a], corners[b], corners[c]});
    };

    // Only a corner that is not convex can lie within an ear.
    std::vector<std::size_t> reflex;
    for (std::size_t i = 0; i < count; ++i) {
        if (turn((i + count - 1) % count, i, (i + 1) % count) <= 0) reflex.push_back(i);
    }
    if (reflex.empty()) {
        for (std::size_t i = 2; i < count; ++i) add(0, i - 1, i);
        return;
    }

    constexpr std::size_t mostWorkPerCorner = 20'000;
    std::size_t work = 0;
    std::vector<std::size_t> next(count);
    std::iota(next.begin(), next.end(), 1);
    next.back() = 0;
    const auto isEar = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turn(a, b, c) > 0 && std::ranges::none_of(reflex, [&](std::size_t other) {
                   ++work;
                   return turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
                          points[other] != points[a] && points[other] != points[b] && points[other] != points[c];
               });
    };
    std::size_t first = 0;
    for (std::size_t left = count, misses = 0; left > 3 && misses < left;) {
        if (++work > mostWorkPerCorner * count) {
            losses.add("the shape of faces that are too intricate to cut into triangles");
            break;
        }
        const std::size_t middle = next[first];
        if (isEar(first, middle, next[middle])) {
            add(first, middle, next[middle]);
            next[first] = next[middle];
            --left;
            misses = 0;
        } else {
            first = middle;
            ++misses;
        }
    }
    for (std::size_t i = next[first]; next[i] != first; i = next[i]) add(first, i, next[i]);
}

}  // namespace osgserial::exchange
