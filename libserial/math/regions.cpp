#include <osgserial/math/box_probes.h>
#include <osgserial/math/ray_frame.h>

#include <span>

namespace osgserial {
namespace {

/// Negative outside. A point on the plane counts as inside even after rounding.
double depthBehind(const Plane& plane, const Vec3d& point) {
    const Vec3d terms{plane.a * point.x, plane.b * point.y, plane.c * point.z};
    const double size = std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z) + std::abs(plane.d);
    const double depth = terms.x + terms.y + terms.z + plane.d;
    return std::abs(depth) <= size * 1e-14 ? 0 : depth;
}

bool survivesClipping(std::span<const Plane> planes, const Triangle& triangle) {
    for (const Plane& plane : planes) {
        if (std::ranges::all_of(triangle, [&](const Vec3d& corner) { return depthBehind(plane, corner) < 0; }))
            return false;
    }
    std::vector<Vec3d> polygon(triangle.begin(), triangle.end()), rest;
    for (const Plane& plane : planes) {
        rest.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3d &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
            const double before = depthBehind(plane, from), after = depthBehind(plane, to);
            if (before >= 0) rest.push_back(from);
            if (before * after < 0) rest.push_back(from + (to - from) * (before / (before - after)));
        }
        polygon.swap(rest);
    }
    return !polygon.empty();
}

bool touchesTriangle(const ConvexVolume& volume, const Triangle& triangle) {
    return survivesClipping(volume.planes, triangle);
}

bool touchesTriangle(const BoundingBoxd& box, const Triangle& triangle) {
    const auto& [low, high] = box;
    const std::array<Plane, 6> faces{{{1, 0, 0, -low.x},
                                      {-1, 0, 0, high.x},
                                      {0, 1, 0, -low.y},
                                      {0, -1, 0, high.y},
                                      {0, 0, 1, -low.z},
                                      {0, 0, -1, high.z}}};
    return survivesClipping(faces, triangle);
}

bool touchesTriangle(const BoundingSphered& sphere, const Triangle& triangle) {
    const Vec3d normal = normalized(normalOf(triangle));
    bool isOverFace = normal != Vec3d();
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        const Vec3d edge = triangle[(i + 1) % 3] - triangle[i], toCenter = sphere.center - triangle[i];
        const double share = edge == Vec3d() ? 0 : std::clamp(dot(toCenter, edge) / dot(edge, edge), 0.0, 1.0);
        if (lengthOf(toCenter - edge * share) <= sphere.radius) return true;
        isOverFace = isOverFace && dot(cross(edge, toCenter), normal) >= 0;
    }
    return isOverFace && std::abs(dot(sphere.center - triangle[0], normal)) <= sphere.radius;
}

}  // namespace

Vec3d Ray::at(double place) const { return origin + direction * place; }

ConvexVolume frustumOf(const View& view, double aspect) {
    const Matrix toEye = viewMatrixOf(view);
    const Matrix projection = projectionMatrixOf(view, aspect, 1, 2);
    const double acrossZoom = projection.rows[0].x, upZoom = projection.rows[1].y;
    ConvexVolume frustum;
    const std::array<Vec3d, 5> inwards{
        {{acrossZoom, 0, -1}, {-acrossZoom, 0, -1}, {0, upZoom, -1}, {0, -upZoom, -1}, {0, 0, -1}}};
    for (const Vec3d& inward : inwards) {
        const auto along = [&](const Vec4d& row) { return dot({row.x, row.y, row.z}, normalized(inward)); };
        const auto& [x, y, z, w] = toEye.rows;
        frustum.planes.push_back({along(x), along(y), along(z), along(w)});
    }
    return frustum;
}

bool touches(const Region& region, const BoundingBoxd& box) {
    return !isEmpty(box) && std::visit([&](const auto& figure) { return meets(figure, box); }, region);
}

bool touches(const Region& region, const Triangle& triangle) {
    return std::visit([&](const auto& figure) { return touchesTriangle(figure, triangle); }, region);
}

std::optional<double> firstHit(const Ray& ray, const BoundingBoxd& box) {
    const double entry = isEmpty(box) ? RayProbe::miss : RayProbe(ray).entryInto(box);
    return entry != RayProbe::miss ? std::optional(entry) : std::nullopt;
}

std::optional<double> firstHit(const Ray& ray, const Triangle& triangle) {
    return RayFrame(ray.origin, ray.direction).hitOn(triangle, ray.end);
}

}  // namespace osgserial
