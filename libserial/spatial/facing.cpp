#include <osgserial/math/quaternions.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {
namespace {

Matrix shortestTurn(const Vec3d& from, const Vec3d& to) { return rotationMatrix(rotationBetween(from, to)); }

Vec3d screenUpOf(const Matrix& modelView) { return {modelView.rows[0].y, modelView.rows[1].y, modelView.rows[2].y}; }

/// Turns +z to `towards`, and +y as near to `up` as that allows.
Matrix upright(const Vec3d& towards, const Vec3d& up) {
    const Vec3d z = normalized(towards), x = normalized(cross(up, z)), y = cross(z, x);
    return {{{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {0, 0, 0, 1}}}};
}

/// Follows `scale` until it is `width` from the limit, and then bends to meet that smoothly.
double easedInto(double limit, double width, double scale) {
    const double progress = (scale - limit + width) / (2 * width);
    if (!(progress < 1)) return scale;
    return progress > 0 ? limit + width * progress * progress : limit;
}

double limitedScale(const AutoTransform& transform, double scale) {
    const double low = transform.minimumScale, high = transform.maximumScale;
    const double ratio = transform.autoScaleTransitionWidthRatio;
    const bool hasHigh = high < std::numeric_limits<double>::max();
    if (ratio > 0 && low > 0) scale = easedInto(low, (hasHigh ? high - low : low) * ratio, scale);
    if (ratio > 0 && hasHigh) scale = easedInto(high, (low - high) * ratio, scale);
    return std::min(std::max(scale, low), high);
}

}  // namespace

Vec3d eyeOf(const Matrix& modelView) { return transformPoint({}, inverseOf(modelView).value_or(Matrix())); }

Matrix facingMatrix(const Billboard& billboard, const Vec3d& position, const Matrix& modelView) {
    const Vec3d toEye = eyeOf(modelView) - position;
    const Vec3d normal = normalized(inDoubles(billboard.normal)), axis = inDoubles(billboard.axis);
    Matrix turn;
    if (billboard.mode == Billboard::Mode::PointRotationEye) {
        turn = shortestTurn(normal, {0, 0, 1}) * upright(toEye, screenUpOf(modelView));
    } else if (billboard.mode == Billboard::Mode::PointRotationWorld) {
        const bool standsOnZ = axis == Vec3d{0, 0, 1} && normal == Vec3d{0, -1, 0} && cross(axis, toEye) != Vec3d();
        turn = standsOnZ ? shortestTurn(normal, axis) * upright(toEye, axis) : shortestTurn(normal, toEye);
    } else {
        turn = rotationMatrix(
            rotationAbout(axis, std::atan2(dot(toEye, normalized(cross(axis, normal))), dot(toEye, normal))));
    }
    return turn * Matrix::translation(position);
}

Matrix facingMatrix(const AutoTransform& transform, const Matrix& modelView, double unitsPerPixel) {
    Matrix turn = rotationMatrix(transform.rotation);
    if (transform.autoRotateMode == AutoTransform::AutoRotateMode::RotateToScreen) {
        turn = upright({modelView.rows[0].z, modelView.rows[1].z, modelView.rows[2].z}, screenUpOf(modelView));
    } else if (transform.autoRotateMode == AutoTransform::AutoRotateMode::RotateToCamera) {
        turn = upright(eyeOf(modelView) - transform.position, screenUpOf(modelView));
    }
    constexpr double pixelsPerUnit = 1 / 0.96;  // As OpenSceneGraph has it.
    const Vec3d scale = transform.autoScaleToScreen
                            ? Vec3d{1, 1, 1} * limitedScale(transform, unitsPerPixel * pixelsPerUnit)
                            : transform.scale;
    return Matrix::translation(-transform.pivotPoint) * scalingMatrix(scale) * turn *
           Matrix::translation(transform.position);
}

}  // namespace osgserial
