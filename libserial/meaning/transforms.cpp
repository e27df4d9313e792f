#include <osgserial/math/quaternions.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <string_view>

namespace osgserial {
namespace {

Matrix aboutPivot(const Vec3d& pivot, const Vec3d& scale, const Quat& rotation, const Vec3d& position) {
    return Matrix::translation({-pivot.x, -pivot.y, -pivot.z}) * scalingMatrix(scale) * rotationMatrix(rotation) *
           Matrix::translation(position);
}

Matrix jointMatrix(const sim::DofTransform& joint) {
    // By RotationOrder. The last letter of each is applied first.
    constexpr std::array<std::string_view, 6> orders{"prh", "phr", "hpr", "hrp", "rph", "rhp"};
    Matrix motion = Matrix::translation({joint.translation.x, joint.translation.y, joint.translation.z});
    for (const char angle : orders[std::min(static_cast<std::size_t>(joint.rotationOrder), orders.size() - 1)]) {
        if (angle == 'h') motion = rotationMatrix(rotationAbout({0, 0, 1}, joint.rotation.x)) * motion;
        if (angle == 'p') motion = rotationMatrix(rotationAbout({1, 0, 0}, joint.rotation.y)) * motion;
        if (angle == 'r') motion = rotationMatrix(rotationAbout({0, 1, 0}, joint.rotation.z)) * motion;
    }
    return joint.putMatrix * scalingMatrix({joint.scale.x, joint.scale.y, joint.scale.z}) * motion *
           inverseOf(joint.putMatrix).value_or(Matrix());
}

}  // namespace

Matrix localMatrixOf(const Node& node) {
    if (dynamic_cast<const Transform*>(&node) == nullptr) return {};
    if (const auto* plain = dynamic_cast<const MatrixTransform*>(&node)) return plain->matrix;
    if (const auto* posed = dynamic_cast<const PositionAttitudeTransform*>(&node)) {
        return aboutPivot(posed->pivotPoint, posed->scale, posed->attitude, posed->position);
    }
    if (const auto* label = dynamic_cast<const AutoTransform*>(&node)) {
        return aboutPivot(label->pivotPoint, label->scale, label->rotation, label->position);
    }
    if (const auto* view = dynamic_cast<const CameraView*>(&node)) {
        return rotationMatrix(view->attitude) * Matrix::translation(view->position);
    }
    if (const auto* camera = dynamic_cast<const Camera*>(&node)) return camera->viewMatrix;
    if (const auto* joint = dynamic_cast<const sim::DofTransform*>(&node)) return jointMatrix(*joint);
    return {};
}

bool isAbsolute(const Node& node) {
    const auto* transform = dynamic_cast<const Transform*>(&node);
    return transform != nullptr && transform->referenceFrame != ReferenceFrame::Relative;
}

}  // namespace osgserial
