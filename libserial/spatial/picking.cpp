#include <osgserial/math/boxes.h>
#include <osgserial/math/ray_frame.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/picking.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {
namespace {

class HitSearch {
public:
    HitSearch(const PickingRay& ray, const Geometry& geometry)
        : ray_(ray), frame_(ray.origin, ray.direction), positions_(geometry) {}

    void add(PrimitiveRun run) {
        if (!run.indices) run.count = std::min<std::uint64_t>(run.count, positions_.size());
        for (std::uint64_t i = 0, count = run.triangleCount(); i < count; ++i) {
            const auto [a, b, c] = run.triangle(i);
            if (const auto place = frame_.hitOn({at(a), at(b), at(c)}, nearest.value_or(HUGE_VAL))) nearest = place;
        }
        for (std::uint64_t i = 0, count = run.lineCount(); i < count; ++i) {
            const std::uint64_t first = firstVertexOfLine(run.mode, i);
            addLine(seen(run.vertex(first)), seen(run.vertex((first + 1) % run.count)));
        }
        for (std::uint64_t i = 0; i < run.pointCount(); ++i) addPoint(seen(run.vertex(i)));
    }

    std::optional<double> nearest;

private:
    static std::uint64_t firstVertexOfLine(PrimitiveSet::Mode mode, std::uint64_t line) {
        switch (mode) {
            case PrimitiveSet::Mode::Lines: return 2 * line;
            case PrimitiveSet::Mode::LinesAdjacency: return 4 * line + 1;
            case PrimitiveSet::Mode::LineStripAdjacency: return line + 1;
            default: return line;
        }
    }

    /// A vertex that does not exist is not a number, and so fails every test.
    Vec3d at(std::int64_t vertex) const { return positions_.find(vertex).value_or(Vec3d{NAN, NAN, NAN}); }
    Vec3d seen(std::int64_t vertex) const { return frame_.seen(at(vertex)); }

    void addLine(const Vec3d& a, const Vec3d& b) {
        const Vec3d step = b - a;
        const double squaredLength = step.x * step.x + step.y * step.y;
        if (squaredLength == 0) return addPoint(a.z < b.z ? a : b);
        addPoint(a + step * std::clamp(-(a.x * step.x + a.y * step.y) / squaredLength, 0.0, 1.0));
    }

    void addPoint(const Vec3d& point) {
        if (std::hypot(point.x, point.y) <= ray_.spread * point.z) addHit(point.z);
    }

    void addHit(double place) {
        if (place >= 0 && place < nearest.value_or(HUGE_VAL)) nearest = place;
    }

    const PickingRay& ray_;
    RayFrame frame_;
    VertexPositions positions_;
};

}  // namespace

Vec3d PickingRay::at(double place) const { return origin + direction * place; }

PickingRay transformRay(const PickingRay& ray, const Matrix& matrix) {
    const Vec3d direction = transformDirection(ray.direction, matrix);
    return {transformPoint(ray.origin, matrix), direction, ray.spread * lengthOf(direction) / lengthOf(ray.direction)};
}

bool mayHit(const PickingRay& ray, const BoundingBoxd& box) {
    if (isEmpty(box)) return false;
    const double radius = lengthOf(box.maximum - box.minimum) / 2;
    const Vec3d offset = middleOf(box) - ray.origin;
    const double length = lengthOf(ray.direction);
    const double farthestPlace = (dot(offset, ray.direction) / length + radius) / length;
    const double distance = lengthOf(cross(offset, ray.direction)) / length;
    return farthestPlace >= 0 && distance <= radius * (1 + 1e-9) + ray.spread * farthestPlace;
}

std::optional<double> firstHit(const PickingRay& ray, const Geometry& geometry) {
    const Geometry& mesh = meshOf(geometry);
    HitSearch search(ray, mesh);
    for (const PrimitiveRun& run : runsOf(mesh)) search.add(run);
    return search.nearest;
}

}  // namespace osgserial
