#include "placed_figure.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

namespace osgserial::portal {
namespace {

using Passage = PlacedFigure::Passage;

constexpr BoundingBoxd unitBox{{-1, -1, -1}, {1, 1, 1}};
constexpr std::array<Vec3d, 3> unitAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

std::optional<Passage> passageThroughUnitBox(const Vec3d& start, const Vec3d& step) {
    Passage passage{-HUGE_VAL, HUGE_VAL};
    for (const Vec3d& axis : unitAxes) {
        const double from = dot(start, axis), speed = dot(step, axis);
        if (speed == 0 && std::abs(from) > 1) return std::nullopt;
        if (speed == 0) continue;
        passage.enters = std::max(passage.enters, -from / speed - 1 / std::abs(speed));
        passage.leaves = std::min(passage.leaves, -from / speed + 1 / std::abs(speed));
    }
    return passage.enters <= passage.leaves ? std::optional(passage) : std::nullopt;
}

std::optional<Passage> passageThroughUnitSphere(const Vec3d& start, const Vec3d& step) {
    const double middle = -dot(start, step) / dot(step, step);
    const Vec3d nearest = start + step * middle;
    const double half = std::sqrt((1 - dot(nearest, nearest)) / dot(step, step));
    return half >= 0 ? std::optional(Passage{middle - half, middle + half}) : std::nullopt;
}

}  // namespace

BoundingBoxd padded(const BoundingBoxd& box, double part) {
    const Vec3d margin = Vec3d{1, 1, 1} * (lengthOf(box.maximum - box.minimum) * part);
    return {box.minimum - margin, box.maximum + margin};
}

PlacedFigure::PlacedFigure(const Figure& figure, const Matrix& toWorld) {
    if (const auto* quad = std::get_if<Quad>(&figure)) {
        for (const Vec3d& corner : *quad) corners_.push_back(transformPoint(corner, toWorld));
        normal_ = cross(corners_[2] - corners_[0], corners_[3] - corners_[1]);
        if (normal_ == Vec3d()) corners_.clear();
    } else if (const auto* sphere = std::get_if<BoundingSphered>(&figure)) {
        isRound_ = true;
        placeSolid(sphere->center, Vec3d{1, 1, 1} * sphere->radius, toWorld);
    } else {
        const auto& box = std::get<BoundingBoxd>(figure);
        placeSolid(middleOf(box), (box.maximum - box.minimum) * 0.5, toWorld);
    }
    constexpr double farthest = 1e50;  // Volumes and the like must stay finite too.
    if (!std::ranges::all_of(corners_, [](const Vec3d& corner) { return lengthOf(corner) < farthest; }))
        corners_.clear();
    if (exists()) bounds_ = padded(boxAround(corners_), tolerance);
}

void PlacedFigure::placeSolid(const Vec3d& center, const Vec3d& halfSize, const Matrix& toWorld) {
    fromUnit_ = scalingMatrix(halfSize) * Matrix::translation(center) * toWorld;
    const std::optional<Matrix> inverse = inverseOf(fromUnit_);
    if (!inverse || std::min({halfSize.x, halfSize.y, halfSize.z}) <= 0) return;
    toUnit_ = *inverse;
    for (const Vec3d& corner : cornersOf(unitBox)) corners_.push_back(transformPoint(corner, fromUnit_));
    const auto edge = [&](std::size_t corner) { return corners_[corner] - corners_[0]; };
    volume_ = std::abs(dot(cross(edge(1), edge(2)), edge(4))) * (isRound_ ? std::numbers::pi / 6 : 1);
}

std::optional<Passage> PlacedFigure::passageOf(const Vec3d& start, const Vec3d& end) const {
    if (isQuad()) return passageThroughQuad(start, end);
    const Vec3d from = transformPoint(start, toUnit_), step = transformDirection(end - start, toUnit_);
    const auto passage = isRound_ ? passageThroughUnitSphere(from, step) : passageThroughUnitBox(from, step);
    return passage && passage->enters <= 1 && passage->leaves >= 0 ? passage : std::nullopt;
}

std::optional<Passage> PlacedFigure::passageThroughQuad(const Vec3d& start, const Vec3d& end) const {
    const double before = dot(start - corners_[0], normal_), after = dot(end - corners_[0], normal_);
    if ((before < 0) == (after < 0)) return std::nullopt;
    const double place = before / (before - after);
    const Vec3d point = start + (end - start) * place;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const Vec3d edge = corners_[(i + 1) % corners_.size()] - corners_[i];
        if (!(dot(cross(edge, point - corners_[i]), normal_) >= 0)) return std::nullopt;
    }
    return Passage{place, place};
}

void PlacedFigure::addTo(DebugOutline& outline) const {
    const auto addLoop = [&](std::size_t count, const auto& pointAt) {
        for (std::size_t i = 0; i < count; ++i) outline.lines.push_back({pointAt(i), pointAt((i + 1) % count)});
    };
    if (isQuad()) return addLoop(corners_.size(), [&](std::size_t i) { return corners_[i]; });
    if (!isRound_) return outline.addBox(unitBox, fromUnit_);
    constexpr std::size_t steps = 32;
    for (std::size_t axis = 0; axis < unitAxes.size(); ++axis) {
        addLoop(steps, [&](std::size_t i) {
            const double angle = 2 * std::numbers::pi * static_cast<double>(i) / steps;
            return transformPoint(unitAxes[axis] * std::cos(angle) + unitAxes[(axis + 1) % 3] * std::sin(angle),
                                  fromUnit_);
        });
    }
}

double PlacedFigure::levelOf(const Vec3d& point) const {
    return isRound_ ? lengthOf(point) : std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

Vec3d PlacedFigure::nearestTo(const Vec3d& point) const {
    const Vec3d local = transformPoint(point, toUnit_);
    if (levelOf(local) <= 1) return point;
    return transformPoint(isRound_ ? normalized(local) : nearestPointIn(unitBox, local), fromUnit_);
}

bool PlacedFigure::touches(const BoundingBoxd& box) const {
    return levelOf(nearestPointIn(transformBox(box, toUnit_), {})) <= 1 + tolerance;
}

bool PlacedFigure::holds(const BoundingBoxd& box) const {
    const BoundingBoxd local = transformBox(box, toUnit_);
    return levelOf(componentMax(local.maximum, -local.minimum)) < 1 - tolerance;
}

bool PlacedFigure::surrounds(const PlacedFigure& other) const {
    const Matrix toOwn = other.fromUnit_ * toUnit_;
    const auto isInside = [&](const Vec3d& point) { return levelOf(transformPoint(point, toOwn)) <= 1 + tolerance; };
    return other.volume() < volume() &&
           std::ranges::all_of(unitAxes, [&](const Vec3d& axis) { return isInside(axis) && isInside(-axis); });
}

}  // namespace osgserial::portal
