#include "passes/shadow_maps.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/view.h>

#include <numbers>

namespace osgserial::gl {
namespace {

constexpr double mapPadding = 1.01 / Shadows::usableShare;

/// Its up follows the scene and not the viewer, so that the texels stay in place.
View lightView(const Vec3d& eye, const Vec3d& direction, const Matrix& modelView) {
    const auto axis = [&](const Vec3d& own) { return normalized(transformDirection(own, modelView)); };
    const Vec3d up = axis({0, 0, 1});
    return {eye, eye + direction, std::abs(dot(up, direction)) < 0.9 ? up : axis({0, 1, 0})};
}

/// Around the part of the view between two depths, in the coordinates that `toLight` leads to.
BoundingBoxd sliceOfView(const Matrix& projection, double nearest, double farthest, const Matrix& toLight) {
    const Matrix toEye = inverseOf(projection).value_or(Matrix());
    std::vector<Extent> corners;
    for (const Vec2d& corner : {Vec2d{-1, -1}, Vec2d{1, -1}, Vec2d{-1, 1}, Vec2d{1, 1}}) {
        const Vec3d start = transformPoint({corner.x, corner.y, -1}, toEye);
        const Vec3d ray = transformPoint({corner.x, corner.y, 0}, toEye) - start;
        for (const double depth : {nearest, farthest}) {
            const Vec3d point = transformPoint(start + ray * ((-depth - start.z) / ray.z), toLight);
            corners.push_back(extentOf(BoundingBoxd{point, point}));
        }
    }
    return enclosing(corners).box;
}

/// Sides grow in steps and move by whole texels, or edges would crawl while the viewer moves.
std::optional<Matrix> parallelProjection(const BoundingBoxd& scene, const BoundingBoxd& slice, int mapSize) {
    Matrix projection;
    const auto fit = [&](double Vec3d::*axis, double& scale, double& shift) {
        const double low = std::max(scene.minimum.*axis, slice.minimum.*axis);
        const double high = std::min(scene.maximum.*axis, slice.maximum.*axis);
        const double side = std::exp2(std::ceil(std::log2((high - low) * mapPadding) * 4) / 4), texel = side / mapSize;
        scale = 2 / side;
        shift = -std::round((low + high) / 2 / texel) * texel * scale;
        return std::isfinite(shift);
    };
    auto& [x, y, z, w] = projection.rows;
    if (!fit(&Vec3d::x, x.x, w.x) || !fit(&Vec3d::y, y.y, w.y)) return std::nullopt;
    z.z = -2 / lengthOf(scene.maximum - scene.minimum) / mapPadding;
    w.z = -(scene.minimum.z + scene.maximum.z) / 2 * z.z;
    return projection;
}

std::vector<Matrix> parallelMaps(const Shadows& shadows, const ShadowSubject& subject, const ShadowSplits& splits) {
    const Extent seen = transformed(subject.extent, subject.modelView);
    const Vec3d direction = -normalized(Vec3d{shadows.light.x, shadows.light.y, shadows.light.z});
    const View view = lightView(seen.sphere.center, direction, subject.modelView);
    const double nearest = std::max(-seen.box.maximum.z, 0.0),
                 farthest = std::min(-seen.box.minimum.z, splits.farthest);
    if (!isValid(view) || nearest > farthest) return {};
    const Matrix toLight = viewMatrixOf(view);
    const BoundingBoxd scene = transformed(subject.extent, subject.modelView * toLight).box;

    const auto depthAt = [&](int split) {
        const double share = 1.0 * split / splits.count, start = std::max(nearest, farthest / 500);
        const double even = std::lerp(nearest, farthest, share);
        return splits.isLinear || split == 0 ? even : std::lerp(even, start * std::pow(farthest / start, share), 0.9);
    };
    std::vector<Matrix> maps;
    for (int split = 0; split < splits.count; ++split) {
        const BoundingBoxd slice = sliceOfView(subject.projection, depthAt(split), depthAt(split + 1), toLight);
        if (const auto projection = parallelProjection(scene, slice, shadows.mapSize))
            maps.push_back(toLight * *projection);
    }
    return maps;
}

/// One map if the scene or the spot's cone fits into it, and otherwise the sides of a cube.
std::vector<Matrix> perspectiveMaps(const Shadows& shadows, const ShadowSubject& subject) {
    constexpr double widestAngle = std::numbers::pi / 3;
    const BoundingSphered scene = transformed(subject.extent, subject.modelView).sphere;
    const Vec3d lamp{shadows.light.x, shadows.light.y, shadows.light.z};
    const double distance = lengthOf(scene.center - lamp), farthest = (distance + scene.radius) * mapPadding;
    const double nearest = std::max((distance - scene.radius) / 2, farthest / 2000);
    std::vector<Matrix> maps;
    const auto addMap = [&](const Vec3d& direction, double halfAngle) {
        View view = lightView(lamp, normalized(direction), subject.modelView);
        view.fieldOfView = std::atan(std::tan(halfAngle) * mapPadding) * 360 / std::numbers::pi;
        if (isValid(view)) maps.push_back(viewMatrixOf(view) * projectionMatrixOf(view, 1, nearest, farthest));
    };
    const double sceneAngle = std::asin(std::min(scene.radius / distance, 1.0));
    const double spotAngle = std::acos(shadows.spotCosine);
    if (spotAngle < std::min(sceneAngle, widestAngle)) {
        addMap(shadows.spotAxis, spotAngle);
    } else if (sceneAngle < widestAngle) {
        addMap(scene.center - lamp, sceneAngle);
    } else {
        const View cube =
            lightView({}, normalized(transformDirection({1, 0, 0}, subject.modelView)), subject.modelView);
        const Vec3d side = normalized(cross(cube.center, cube.up));
        for (const Vec3d& axis : {cube.center, side, cross(side, cube.center)}) {
            addMap(axis, std::numbers::pi / 4);
            addMap(-axis, std::numbers::pi / 4);
        }
    }
    return maps;
}

}  // namespace

std::vector<Matrix> shadowMapsFor(const Shadows& shadows, const ShadowSubject& subject, const ShadowSplits& splits) {
    if (isEmpty(subject.extent.box)) return {};
    return shadows.light.w == 0 ? parallelMaps(shadows, subject, splits) : perspectiveMaps(shadows, subject);
}

}  // namespace osgserial::gl
