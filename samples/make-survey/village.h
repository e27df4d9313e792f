#pragma once

// What a generated survey shows: fields and woods on hills, and houses along a road. It has no end and no symmetry.

#include <osgserial/spatial/vectors.h>

#include <vector>

namespace samples::village {

using osgserial::Vec2d;
using osgserial::Vec3d;

double heightAt(const Vec2d& place);

/// As photographed from above, from 0 to 1. Detail finer than `blur` is left out.
Vec3d colorAt(const Vec2d& place, double blur);

enum class Paint { Plaster, Tiles, Slate, Leaves };
constexpr int paintCount = 4;

/// In sunlight, from 0 to 1.
Vec3d colorOf(Paint paint);

struct Face {
    std::vector<Vec3d> corners;  ///< Anticlockwise from outside.
    Paint paint = Paint::Plaster;

    /// How much the sun lights it, from 0 to 1.
    double light() const;
};

/// The faces of those whose middle lies in the square.
std::vector<Face> housesIn(const Vec2d& corner, double width);
std::vector<Face> treesIn(const Vec2d& corner, double width);

}  // namespace samples::village
