#include "height_map.h"

#include <osgserial/math/boxes.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

namespace osgserial::overview {
namespace {

using Texel = HeightMap::Texel;

/// Weighted by coverage. Their coverage is summed, and divided by `parts`.
Texel averageOf(std::initializer_list<Texel> texels, int parts) {
    int weight = 0;
    double height = 0;
    Vec3i color;
    for (const Texel& texel : texels) {
        weight += texel.coverage;
        height += static_cast<double>(texel.height) * texel.coverage;
        color += vectorCast<Vec3i>(texel.color) * int{texel.coverage};
    }
    if (weight == 0) return {};
    return {static_cast<float>(height / weight), vectorCast<Vec3ub>((color + Vec3i{1, 1, 1} * (weight / 2)) / weight),
            static_cast<std::uint8_t>(std::min<int>((weight + parts - 1) / parts, HeightMap::full))};
}

/// Two maps share a texel where they meet, each with a part of it, and where one lies above the other.
Texel combined(const Texel& a, const Texel& b) {
    if (a.coverage < HeightMap::full && b.coverage < HeightMap::full) return averageOf({a, b}, 1);
    return std::pair(a.coverage, a.height) < std::pair(b.coverage, b.height) ? b : a;
}

/// Through the middles of its outer texels.
BoundingBoxd boxOfMiddles(const HeightMap& map) {
    return {map.corner() + Vec3d{0.5, 0.5, 0} * map.texelSize,
            map.corner() + Vec3d{map.columns - 0.5, map.rows - 0.5, 0} * map.texelSize};
}

}  // namespace

HeightMap HeightMap::over(const BoundingBoxd& box, double texelSize) {
    const auto texelOf = [&](double value) { return static_cast<std::int64_t>(std::floor(value / texelSize)); };
    HeightMap map{texelSize, texelOf(box.minimum.x), texelOf(box.minimum.y)};
    map.columns = static_cast<int>(texelOf(box.maximum.x) - map.west) + 1;
    map.rows = static_cast<int>(texelOf(box.maximum.y) - map.south) + 1;
    map.texels.resize(map.indexOf(0, map.rows));
    return map;
}

HeightMap HeightMap::merged(std::vector<HeightMap> parts, int longestSide) {
    std::erase_if(parts, [](const HeightMap& part) { return part.texels.empty(); });
    if (parts.empty()) return {};
    BoundingBoxd box;
    double texelSize = 0;
    for (const HeightMap& part : parts) {
        enclose(box, boxOfMiddles(part));
        texelSize = std::max(texelSize, part.texelSize);
    }
    const Vec3d size = box.maximum - box.minimum;
    while (std::max(size.x, size.y) / texelSize + 2 > longestSide) texelSize *= 2;

    HeightMap whole = over(box, texelSize);
    for (HeightMap& each : parts) {
        HeightMap part = std::move(each);
        while (part.texelSize < texelSize) part = part.halved();
        const Vec2i offset{static_cast<int>(part.west - whole.west), static_cast<int>(part.south - whole.south)};
        for (int y = 0; y < part.rows; ++y) {
            for (int x = 0; x < part.columns; ++x) {
                Texel& target = whole.at(x + offset.x, y + offset.y);
                target = target.coverage == 0 ? part.at(x, y) : combined(target, part.at(x, y));
            }
        }
    }
    return whole;
}

HeightMap HeightMap::halved() const {
    if (texels.empty()) return {};
    HeightMap half = over(boxOfMiddles(*this), 2 * texelSize);
    const auto texelAt = [&](int x, int y) { return contains(x, y) ? at(x, y) : Texel(); };
    for (int row = 0; row < half.rows; ++row) {
        for (int column = 0; column < half.columns; ++column) {
            const auto x = static_cast<int>(2 * (half.west + column) - west);
            const auto y = static_cast<int>(2 * (half.south + row) - south);
            half.at(column, row) =
                averageOf({texelAt(x, y), texelAt(x + 1, y), texelAt(x, y + 1), texelAt(x + 1, y + 1)}, 4);
        }
    }
    return half;
}

HeightMap HeightMap::cropped() const {
    Vec2i first{columns, rows}, last{-1, -1};
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (at(x, y).coverage == 0) continue;
            first = {std::min(first.x, x), std::min(first.y, y)};
            last = {std::max(last.x, x), y};
        }
    }
    if (last.y < 0) return {};
    HeightMap part{texelSize, west + first.x, south + first.y, last.x - first.x + 1, last.y - first.y + 1};
    for (int y = first.y; y <= last.y; ++y) part.texels.insert(part.texels.end(), &at(first.x, y), &at(last.x, y) + 1);
    return part;
}

void HeightMap::dilate(int distance) {
    std::vector<Vec2i> front;
    const auto growFrom = [&](int x, int y) {
        for (const Vec2i& next : {Vec2i{x - 1, y}, Vec2i{x + 1, y}, Vec2i{x, y - 1}, Vec2i{x, y + 1}}) {
            if (!contains(next.x, next.y) || at(next.x, next.y).coverage != 0) continue;
            at(next.x, next.y) = at(x, y);
            front.push_back(next);
        }
    };
    const auto isGap = [&](int x, int y) { return contains(x, y) && at(x, y).coverage == 0; };
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            if (!isGap(x, y) && (isGap(x - 1, y) || isGap(x + 1, y) || isGap(x, y - 1) || isGap(x, y + 1)))
                front.push_back({x, y});
        }
    }
    for (int step = 0; step < distance && !front.empty(); ++step) {
        for (const Vec2i& texel : std::exchange(front, {})) growFrom(texel.x, texel.y);
    }
}

}  // namespace osgserial::overview
