#include "viewer/model/scene_map.h"

#include <osgserial/core/text.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>

#include "common/table.h"

namespace osgserial::viewer {
namespace {

std::string inDegrees(double angle) { return cli::decimal(angle, 8) + "°"; }

Figures namedCoordinates(const Vec3d& point, const char* x, const char* y, const char* z) {
    return {{x, cli::decimal(point.x, 3)}, {y, cli::decimal(point.y, 3)}, {z, cli::decimal(point.z, 3)}};
}

Vec3d rightIn(const View& view) { return normalized(cross(view.center - view.eye, view.up)); }

/// 1, 2 or 5 times a power of ten.
double roundLengthUpTo(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

std::string labelOfRoundLength(double length, bool isInMetres) {
    const auto spell = [](double number, const char* unit) {
        std::array<char, 32> text{};
        std::snprintf(text.data(), text.size(), "%g%s", number, unit);
        return std::string(text.data());
    };
    if (!isInMetres) return spell(length, length == 1 ? " unit" : " units");
    if (length >= 1000) return spell(length / 1000, " km");
    return length >= 1 ? spell(length, " m") : spell(length * 100, " cm");
}

}  // namespace

double pixelLengthAt(const Vec3d& point, const View& view, int pictureHeight) {
    const double depth = dot(point - view.eye, normalized(view.center - view.eye));
    return 2 * depth * std::tan(view.fieldOfView * std::numbers::pi / 360) / pictureHeight;
}

SceneMap::SceneMap(std::optional<Georeference> georeference, const Vec3d& middle)
    : georeference_(std::move(georeference)) {
    if (!georeference_) return;
    try {
        if (!projection_.emplace(*georeference_).isOnEarth()) return;
        projection_->toGeodetic(middle);
        warnings_ = projection_->warnings();
        isOnEarth_ = true;
    } catch (const Error& error) {
        problem_ = error.diagnostic().message;
        warnings_ = {"shown without latitude, longitude and north: " + problem_};
    }
}

auto SceneMap::onEarth(const auto& work) const -> std::optional<decltype(work())> {
    try {
        if (isOnEarth_) return work();
    } catch (const Error&) {
        // The point lies beyond the projection, or beyond a grid.
    }
    return std::nullopt;
}

Figures SceneMap::coordinatesOf(const Vec3d& point) const {
    const SystemKind kind = projection_ ? projection_->kind() : SystemKind::Projected;
    if (kind == SystemKind::Geographic) {
        if (const auto at = onEarth([&] { return projection_->toMap(point); }))
            return {
                {"Latitude", inDegrees(at->y)}, {"Longitude", inDegrees(at->x)}, {"Height", cli::decimal(at->z, 3)}};
    }
    if (!georeference_ || kind == SystemKind::Geographic) return namedCoordinates(point, "X", "Y", "Z");
    const Vec3d onMap = projection_ ? projection_->toMap(point) : point + georeference_->origin;
    Figures figures = kind == SystemKind::Geocentric    ? namedCoordinates(onMap, "X", "Y", "Z")
                      : kind == SystemKind::EastNorthUp ? namedCoordinates(onMap, "East", "North", "Up")
                                                        : namedCoordinates(onMap, "Easting", "Northing", "Height");
    if (const auto place = onEarth([&] { return projection_->toGeodetic(point); })) {
        figures.emplace_back("Latitude", inDegrees(place->latitude));
        figures.emplace_back("Longitude", inDegrees(place->longitude));
        if (kind != SystemKind::Projected) figures.emplace_back("Height", cli::decimal(place->height, 3));
    }
    return figures;
}

Figures SceneMap::description() const {
    Figures figures;
    if (projection_) figures.emplace_back("System", printable(projection_->name()));
    if (projection_ && projection_->isOnEarth())
        figures.emplace_back("Heights from", printable(projection_->heightReference()));
    if (!problem_.empty()) figures.emplace_back("No latitude", printable(problem_));
    return figures;
}

SceneMap::Measured SceneMap::measure(std::span<const Vec3d> points, const Vec3d& up) const {
    if (const auto values = onEarth([&] { return measurePoints(points, *projection_); }))
        return {*values, Units::MetresOnGround};
    if (!projection_) return {measurePoints(points, up), Units::OfScene};
    const Matrix toMetres = scalingMatrix(projection_->metresPerUnit());
    std::vector<Vec3d> inMetres;
    for (const Vec3d& point : points) inMetres.push_back(transformPoint(point, toMetres));
    return {measurePoints(inMetres, up), Units::MetresOnMap};
}

std::optional<ScaleBar> SceneMap::scaleBar(const View& view, int pictureHeight, const Vec3d& anchor,
                                           double mostPixels) const {
    const Vec3d reach = rightIn(view) * (pixelLengthAt(anchor, view, pictureHeight) * mostPixels / 2);
    const Measured longest = measure(std::array{anchor - reach, anchor + reach}, {0, 0, 1});
    if (!std::isnormal(longest.values.distance)) return std::nullopt;
    const double length = roundLengthUpTo(longest.values.distance);
    return ScaleBar{mostPixels * length / longest.values.distance,
                    labelOfRoundLength(length, longest.units != Units::OfScene)};
}

std::optional<Vec3d> SceneMap::directionAt(const Vec3d& point, const Vec3d& eastNorthUp) const {
    const std::optional<Matrix> fromScene = onEarth([&] { return toEastNorthUpAt(point, *projection_); });
    const std::optional<Matrix> toScene = fromScene ? inverseOf(*fromScene) : std::nullopt;
    if (!toScene) return std::nullopt;
    return normalized(transformDirection(eastNorthUp, *toScene));
}

std::optional<double> SceneMap::northIn(const View& view) const {
    const std::optional<Vec3d> north = directionAt(view.center, {0, 1, 0});
    if (!north) return std::nullopt;
    const Vec3d right = rightIn(view), up = verticalAt(view.center).value_or(Vec3d{0, 0, 1});
    return std::atan2(dot(*north, right), dot(*north, cross(up, right)));
}

std::optional<Vec3d> SceneMap::verticalAt(const Vec3d& point) const {
    return projection_ && projection_->kind() == SystemKind::Geocentric ? directionAt(point, {0, 0, 1}) : std::nullopt;
}

}  // namespace osgserial::viewer
