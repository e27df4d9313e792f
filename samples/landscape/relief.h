#pragma once

#include "noise.h"

namespace landscape {

/// The cave's mouth is at the origin, and faces south over a lake.
struct Cave {
    static constexpr double floor = 14;
    static constexpr double halfWidth = 11;
    static constexpr double height = 17;
    static constexpr double steepness = 1.5;  ///< Of the cliff that it is in.
};

constexpr double waterLevel = 0;

/// In metres: a lake between mountains, and a crag on its north shore.
double heightAt(const Noise& noise, double x, double y);

/// Whether ground at that place would block the way into the cave.
bool isInCaveMouth(const Vec3d& point);

/// How much grass, rock, snow and gravel there is.
Vec4f groundAt(const Noise& noise, const Vec3d& point, const Vec3d& normal);

}  // namespace landscape
