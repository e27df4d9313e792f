#include <osgserial/spatial/picking.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <cmath>

#include "sample_scenes.h"
#include "support/catch.h"

namespace osgserial::test {
namespace {

PickingRay downThrough(double x, double y, double spread = 0) { return {{x, y, 10}, {0, 0, -2}, spread}; }

}  // namespace

TEST_CASE("a ray hits a triangle from either side and misses the rest of its box") {
    const Ref<Geometry> mesh = triangleMesh();
    CHECK(firstHit(downThrough(0.25, 0.5), *mesh) == 5);
    CHECK(firstHit({{0.25, 0.5, -3}, {0, 0, 1}}, *mesh) == 3);
    CHECK_FALSE(firstHit(downThrough(0.75, 1.5), *mesh));
    CHECK_FALSE(firstHit({{0.25, 0.5, 3}, {0, 0, 1}}, *mesh));
    CHECK(firstHit(transformRay(downThrough(1, 2), scalingMatrix({0.25, 0.25, 0.25})), *mesh) == 5);

    CHECK(mayHit(downThrough(1, 2), {{0, 0, 0}, {1, 2, 0}}));
    CHECK_FALSE(mayHit(downThrough(3, 3), {{0, 0, 0}, {1, 2, 0}}));
    CHECK_FALSE(mayHit(downThrough(0, 0), {{0, 0, 20}, {1, 1, 21}}));
}

TEST_CASE("no ray slips through the edges of a fan") {
    std::vector<Vec3f> vertices{{0.1F, 0.2F, 0.3F}};
    for (int spoke = 0; spoke <= 50; ++spoke) {
        const float angle = static_cast<float>(spoke % 50) * 0.1256F;
        vertices.push_back({std::cos(angle), std::sin(angle), 0});
    }
    const Ref<Geometry> fan = figureOf(PrimitiveSet::Mode::TriangleFan, vertices);
    const Vec3d eye{0.3, -0.7, 9.1};
    int misses = 0;
    for (const Vec3f& tip : vertices) {
        for (int step = 0; step < 20; ++step) {
            const Vec3d onEdge = inDoubles(vertices[0]) + (inDoubles(tip) - inDoubles(vertices[0])) * (step / 20.0);
            if (std::abs(firstHit({eye, onEdge - eye}, *fan).value_or(0) - 1) > 1e-9) ++misses;
        }
    }
    CHECK(misses == 0);
}

TEST_CASE("a ray hits the nearest of the lines and points within its spread") {
    const std::vector<Vec3f> corners{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}};
    CHECK(firstHit(downThrough(2, 2.05, 0.01), *figureOf(PrimitiveSet::Mode::LineLoop, corners)) == 5);
    CHECK_FALSE(firstHit(downThrough(2, 2.1, 0.01), *figureOf(PrimitiveSet::Mode::LineLoop, corners)));
    CHECK_FALSE(firstHit(downThrough(2, 2.05, 0.01), *figureOf(PrimitiveSet::Mode::LineStrip, corners)));
    CHECK(firstHit(downThrough(0, 0, 0.01),
                   *figureOf(PrimitiveSet::Mode::Points, {{0, 0, 0}, {0.01F, 0, 4}, {1, 0, 6}})) == 3);
}

TEST_CASE("picking passes over vertices that a mesh does not have") {
    const Ref<Geometry> mesh = triangleMesh();
    mesh->primitiveSets = {
        make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, std::vector<std::uint16_t>{0, 1, 9})};
    CHECK_FALSE(firstHit(downThrough(0.25, 0.5), *mesh));
    mesh->primitiveSets = figureOf(PrimitiveSet::Mode::Triangles, {})->primitiveSets;
    as<DrawArrays>(mesh->primitiveSets.front())->count = 2'000'000'000;
    CHECK(firstHit(downThrough(0.25, 0.5), *mesh) == 5);
}

}  // namespace osgserial::test
