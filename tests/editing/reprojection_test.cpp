#include <osgserial/editing/reprojection.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/substitutes.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "support.h"

namespace osgserial::test {
namespace {

/// Turns by a degree, scales a little, and bends as the Earth does.
Vec3d bent(const Vec3d& point) {
    const double x = 1.0004 * point.x + 0.017 * point.y, y = 1.0004 * point.y - 0.017 * point.x;
    return {x + 12.3, y - 45.6, point.z - (x * x + y * y) / (2 * 6378137)};
}

void bend(std::span<Vec3d> points) { std::ranges::transform(points, points.begin(), bent); }

Ref<Node> reprojected(const Ref<Node>& root, const PointMap& move = bend) {
    Document document = documentOf(root);
    edit::reproject(standardRegistry(), document, move);
    return as<Node>(roundTrip(document, "osgb").root);
}

/// How far a corner of the result is from the image of one of the source, at most. Their order does not count.
double largestMiss(const Ref<Node>& source, const Ref<Node>& result) {
    std::vector<Vec3d> wanted = worldCorners(source), found = worldCorners(result);
    REQUIRE(!wanted.empty());
    REQUIRE(wanted.size() == found.size());
    bend(wanted);
    const auto key = [](const Vec3d& point) { return point.x + std::sqrt(2.0) * point.y; };
    std::ranges::sort(wanted, {}, key);
    std::ranges::sort(found, {}, key);
    double miss = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) miss = std::max(miss, lengthOf(wanted[i] - found[i]));
    return miss;
}

std::size_t distinctCorners(const Ref<Node>& root) {
    std::set<std::tuple<double, double, double>> corners;
    for (const auto& [x, y, z] : worldCorners(root)) corners.emplace(x, y, z);
    return corners.size();
}

Ref<Node> hillAt(const Vec3d& corner, double cell) {
    return placed(scalingMatrix({cell, cell, 30}) * Matrix::translation(corner), hillMesh(20));
}

constexpr double allowedMiss = 1.1e-4;

}  // namespace

TEST_CASE("reprojection puts each vertex of a wide mesh at its image and opens no seam") {
    const Ref<Node> source = hillAt({-10000, -10000, 0}, 1000), result = reprojected(source);
    CHECK(largestMiss(source, result) < allowedMiss);
    CHECK(distinctCorners(result) == 21 * 21);
    for (const Ref<Geometry>& piece : objectsIn<Geometry>(result)) CHECK(as<Vec3Array>(piece->vertexArray));
}

TEST_CASE("reprojection keeps the precision of map coordinates in doubles") {
    const Ref<Geometry> mesh = triangleMesh();
    mesh->vertexArray = make<Vec3dArray>(
        std::vector<Vec3d>{{512345.6789, 412345.6781, 1}, {512445.1234, 412345, 2}, {512345, 412400.0003, 3}});
    CHECK(largestMiss(mesh, reprojected(mesh)) < allowedMiss);
}

TEST_CASE("reprojection of two scenes keeps their common vertices the same") {
    const auto sheet = [](float west) {
        const float east = west + 700;
        return figureOf(PrimitiveSet::Mode::Quads,
                        {{west, 0.3F, 1}, {east, 0.3F, 1}, {east, 99.7F, 2}, {west, 99.7F, 2}});
    };
    CHECK(distinctCorners(groupOf<Group>({reprojected(sheet(1200)), reprojected(sheet(1900))})) == 6);
}

TEST_CASE("reprojection keeps small instances shared and copies large ones") {
    const double cell = GENERATE(0.5, 40.0);
    const Ref<Node> shared = hillAt({}, cell);
    const auto source = groupOf<Group>(
        {placed(Matrix::translation({7000, 0, 0}), shared), placed(Matrix::translation({-3000, 5000, 0}), shared)});
    const std::vector<Vec3d> before = worldCorners(source);
    const Ref<Node> result = reprojected(source);
    CHECK(objectsIn<Geometry>(result).size() == (cell < 1 ? 1 : 2));
    CHECK(largestMiss(source, result) < allowedMiss);
    CHECK(worldCorners(source) == before);
}

TEST_CASE("reprojection keeps an array shared and drawables in geodes") {
    const Ref<Geometry> mesh = hillMesh(4);
    const auto geode = make<Geode>();
    geode->name = "site";
    geode->drawables = {mesh, make<Geometry>(*mesh)};
    const auto geodes = objectsIn<Geode>(reprojected(placed(Matrix::translation({9000, 0, 0}), geode)));
    REQUIRE(geodes.size() == 1);
    CHECK(geodes[0]->name == "site");
    CHECK(as<Geometry>(geodes[0]->drawables.at(0))->vertexArray ==
          as<Geometry>(geodes[0]->drawables.at(1))->vertexArray);
}

TEST_CASE("reprojection turns normals and scales the bounds and ranges of levels") {
    const Ref<Geometry> mesh = triangleMesh();
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>{{1, 0, 0}}, Array::Binding::Overall);
    const auto lod = groupOf<LOD>({mesh});
    lod->centerMode = CenterMode::UserDefinedCenter;
    lod->userBound = {{100, 0, 0}, 10};
    lod->ranges = {{10, 1000}};
    const Ref<Node> result = reprojected(placed(scalingMatrix({2, 2, 2}), lod), [](std::span<Vec3d> points) {
        for (Vec3d& point : points) point = Vec3d{-point.y, point.x, point.z} * 0.25;
    });
    const Ref<LOD> moved = objectsIn<LOD>(result).at(0);
    CHECK(areClose({moved->userBound.center}, {{0, 50, 0}}));
    CHECK(moved->userBound.radius == Approx(5));
    CHECK(moved->ranges == std::vector<LOD::Range>{{5, 500}});
    CHECK(as<Vec3Array>(objectsIn<Geometry>(result).at(0)->normalArray)->elements == std::vector<Vec3f>{{0, 1, 0}});
}

TEST_CASE("reprojection bends a height field below a light") {
    const auto field = make<HeightField>();
    field->size = {3, 3};
    field->xInterval = field->yInterval = 900;
    field->heights = make<FloatArray>(std::vector<float>(9, 5));
    const auto ground = make<ShapeDrawable>();
    ground->shape = field;
    const Ref<Node> result = reprojected(groupOf<LightSource>({ground}));
    CHECK(objectsIn<LightSource>(result).size() == 1);
    CHECK(largestMiss(geometryOf(tessellate(*field)), result) < allowedMiss);
}

TEST_CASE("reprojection leaves a mesh the coordinates that its texture is made from") {
    const Ref<Geometry> mesh = hillMesh(20);
    mesh->stateSet = make<StateSet>();
    mesh->stateSet->textureModes = {{{GlEnum::TextureGenS}}};
    const Ref<Node> source = placed(scalingMatrix({10, 10, 1}) * Matrix::translation({5000, 0, 0}), mesh);
    const Ref<Node> result = reprojected(source);
    CHECK(largestMiss(source, result) < allowedMiss);
    CHECK(areClose(worldCorners(objectsIn<Geometry>(result).at(0)), worldCorners(mesh), 0.01));
}

TEST_CASE("reprojection moves a node that loads files as a whole and tells the error") {
    const Ref<PagedLOD> tile = pagedLevels({"coarse", "fine.osgb"});
    tile->userBound = {{0, 0, 0}, 1000};
    Document document = documentOf(tile);
    CHECK(edit::reproject(standardRegistry(), document, bend) == Approx(2e6 / (2 * 6378137)).epsilon(0.01));
    CHECK(as<MatrixTransform>(document.root)->children.at(0) == tile);
}

TEST_CASE("reprojection passes over vertices that are not finite and ends on endless instances") {
    const Ref<Geometry> mesh = triangleMesh();
    as<Vec3Array>(mesh->vertexArray)->elements.push_back({NAN, 0, 0});
    const Ref<Node> result = reprojected(
        doubled(mesh, 40), [](std::span<Vec3d> points) { CHECK(std::ranges::all_of(points, isFinite<Vec3d>)); });
    CHECK(objectsIn<Geometry>(result).size() == 1);
    CHECK(largestMiss(mesh, reprojected(mesh)) < allowedMiss);
}

}  // namespace osgserial::test
