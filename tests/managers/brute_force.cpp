#include "brute_force.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>

namespace osgserial::test {
namespace {

constexpr std::array allAxes{&Vec3d::x, &Vec3d::y, &Vec3d::z};

void include(BoundingBoxd& box, const Vec3d& point) {
    for (const auto axis : allAxes) {
        box.minimum.*axis = std::min(box.minimum.*axis, point.*axis);
        box.maximum.*axis = std::max(box.maximum.*axis, point.*axis);
    }
}

std::vector<Vec3d> eightCorners(const BoundingBoxd& box) {
    std::vector<Vec3d> corners;
    for (const double x : {box.minimum.x, box.maximum.x}) {
        for (const double y : {box.minimum.y, box.maximum.y}) {
            for (const double z : {box.minimum.z, box.maximum.z}) corners.push_back({x, y, z});
        }
    }
    return corners;
}

struct SolidFinder : NodeVisitor {
    bool enter(Node& node) override {
        const auto* geometry = dynamic_cast<const Geometry*>(&node);
        if (geometry == nullptr) return true;
        Matrix toWorld;
        for (const Ref<Node>& step : path()) toWorld = localMatrixOf(*step) * toWorld;
        BruteForce::Solid& solid = solids.emplace_back();
        solid.path.assign(path().begin(), path().end());
        BoundingBoxd own;
        const VertexPositions positions(*geometry);
        for (const PrimitiveRun& run : runsOf(*geometry)) {
            for (std::uint64_t number = 0; number < run.triangleCount(); ++number) {
                Triangle& triangle = solid.triangles.emplace_back();
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    const Vec3d vertex = positions.find(run.triangle(number)[corner]).value();
                    include(own, vertex);
                    triangle[corner] = transformPoint(vertex, toWorld);
                }
            }
        }
        for (const Vec3d& corner : eightCorners(own)) include(solid.bounds, transformPoint(corner, toWorld));
        return true;
    }

    std::vector<BruteForce::Solid> solids;
};

/// By Cramer's rule. Infinite for a miss.
double placeOn(const Triangle& triangle, const Vec3d& origin, const Vec3d& direction) {
    const Vec3d u = triangle[1] - triangle[0], v = triangle[2] - triangle[0], offset = origin - triangle[0];
    const auto volume = [](const Vec3d& a, const Vec3d& b, const Vec3d& c) { return dot(cross(a, b), c); };
    const double whole = volume(u, v, -direction);
    const double alongU = volume(offset, v, -direction) / whole, alongV = volume(u, offset, -direction) / whole;
    const double place = volume(u, v, offset) / whole;
    return alongU >= 0 && alongV >= 0 && alongU + alongV <= 1 && place >= 0 ? place : HUGE_VAL;
}

bool anEdgePierces(const BruteForce::Solid& piercing, const BruteForce::Solid& pierced) {
    for (const Triangle& edges : piercing.triangles) {
        for (const Triangle& face : pierced.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                if (placeOn(face, edges[i], edges[(i + 1) % 3] - edges[i]) <= 1) return true;
            }
        }
    }
    return false;
}

bool overlaps(const BoundingBoxd& a, const BoundingBoxd& b) {
    return std::ranges::none_of(
        allAxes, [&](auto axis) { return a.maximum.*axis < b.minimum.*axis || b.maximum.*axis < a.minimum.*axis; });
}

bool overlaps(const BoundingSphered& sphere, const BoundingBoxd& box) {
    Vec3d nearest;
    for (const auto axis : allAxes)
        nearest.*axis = std::clamp(sphere.center.*axis, box.minimum.*axis, box.maximum.*axis);
    return lengthOf(nearest - sphere.center) <= sphere.radius;
}

bool overlaps(const ConvexVolume& volume, const BoundingBoxd& box) {
    return std::ranges::all_of(volume.planes, [&](const Plane& plane) {
        return std::ranges::any_of(eightCorners(box), [&](const Vec3d& corner) {
            return plane.a * corner.x + plane.b * corner.y + plane.c * corner.z + plane.d >= 0;
        });
    });
}

}  // namespace

BruteForce::BruteForce(const Ref<Node>& root, std::uint32_t mask) {
    SolidFinder finder;
    finder.sharing = NodeVisitor::Sharing::EveryPath;
    finder.mask = mask;
    finder.traverse(root);
    solids_ = std::move(finder.solids);
}

std::map<NodePath, double> BruteForce::distancesAlong(const Ray& ray) const {
    std::map<NodePath, double> distances;
    for (const Solid& solid : solids_) {
        double nearest = HUGE_VAL;
        for (const Triangle& each : solid.triangles)
            nearest = std::min(nearest, placeOn(each, ray.origin, ray.direction));
        if (nearest < ray.end) distances[solid.path] = nearest * lengthOf(ray.direction);
    }
    return distances;
}

std::set<NodePath> BruteForce::within(const Region& region) const {
    std::set<NodePath> paths;
    for (const Solid& solid : solids_) {
        if (std::visit([&](const auto& figure) { return overlaps(figure, solid.bounds); }, region))
            paths.insert(solid.path);
    }
    return paths;
}

std::set<std::set<NodePath>> BruteForce::pairs(bool isExact) const {
    std::set<std::set<NodePath>> found;
    for (auto a = solids_.begin(); a != solids_.end(); ++a) {
        for (auto b = solids_.begin(); b != a; ++b) {
            if (overlaps(a->bounds, b->bounds) && (!isExact || anEdgePierces(*a, *b) || anEdgePierces(*b, *a)))
                found.insert(std::set<NodePath>{a->path, b->path});
        }
    }
    return found;
}

}  // namespace osgserial::test
