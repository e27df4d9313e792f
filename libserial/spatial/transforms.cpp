#include <osgserial/scene/camera.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace osgserial {
namespace {

constexpr std::array columns{&Vec4d::x, &Vec4d::y, &Vec4d::z, &Vec4d::w};

Vec4d times(const Vec4d& row, const Matrix& matrix) {
    const auto& [x, y, z, w] = matrix.rows;
    Vec4d product;
    for (const auto column : columns) {
        product.*column = row.x * x.*column + row.y * y.*column + row.z * z.*column + row.w * w.*column;
    }
    return product;
}

Matrix aboutPivot(const Vec3d& pivot, const Vec3d& scale, const Quat& rotation, const Vec3d& position) {
    return Matrix::translation({-pivot.x, -pivot.y, -pivot.z}) * scalingMatrix(scale) * rotationMatrix(rotation) *
           Matrix::translation(position);
}

Matrix turnAbout(const Vec3d& axis, double radians) {
    const double sine = std::sin(radians / 2);
    return rotationMatrix({axis.x * sine, axis.y * sine, axis.z * sine, std::cos(radians / 2)});
}

Matrix jointMatrix(const sim::DofTransform& joint) {
    // By RotationOrder. The last letter of each is applied first.
    constexpr std::array<std::string_view, 6> orders{"prh", "phr", "hpr", "hrp", "rph", "rhp"};
    Matrix motion = Matrix::translation({joint.translation.x, joint.translation.y, joint.translation.z});
    for (const char angle : orders[std::min(static_cast<std::size_t>(joint.rotationOrder), orders.size() - 1)]) {
        if (angle == 'h') motion = turnAbout({0, 0, 1}, joint.rotation.x) * motion;
        if (angle == 'p') motion = turnAbout({1, 0, 0}, joint.rotation.y) * motion;
        if (angle == 'r') motion = turnAbout({0, 1, 0}, joint.rotation.z) * motion;
    }
    return joint.putMatrix * scalingMatrix({joint.scale.x, joint.scale.y, joint.scale.z}) * motion *
           inverseOf(joint.putMatrix).value_or(Matrix());
}

}  // namespace

Matrix operator*(const Matrix& first, const Matrix& second) {
    Matrix product = first;
    for (Vec4d& row : product.rows) row = times(row, second);
    return product;
}

Vec3d transformPoint(const Vec3d& point, const Matrix& matrix) {
    const Vec4d moved = times({point.x, point.y, point.z, 1}, matrix);
    return {moved.x / moved.w, moved.y / moved.w, moved.z / moved.w};
}

Matrix scalingMatrix(const Vec3d& scale) {
    return {{{{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {0, 0, 0, 1}}}};
}

Matrix rotationMatrix(const Quat& rotation) {
    const auto& [x, y, z, w] = rotation;
    const double squaredLength = x * x + y * y + z * z + w * w;
    if (squaredLength == 0) return {};
    const double s = 2 / squaredLength;
    return {{{{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y), 0},
              {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x), 0},
              {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y), 0},
              {0, 0, 0, 1}}}};
}

// Gauss-Jordan elimination: the steps that turn the matrix into the identity turn the identity into its inverse.
std::optional<Matrix> inverseOf(const Matrix& matrix) {
    auto rows = matrix.rows;
    Matrix inverse;
    for (std::size_t step = 0; step < 4; ++step) {
        const auto pivotColumn = columns[step];
        std::size_t largest = step;
        for (std::size_t row = step + 1; row < 4; ++row) {
            if (std::abs(rows[row].*pivotColumn) > std::abs(rows[largest].*pivotColumn)) largest = row;
        }
        std::swap(rows[step], rows[largest]);
        std::swap(inverse.rows[step], inverse.rows[largest]);

        const double pivot = rows[step].*pivotColumn;
        if (!std::isnormal(pivot)) return std::nullopt;
        for (const auto column : columns) {
            rows[step].*column /= pivot;
            inverse.rows[step].*column /= pivot;
        }
        for (std::size_t row = 0; row < 4; ++row) {
            const double factor = row == step ? 0 : rows[row].*pivotColumn;
            for (const auto column : columns) {
                rows[row].*column -= factor * rows[step].*column;
                inverse.rows[row].*column -= factor * inverse.rows[step].*column;
            }
        }
    }
    return inverse;
}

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
