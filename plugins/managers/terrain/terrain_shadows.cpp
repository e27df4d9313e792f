#include "terrain_shadows.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "slots.h"

namespace osgserial::land {
namespace {

/// In radians. It is wider than the real sun, which hides the steps between samples.
constexpr double sunRadius = 0.03;
constexpr double mostCellsOfShadow = 16384;

/// How steeply the light from the sun's lower (-1) or upper (1) edge falls.
double fallOfLight(const Vec3d& sun, double edge) {
    constexpr double flattest = 1e-3, steepest = 1.57;
    return std::tan(std::clamp(std::asin(normalized(sun).z) + edge * sunRadius, flattest, steepest));
}

}  // namespace

Vec3d TerrainShadows::longestShadowIn(const World& world) {
    const Vec3d size = world.extent.maximum - world.extent.minimum;
    const double length = std::min(
        {size.z / fallOfLight(world.sun, -1), std::hypot(size.x, size.y), mostCellsOfShadow * world.layout.spacing});
    return normalized(Vec3d{-world.sun.x, -world.sun.y, 0}) * std::max(length, 0.0);
}

TerrainShadows::TerrainShadows(const World& world, const Vec2i& slot, const HeightLookup& heightOf)
    : swaps_(std::abs(world.sun.y) > std::abs(world.sun.x)) {
    const Vec2d toSun = toSweep({world.sun.x, world.sun.y});
    mirror_ = toSun.x < 0 ? -1 : 1;
    slant_ = toSun.x != 0 ? toSun.y / std::abs(toSun.x) : 0;

    const Sample first = firstSampleOf(slot, world.layout);
    const double cells = world.layout.cells();
    corner_ = {static_cast<double>(first.x), static_cast<double>(first.y)};
    const Vec2d near = toSweep(corner_), far = toSweep({corner_.x + cells, corner_.y + cells});
    firstX_ = std::min(near.x, far.x);
    firstLine_ = std::floor(near.y - std::max(slant_ * near.x, slant_ * far.x)) - 1;
    sunlight_.assign(static_cast<std::size_t>(cells * (1 + std::abs(slant_))) + 5,
                     std::vector<float>(static_cast<std::size_t>(cells) + 2));
    for (std::size_t line = 0; line < sunlight_.size(); ++line) sweep(world, line, heightOf);
}

Vec2d TerrainShadows::toSweep(Vec2d place) const {
    if (swaps_) std::swap(place.x, place.y);
    return {place.x * mirror_, place.y};
}

void TerrainShadows::sweep(const World& world, std::size_t line, const HeightLookup& heightOf) {
    const auto sampleHeight = [&](double x, double y) {
        const auto along = static_cast<std::int64_t>(x * mirror_), across = static_cast<std::int64_t>(y);
        return heightOf(swaps_ ? Sample{across, along} : Sample{along, across});
    };
    const double step = world.layout.spacing * std::hypot(1, slant_);
    const double umbraFall = step * fallOfLight(world.sun, 1), penumbraFall = step * fallOfLight(world.sun, -1);
    std::vector<float>& sunlight = sunlight_[line];
    double umbra = std::numeric_limits<float>::lowest(), penumbra = umbra;  // Their upper edges.
    const auto stepsOutside = static_cast<std::size_t>(lengthOf(longestShadowIn(world)) / step) + 2;
    for (std::size_t i = sunlight.size() + stepsOutside; i-- > 0;) {
        const double x = firstX_ + static_cast<double>(i), y = firstLine_ + static_cast<double>(line) + slant_ * x;
        const double below = std::floor(y), first = sampleHeight(x, below), second = sampleHeight(x, below + 1);
        double height = first + (second - first) * (y - below);
        if (std::isnan(height)) height = std::fmax(first, second);
        if (i < sunlight.size())
            sunlight[i] = height <= umbra     ? 0
                          : height < penumbra ? static_cast<float>((height - umbra) / (penumbra - umbra))
                                              : 1;
        umbra = (height > umbra ? height : umbra) - umbraFall;
        penumbra = (height > penumbra ? height : penumbra) - penumbraFall;
    }
}

double TerrainShadows::sunlightAt(double x, double y) const {
    const Vec2d place = toSweep({corner_.x + x, corner_.y + y});
    const double line = place.y - slant_ * place.x - firstLine_, step = place.x - firstX_;
    const auto along = [&](std::size_t which) {
        const auto i = static_cast<std::size_t>(step);
        return std::lerp(sunlight_[which][i], sunlight_[which][i + 1], step - std::floor(step));
    };
    const auto before = static_cast<std::size_t>(line);
    return std::lerp(along(before), along(before + 1), line - std::floor(line));
}

}  // namespace osgserial::land
