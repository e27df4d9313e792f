#include "fbx/node_transform.h"

#include <exchange/pose.h>
#include <osgserial/spatial/vectors.h>

#include <cmath>
#include <numbers>

namespace osgserial::assimp::fbx {
namespace {

constexpr double degree = std::numbers::pi / 180;

Quat eulerRotation(const Vec3d& degrees, std::size_t order = 0) {
    constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    const std::array turns{rotationAbout({1, 0, 0}, degrees.x * degree), rotationAbout({0, 1, 0}, degrees.y * degree),
                           rotationAbout({0, 0, 1}, degrees.z * degree)};
    Quat rotation;
    for (const char axis : orders[order]) rotation = rotation * turns[static_cast<std::size_t>(axis - 'x')];
    return rotation;
}

Matrix turnBy(const Quat& rotation) { return exchange::matrixOf({{}, rotation}); }

Vec3d product(const Vec3d& a, const Vec3d& b) { return componentwise<Vec3d>(std::multiplies(), a, b); }

}  // namespace

Vec3d eulerAnglesOf(const Quat& rotation, const Vec3d& previous) {
    const std::array<Vec3d, 3> axes = axesOf(turnBy(rotation));
    const auto startingWith = [&](double x) {
        const Vec3d second = axes[1] * std::cos(x) - axes[2] * std::sin(x);
        const Vec3d third = axes[1] * std::sin(x) + axes[2] * std::cos(x);
        const Vec3d angles = Vec3d{x, std::atan2(-axes[0].z, third.z), std::atan2(-second.x, second.y)} / degree;
        return componentwise<Vec3d>([](double angle, double near) { return near + std::remainder(angle - near, 360); },
                                    angles, previous);
    };
    // In gimbal lock, any first angle will do.
    if (std::hypot(axes[1].z, axes[2].z) < 1e-6) return startingWith(previous.x * degree);
    const double x = std::atan2(axes[1].z, axes[2].z);
    const Vec3d one = startingWith(x);
    const Vec3d other = startingWith(x + std::numbers::pi);
    return lengthOf(one - previous) <= lengthOf(other - previous) ? one : other;
}

NodeTransform::NodeTransform(const Objects& objects, const Record& node, const NodeTransform& parent) {
    const auto vector = [&](const char* name, const Vec3d& otherwise = {}) {
        return objects.vector(node, name, otherwise);
    };
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = vector(localProperties[i], rest[i]);
    geometric = exchange::matrixOf({vector("GeometricTranslation"), eulerRotation(vector("GeometricRotation")),
                                    vector("GeometricScaling", {1, 1, 1})});

    const bool hasRotationSpace =
        objects.number(node, "RotationActive", 1) != 0 && objects.number(node, "RotationSpaceForLimitOnly") == 0;
    const auto fixedRotation = [&](const char* name) {
        return hasRotationSpace ? eulerRotation(vector(name)) : Quat();
    };
    if (const double order = objects.number(node, "RotationOrder"); hasRotationSpace && order > 0 && order < 6)
        rotationOrder_ = static_cast<std::size_t>(order);
    beforeScale_ = Matrix::translation(-vector("ScalingPivot"));
    beforeRotation_ = Matrix::translation(vector("ScalingPivot") + vector("ScalingOffset") - vector("RotationPivot")) *
                      turnBy(conjugate(fixedRotation("PostRotation")));
    afterRotation_ =
        turnBy(fixedRotation("PreRotation")) * Matrix::translation(vector("RotationPivot") + vector("RotationOffset"));

    if (const double type = objects.number(node, "InheritType", 1); type == 0 || type == 2)
        inheritance_ = type == 0 ? Inheritance::ScaleAlongOwnAxes : Inheritance::WithoutParentScale;
    scaleAboveParent_ = parent.scaleAbove_;
    scaleAbove_ = inheritance_ == Inheritance::WithoutParentScale ? scaleAboveParent_
                                                                  : product(scaleAboveParent_, parent.rest[2]);
}

Matrix NodeTransform::matrix(const LocalValues& values, const Vec3d& parentScale) const {
    const auto& [translation, angles, scale] = values;
    const Matrix own = beforeScale_ * scalingMatrix(scale) * beforeRotation_ *
                       turnBy(eulerRotation(angles, rotationOrder_)) * afterRotation_ *
                       Matrix::translation(translation);
    if (inheritance_ == Inheritance::Whole) return own;
    const bool isDropped = inheritance_ == Inheritance::WithoutParentScale;
    const Vec3d above = isDropped ? parentScale : product(parentScale, scaleAboveParent_);
    const std::optional<Matrix> undone = inverseOf(scalingMatrix(above));
    if (!undone || (!isDropped && above.x == above.y && above.y == above.z)) return own;
    Matrix result = (isDropped ? own : scalingMatrix(above) * own) * *undone;
    result.rows[3] = own.rows[3];
    return result;
}

}  // namespace osgserial::assimp::fbx
