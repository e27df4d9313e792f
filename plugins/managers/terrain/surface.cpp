#include "surface.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::land {
namespace {

/// In cells. By so much a triangle reaches over its edges, so that rounding lets no ray through.
constexpr double edgeOverlap = 1e-7;

/// One of a cell's two triangles, as a height over the cell's own x and y.
struct HalfCell {
    bool isSouthEast;
    double base;
    Vec2d slope;

    HalfCell(const Tile& tile, int column, int row, bool southEast)
        : isSouthEast(southEast), base(tile.height(column, row)) {
        const double corner = southEast ? tile.height(column + 1, row) : tile.height(column, row + 1);
        const double toCorner = corner - base, onwards = tile.height(column + 1, row + 1) - corner;
        slope = southEast ? Vec2d{toCorner, onwards} : Vec2d{onwards, toCorner};
    }

    double heightAt(double x, double y) const { return base + slope.x * x + slope.y * y; }
    bool covers(double x, double y) const {
        if (!isSouthEast) std::swap(x, y);
        return y >= -edgeOverlap && y <= x + edgeOverlap && x <= 1 + edgeOverlap;
    }
};

int cellAt(double place, int cells) { return static_cast<int>(std::fmin(std::fmax(place, 0), cells - 1)); }

/// The ray's x and y are in cells.
std::optional<Collider::Hit> hitInCell(const Tile& tile, const Vec2i& cell, const Ray& ray) {
    std::optional<Collider::Hit> nearest;
    const Vec3d start = ray.origin - Vec3d{1.0 * cell.x, 1.0 * cell.y, 0};
    for (const bool southEast : {true, false}) {
        const HalfCell half(tile, cell.x, cell.y, southEast);
        const Vec3d normal{-half.slope.x, -half.slope.y, 1};
        const double place = (half.heightAt(start.x, start.y) - start.z) / dot(normal, ray.direction);
        const Vec3d point = start + ray.direction * place;
        if (place >= 0 && place <= (nearest ? nearest->place : ray.end) && half.covers(point.x, point.y))
            nearest = {place, {normal.x, normal.y, tile.layout.spacing}};
    }
    return nearest;
}

}  // namespace

BoundingBoxd Surface::box() const {
    const int columns = tile.layout.cells() - tile.cutOff.x, rows = tile.layout.cells() - tile.cutOff.y;
    float lowest = tile.height(0, 0), highest = lowest;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            lowest = std::min(lowest, tile.height(column, row));
            highest = std::max(highest, tile.height(column, row));
        }
    }
    return {origin() + Vec3d{0, 0, lowest},
            origin() + Vec3d{columns * tile.layout.spacing, rows * tile.layout.spacing, highest}};
}

double Surface::heightAt(double x, double y) const {
    const int column = cellAt(x, tile.layout.cells()), row = cellAt(y, tile.layout.cells());
    return HalfCell(tile, column, row, y - row <= x - column).heightAt(x - column, y - row);
}

Vec3d Surface::normalAt(int column, int row) const {
    return normalized(Vec3d{1.0 * tile.height(column - 1, row) - tile.height(column + 1, row),
                            1.0 * tile.height(column, row - 1) - tile.height(column, row + 1),
                            2 * tile.layout.spacing});
}

std::optional<Collider::Hit> Surface::intersect(const Ray& worldRay) const {
    const auto inCells = [&](const Vec3d& vector) {
        return Vec3d{vector.x / tile.layout.spacing, vector.y / tile.layout.spacing, vector.z};
    };
    const Ray ray{inCells(worldRay.origin - origin()), inCells(worldRay.direction), worldRay.end};
    const Vec2i cells{tile.layout.cells() - tile.cutOff.x, tile.layout.cells() - tile.cutOff.y};
    constexpr double anyHeight = std::numeric_limits<float>::max();
    const std::optional<double> entry = firstHit(
        ray, {{-edgeOverlap, -edgeOverlap, -anyHeight}, {cells.x + edgeOverlap, cells.y + edgeOverlap, anyHeight}});
    if (!entry) return std::nullopt;

    const auto exitFrom = [](int cell, double start, double speed) {
        return speed == 0 ? std::numeric_limits<double>::infinity() : (cell + (speed > 0 ? 1 : 0) - start) / speed;
    };
    Vec2i cell{cellAt(ray.at(*entry).x, cells.x), cellAt(ray.at(*entry).y, cells.y)};
    while (cell.x >= 0 && cell.x < cells.x && cell.y >= 0 && cell.y < cells.y) {
        if (coverOf(cell.x, cell.y) == Cover::Ground) {
            if (const std::optional<Collider::Hit> hit = hitInCell(tile, cell, ray)) return hit;
        }
        const Vec2d exit{exitFrom(cell.x, ray.origin.x, ray.direction.x),
                         exitFrom(cell.y, ray.origin.y, ray.direction.y)};
        if (!(std::min(exit.x, exit.y) < ray.end)) break;
        if (exit.x < exit.y) {
            cell.x += ray.direction.x > 0 ? 1 : -1;
        } else {
            cell.y += ray.direction.y > 0 ? 1 : -1;
        }
    }
    return std::nullopt;
}

bool Surface::anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const {
    const double spacing = tile.layout.spacing;
    const int cells = tile.layout.cells();
    const Vec3d low = (box.minimum - origin()) * (1 / spacing), high = (box.maximum - origin()) * (1 / spacing);
    const auto pointOf = [&](int column, int row) {
        return origin() + Vec3d{column * spacing, row * spacing, tile.height(column, row)};
    };
    for (int row = cellAt(low.y - edgeOverlap, cells); row <= cellAt(high.y + edgeOverlap, cells); ++row) {
        for (int column = cellAt(low.x - edgeOverlap, cells); column <= cellAt(high.x + edgeOverlap, cells); ++column) {
            const Vec3d a = pointOf(column, row), b = pointOf(column + 1, row), c = pointOf(column + 1, row + 1),
                        d = pointOf(column, row + 1);
            const auto [lowest, highest] = std::minmax({a.z, b.z, c.z, d.z});
            if (lowest > box.maximum.z || highest < box.minimum.z || coverOf(column, row) != Cover::Ground) continue;
            if (accepts({a, b, c}) || accepts({a, c, d})) return true;
        }
    }
    return false;
}

}  // namespace osgserial::land
