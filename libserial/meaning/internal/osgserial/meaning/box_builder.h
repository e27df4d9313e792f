#pragma once

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace osgserial {

struct Geometry;
struct LightSource;

/// Grows a box around figures, after moving them by a matrix.
class BoxBuilder {
public:
    /// `work` counts the points that were looked at.
    BoxBuilder(BoundingBoxd& box, const Matrix& matrix, std::uint64_t& work)
        : box_(box), matrix_(matrix), work_(work) {}

    /// For figures in the coordinates that `local` leads from.
    BoxBuilder within(const Matrix& local) const { return {box_, local * matrix_, work_}; }

    /// Whether the matrix only moves and scales, so that a tight box stays tight.
    bool keepsAxes() const {
        const auto& [x, y, z, w] = matrix_.rows;
        return x == Vec4d{x.x, 0, 0, 0} && y == Vec4d{0, y.y, 0, 0} && z == Vec4d{0, 0, z.z, 0};
    }

    void addPoint(const Vec3d& point) const { grow(transformPoint(point, matrix_)); }

    void addBox(const BoundingBoxd& box) const {
        if (isEmpty(box)) return;
        for (const Vec3d& corner : cornersOf(box)) addPoint(corner);
    }

    void addSphere(const Vec3d& center, double radius) const {
        addEllipsoid(center, {{{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}}});
    }

    /// With a semi-axis of length 0, this is a disc.
    void addEllipsoid(const Vec3d& center, const std::array<Vec3d, 3>& semiAxes) const {
        const auto reachAlong = [&](double Vec4d::*column) {
            const auto& rows = matrix_.rows;
            const auto part = [&](const Vec3d& axis) {
                return axis.x * rows[0].*column + axis.y * rows[1].*column + axis.z * rows[2].*column;
            };
            return std::hypot(part(semiAxes[0]), part(semiAxes[1]), part(semiAxes[2]));
        };
        const Vec3d middle = transformPoint(center, matrix_);
        const Vec3d reach{reachAlong(&Vec4d::x), reachAlong(&Vec4d::y), reachAlong(&Vec4d::z)};
        grow({middle.x - reach.x, middle.y - reach.y, middle.z - reach.z});
        grow({middle.x + reach.x, middle.y + reach.y, middle.z + reach.z});
    }

private:
    void grow(const Vec3d& point) const {
        ++work_;
        if (!std::isfinite(point.x) || !std::isfinite(point.y) || !std::isfinite(point.z)) return;
        for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
            box_.minimum.*axis = std::min(box_.minimum.*axis, point.*axis);
            box_.maximum.*axis = std::max(box_.maximum.*axis, point.*axis);
        }
    }

    BoundingBoxd& box_;
    Matrix matrix_;
    std::uint64_t& work_;
};

/// The box around the finite corners of a box that was moved.
BoundingBoxd movedBox(const BoundingBoxd& box, const Matrix& matrix);

/// Adds what the node itself draws, without its children.
void addContent(const Node& node, const BoxBuilder& builder);
/// The same in its own coordinates.
BoundingBoxd contentBoxOf(const Node& node);
BoundingBoxd boxOf(const Geometry& geometry);

/// Empty for a light that is directional or follows the eye.
std::optional<Vec3d> positionOf(const LightSource& source);

}  // namespace osgserial
