#pragma once

#include <osgserial/math/boxes.h>
#include <osgserial/portal/zones.h>
#include <osgserial/spatial/spatial_index.h>

#include <span>

namespace osgserial::portal {

/// Larger on each side by that part of its diagonal.
BoundingBoxd padded(const BoundingBoxd& box, double part);

/// A figure in the world. A box or a sphere is a solid, which may be turned and stretched.
class PlacedFigure {
public:
    /// Where a line enters and leaves, with 0 at its start and 1 at its end. For a quad the two are the same.
    struct Passage {
        double enters = 0;
        double leaves = 0;
    };

    /// The part of a figure's size within which things count as lying on its surface.
    static constexpr double tolerance = 1e-4;

    PlacedFigure() = default;
    PlacedFigure(const Figure& figure, const Matrix& toWorld);

    /// False if it is empty, flattened or not finite. It then has no corners and empty bounds, and answers nothing
    /// else.
    bool exists() const { return !corners_.empty(); }
    bool isQuad() const { return corners_.size() == Quad().size(); }
    /// A sphere's are those of the box around it.
    std::span<const Vec3d> corners() const { return corners_; }
    const BoundingBoxd& bounds() const { return bounds_; }
    /// Empty if the part of the line from `start` to `end` misses it.
    std::optional<Passage> passageOf(const Vec3d& start, const Vec3d& end) const;
    void addTo(DebugOutline& outline) const;

    /// Of a quad. Its side and its length are arbitrary.
    const Vec3d& normal() const { return normal_; }

    // Of a solid.
    double volume() const { return volume_; }
    Vec3d nearestTo(const Vec3d& point) const;
    /// It may also be true for a box that is only near.
    bool touches(const BoundingBoxd& box) const;
    /// The box is inside, and clear of the surface.
    bool holds(const BoundingBoxd& box) const;
    /// The other is smaller, and the middles of its six sides are inside.
    bool surrounds(const PlacedFigure& other) const;

private:
    void placeSolid(const Vec3d& center, const Vec3d& halfSize, const Matrix& toWorld);
    /// For a point in unit coordinates: 0 in the middle, and 1 on the surface.
    double levelOf(const Vec3d& point) const;
    std::optional<Passage> passageThroughQuad(const Vec3d& start, const Vec3d& end) const;

    std::vector<Vec3d> corners_;
    BoundingBoxd bounds_;
    Vec3d normal_;
    double volume_ = 0;
    bool isRound_ = false;
    // In unit coordinates a solid reaches from -1 to 1 on each axis.
    Matrix fromUnit_, toUnit_;
};

}  // namespace osgserial::portal
