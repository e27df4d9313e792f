#include <exchange/pose.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <functional>

namespace osgserial::exchange {
namespace {

using Axes = std::array<Vec3d, 3>;

constexpr Axes unitAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// The tolerance lets pass what was once rounded to six digits.
bool arePerpendicular(const Axes& axes) {
    const auto pairIs = [&](std::size_t i, std::size_t j) {
        return std::abs(dot(axes[i], axes[j])) <= 1e-5 * lengthOf(axes[i]) * lengthOf(axes[j]);
    };
    return pairIs(0, 1) && pairIs(1, 2) && pairIs(2, 0);
}

/// Right-handed unit axes along the two longest of these, which need have no length.
Axes nearestRotation(Axes axes) {
    std::array<std::size_t, 3> order{0, 1, 2};
    std::ranges::sort(order, std::greater(), [&](std::size_t i) { return lengthOf(axes[i]); });
    const auto [longest, second, third] = order;
    const Vec3d main = lengthOf(axes[longest]) > 0 ? normalized(axes[longest]) : unitAxes[longest];
    for (const Vec3d& candidate : {normalized(axes[second]), unitAxes[second], unitAxes[third]}) {
        axes[second] = candidate - main * dot(candidate, main);
        if (lengthOf(axes[second]) > 1e-3) break;
    }
    axes[longest] = main;
    axes[second] = normalized(axes[second]);
    axes[third] = cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
    return axes;
}

Quat rotationOf(const Axes& axes) {
    Matrix matrix;
    for (std::size_t i = 0; i < axes.size(); ++i) matrix.rows[i] = {axes[i].x, axes[i].y, axes[i].z, 0};
    return osgserial::rotationOf(matrix);
}

}  // namespace

Matrix matrixOf(const Pose& pose) {
    Matrix rotation = rotationMatrix(pose.rotation);
    // So that quarter turns cancel exactly.
    for (Vec4d& row : rotation.rows) {
        for (double* number : {&row.x, &row.y, &row.z}) {
            if (std::abs(*number - std::round(*number)) < 1e-15) *number = std::round(*number) + 0.0;
        }
    }
    return scalingMatrix(pose.scale) * rotation * Matrix::translation(pose.translation);
}

Pose poseOf(const Matrix& matrix) {
    const Axes axes = axesOf(matrix);
    Axes turned = axes;
    if (mirrors(matrix)) turned[0] = -turned[0];
    turned = nearestRotation(turned);
    const auto scale = [&](std::size_t i) {
        const double factor = dot(axes[i], turned[i]);
        return std::abs(factor - 1) < 1e-15 ? 1 : factor;
    };
    const Vec4d& place = matrix.rows[3];
    return {{place.x, place.y, place.z}, rotationOf(turned), {scale(0), scale(1), scale(2)}};
}

// One-sided Jacobi: each step turns two axes in their plane until they are perpendicular.
std::optional<Quat> takeOutShear(Matrix& matrix) {
    Axes axes = axesOf(matrix);
    if (arePerpendicular(axes)) return std::nullopt;
    Axes turns = unitAxes;
    for (std::size_t step = 0; step < 30; ++step) {
        const std::size_t i = step % 3;
        const std::size_t j = (step + 1) % 3;
        const double angle = std::atan2(2 * dot(axes[i], axes[j]), dot(axes[i], axes[i]) - dot(axes[j], axes[j]));
        const double half =
            (std::abs(angle) > std::acos(0.0) ? angle - std::copysign(std::acos(-1.0), angle) : angle) / 2;
        for (Axes* each : {&axes, &turns}) {
            const Vec3d first = (*each)[i];
            (*each)[i] = first * std::cos(half) + (*each)[j] * std::sin(half);
            (*each)[j] = (*each)[j] * std::cos(half) - first * std::sin(half);
        }
    }
    for (std::size_t i = 0; i < 3; ++i) matrix.rows[i] = {axes[i].x, axes[i].y, axes[i].z, 0};
    return conjugate(rotationOf(turns));
}

}  // namespace osgserial::exchange
