#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial {
namespace {

constexpr std::array columns{&Vec4d::x, &Vec4d::y, &Vec4d::z, &Vec4d::w};

[[gnu::always_inline]] inline Vec4d times(const Vec4d& row, const Matrix& matrix) {
    const auto& [x, y, z, w] = matrix.rows;
    return x * row.x + y * row.y + z * row.z + w * row.w;
}

}  // namespace

Matrix operator*(const Matrix& first, const Matrix& second) {
    Matrix product = first;
    for (Vec4d& row : product.rows) row = times(row, second);
    return product;
}

Vec3d transformPoint(const Vec3d& point, const Matrix& matrix) {
    const Vec4d moved = times({point.x, point.y, point.z, 1}, matrix);
    if (moved.w == 1) return {moved.x, moved.y, moved.z};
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

std::array<Vec3d, 3> axesOf(const Matrix& matrix) {
    return {transformDirection({1, 0, 0}, matrix), transformDirection({0, 1, 0}, matrix),
            transformDirection({0, 0, 1}, matrix)};
}

double largestScaleOf(const Matrix& matrix) {
    const auto square = [](const Vec4d& row) { return row.x * row.x + row.y * row.y + row.z * row.z; };
    return std::sqrt(std::max({square(matrix.rows[0]), square(matrix.rows[1]), square(matrix.rows[2])}));
}

bool mirrors(const Matrix& matrix) {
    const auto [x, y, z] = axesOf(matrix);
    return dot(cross(x, y), z) < 0;
}

bool isRigid(const Matrix& matrix) {
    constexpr double tolerance = 1e-6;
    const auto [x, y, z] = axesOf(matrix);
    return std::abs(lengthOf(x) - 1) + std::abs(lengthOf(y) - 1) + std::abs(dot(x, y)) + lengthOf(cross(x, y) - z) <
           tolerance;
}

}  // namespace osgserial
