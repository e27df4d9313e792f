#include <osgserial/math/boxes.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/view.h>

#include <numbers>

namespace osgserial {
namespace {

struct EyeAxes {
    Vec3d right, up, back;
};

EyeAxes axesOf(const View& view) {
    const Vec3d back = normalized(view.eye - view.center);
    const Vec3d right = normalized(cross(view.up, back));
    return {right, cross(back, right), back};
}

double slopeOfTopEdge(const View& view) { return std::tan(view.fieldOfView * std::numbers::pi / 360); }

}  // namespace

bool isValid(const View& view) {
    const Vec3d right = axesOf(view).right;
    return isFinite(right) && right != Vec3d() && view.fieldOfView > 0 && view.fieldOfView < 180;
}

Matrix viewMatrixOf(const View& view) {
    const auto [right, up, back] = axesOf(view);
    return {{{{right.x, up.x, back.x, 0},
              {right.y, up.y, back.y, 0},
              {right.z, up.z, back.z, 0},
              {-dot(right, view.eye), -dot(up, view.eye), -dot(back, view.eye), 1}}}};
}

Matrix projectionMatrixOf(const View& view, double aspect, double nearDistance, double farDistance) {
    const double zoom = 1 / slopeOfTopEdge(view);
    const double depth = nearDistance - farDistance;
    return {{{{zoom / aspect, 0, 0, 0},
              {0, zoom, 0, 0},
              {0, 0, (nearDistance + farDistance) / depth, -1},
              {0, 0, 2 * nearDistance * farDistance / depth, 0}}}};
}

Vec3d threeQuarterDirection(const Vec3d& up) {
    const Vec3d above = normalized(up);
    const Vec3d front = normalized(cross(std::abs(above.x) < 0.9 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}, above));
    return normalized(front * 7 + cross(above, front) * 4 + above * 5);
}

View framed(View view, const BoundingBoxd& box, double aspect) {
    constexpr double filledShare = 0.95;
    const EyeAxes axes = axesOf(view);
    const double slope = slopeOfTopEdge(view) * filledShare;
    const BoundingBoxd subject = isEmpty(box) ? BoundingBoxd{{-1, -1, -1}, {1, 1, 1}} : box;
    view.center = middleOf(subject);

    double distance = lengthOf(subject.maximum - view.center) * 1.1;
    for (const Vec3d& corner : cornersOf(subject)) {
        const Vec3d offset = corner - view.center;
        const double reach = std::max(std::abs(dot(offset, axes.right)) / aspect, std::abs(dot(offset, axes.up)));
        distance = std::max(distance, dot(offset, axes.back) + reach / slope);
    }
    view.eye = view.center + axes.back * (distance > 0 ? distance : 1);
    return view;
}

View overviewOf(const BoundingBoxd& box, double aspect) {
    return framed({.eye = threeQuarterDirection(), .center = {}}, box, aspect);
}

}  // namespace osgserial
