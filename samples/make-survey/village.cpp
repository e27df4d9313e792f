#include "village.h"

#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "../landscape/noise.h"

namespace samples::village {
namespace {

using landscape::Noise;
using landscape::ramp;

// A lot holds at most one house or tree.
constexpr double houseLot = 20, treeLot = 10;
constexpr Noise hills{5}, fields{11}, houses{3}, woods{8}, grain{2};
constexpr Vec3d toSun = {-0.45, -0.62, 0.64};

int lotOf(double coordinate, double width) { return static_cast<int>(std::floor(coordinate / width)); }

Vec3d mixed(const Vec3d& from, const Vec3d& to, double share) { return from + (to - from) * share; }

double distanceToRoad(const Vec2d& at) { return std::abs(std::remainder(at.y - 52 - 22 * std::sin(at.x / 60), 230)); }

struct Plot {
    Vec2d middle;
    Vec2d half;  ///< Half its length, and half its width.
    double height = 0;
    Vec2d along = {1, 0};
    Paint roof = Paint::Tiles;

    Vec3d point(double x, double y, double z) const {
        return {middle.x + along.x * x - along.y * y, middle.y + along.y * x + along.x * y, z};
    }

    /// Negative inside.
    double distanceTo(const Vec2d& at) const {
        const double x = at.x - middle.x, y = at.y - middle.y;
        return std::max(std::abs(x * along.x + y * along.y) - half.x, std::abs(y * along.x - x * along.y) - half.y);
    }
};

std::optional<Plot> houseOn(int column, int row) {
    const Vec2d middle{(column + 0.5) * houseLot, (row + 0.5) * houseLot};
    const double distance = distanceToRoad(middle), chance = houses.random(column, row);
    if (distance < 9.5 || distance > 30 || chance > 0.85 || std::sin(middle.x / 80 - 0.3) < 0) return std::nullopt;
    const double turn = std::atan(0.37 * std::cos(middle.x / 60)), size = houses.other(1).random(column, row);
    return Plot{middle,
                {4.5 + 2 * size, 3.2 + size},
                3.2 + 3 * size,
                {std::cos(turn), std::sin(turn)},
                chance < 0.6 ? Paint::Tiles : Paint::Slate};
}

std::optional<Plot> treeOn(int column, int row) {
    const auto random = [&](int number) { return woods.other(number).random(column, row); };
    const Vec2d middle{(column + 0.35 + 0.3 * random(0)) * treeLot, (row + 0.35 + 0.3 * random(1)) * treeLot};
    const double density = woods.smooth(middle.x / 90, middle.y / 90) > 0.3 ? 0.9 : 0.04;
    if (random(2) > density || distanceToRoad(middle) < 8) return std::nullopt;
    if (houseOn(lotOf(middle.x, houseLot), lotOf(middle.y, houseLot))) return std::nullopt;
    const double radius = 2.2 + random(3);
    return Plot{middle, {radius, radius}, 3 * radius};
}

Vec3d fieldColorAt(const Vec2d& at, double blur) {
    constexpr std::array<Vec3d, 5> crops = {
        {{0.42, 0.58, 0.24}, {0.84, 0.74, 0.36}, {0.54, 0.41, 0.28}, {0.56, 0.66, 0.30}, {0.32, 0.50, 0.24}}};
    const double x = 0.95 * at.x + 0.31 * at.y, y = 0.95 * at.y - 0.31 * at.x;
    const int row = lotOf(y, 31);
    const double shifted = x + 47 * fields.random(0, row), kind = fields.random(lotOf(shifted, 47), row);
    const double furrows = 0.11 * std::sin((kind < 0.5 ? x : y) * 3) * ramp(1, 0.3, blur);
    const double toHedge = std::min(std::abs(std::remainder(shifted, 47)), std::abs(std::remainder(y, 31)));
    const Vec3d crop = crops[static_cast<std::size_t>(kind * crops.size())] * (1 + furrows);
    return mixed(crop, {0.19, 0.33, 0.16}, ramp(0.7 + blur, 0.7 - blur, toHedge));
}

template <class Function>
void forEachPlot(const Vec2d& corner, double width, double lot, std::optional<Plot> (*plotOn)(int, int), Function use) {
    for (int row = lotOf(corner.y, lot); row <= lotOf(corner.y + width, lot); ++row) {
        for (int column = lotOf(corner.x, lot); column <= lotOf(corner.x + width, lot); ++column) {
            const std::optional<Plot> plot = plotOn(column, row);
            if (plot && lotOf(plot->middle.x - corner.x, width) == 0 && lotOf(plot->middle.y - corner.y, width) == 0)
                use(*plot, heightAt(plot->middle));
        }
    }
}

}  // namespace

double heightAt(const Vec2d& place) { return 20 + 22 * hills.layered(place.x / 310, place.y / 310, 4, 0.36); }

Vec3d colorAt(const Vec2d& place, double blur) {
    const auto inside = [&](double distance) { return ramp(blur / 2, -blur / 2, distance); };
    const double toRoad = distanceToRoad(place);
    Vec3d color = mixed(fieldColorAt(place, blur), {0.45, 0.60, 0.29}, ramp(16, 12, toRoad));
    color = mixed(color, {0.40, 0.40, 0.42}, inside(toRoad - 3.2));
    if (std::remainder(place.x, 6) > 0) color = mixed(color, {1, 1, 1}, inside(toRoad - 0.2) * ramp(1.2, 0.3, blur));

    const Vec2d sunward{place.x + 2.5 * toSun.x, place.y + 2.5 * toSun.y};
    if (const auto house = houseOn(lotOf(place.x, houseLot), lotOf(place.y, houseLot))) {
        color = mixed(color, {0.76, 0.71, 0.60}, inside(house->distanceTo(place) - 1.6));
        color = color * (1 - 0.4 * inside(house->distanceTo(sunward)));
        color = mixed(color, colorOf(house->roof) * 0.85, inside(house->distanceTo(place)));
    }
    if (const auto tree = treeOn(lotOf(place.x, treeLot), lotOf(place.y, treeLot))) {
        const double distance = std::hypot(place.x - tree->middle.x, place.y - tree->middle.y);
        color = mixed(color, colorOf(Paint::Leaves) * 0.6, inside(distance - tree->half.x));
    }
    const double slope = 10 * (heightAt(place) - heightAt({place.x + 0.1 * toSun.x, place.y + 0.1 * toSun.y}));
    return color * (0.95 + 0.8 * slope + 0.06 * grain.smooth(place.x / 2 / blur, place.y / 2 / blur));
}

Vec3d colorOf(Paint paint) {
    constexpr std::array<Vec3d, paintCount> colors = {
        {{0.98, 0.94, 0.84}, {0.82, 0.36, 0.24}, {0.44, 0.48, 0.58}, {0.26, 0.50, 0.24}}};
    return colors[static_cast<std::size_t>(paint)];
}

double Face::light() const {
    return 0.5 + 0.5 * dot(normalized(cross(corners[1] - corners[0], corners[2] - corners[0])), toSun);
}

std::vector<Face> housesIn(const Vec2d& corner, double width) {
    std::vector<Face> faces;
    forEachPlot(corner, width, houseLot, houseOn, [&](const Plot& house, double ground) {
        const double foot = ground - 2, eaves = ground + house.height, ridge = eaves + 0.8 * house.half.y;
        for (const double side : {1.0, -1.0}) {
            const auto at = [&](double x, double y, double z) {
                return house.point(side * x * house.half.x, side * y * house.half.y, z);
            };
            faces.push_back({{at(-1, -1, foot), at(1, -1, foot), at(1, -1, eaves), at(-1, -1, eaves)}});
            faces.push_back({{at(1, -1, foot), at(1, 1, foot), at(1, 1, eaves), at(1, 0, ridge), at(1, -1, eaves)}});
            faces.push_back({{at(-1, -1, eaves), at(1, -1, eaves), at(1, 0, ridge), at(-1, 0, ridge)}, house.roof});
        }
    });
    return faces;
}

std::vector<Face> treesIn(const Vec2d& corner, double width) {
    constexpr int sides = 5;
    std::vector<Face> faces;
    forEachPlot(corner, width, treeLot, treeOn, [&](const Plot& tree, double ground) {
        const auto rim = [&](int side) {
            const double angle = tree.height + 2 * std::numbers::pi * (side % sides) / sides;
            return tree.point(tree.half.x * std::cos(angle), tree.half.x * std::sin(angle), ground);
        };
        for (int side = 0; side < sides; ++side)
            faces.push_back({{rim(side), rim(side + 1), tree.point(0, 0, ground + tree.height)}, Paint::Leaves});
    });
    return faces;
}

}  // namespace samples::village
