#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/indirect_draw.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>
#include <numbers>

#include "sample_scenes.h"
#include "support/catch.h"

namespace osgserial::test {
namespace {

using Mode = PrimitiveSet::Mode;
using Triangles = std::vector<std::array<std::int64_t, 3>>;

Quat turnAboutZ(double degrees) {
    const double half = degrees * std::numbers::pi / 360;
    return {0, 0, std::sin(half), std::cos(half)};
}

void checkNear(const Vec3d& actual, const Vec3d& expected) {
    CAPTURE(actual.x, actual.y, actual.z);
    CHECK(std::hypot(actual.x - expected.x, actual.y - expected.y, actual.z - expected.z) < 1e-5);
}

void checkBounds(const Ref<Node>& scene, const Vec3d& minimum, const Vec3d& maximum) {
    const BoundingBoxd box = worldBounds(NodeGraph(scene));
    checkNear(box.minimum, minimum);
    checkNear(box.maximum, maximum);
}

Triangles trianglesOf(const PrimitiveSet& set) {
    Triangles triangles;
    for (const PrimitiveRun& run : runsOf(set)) {
        for (std::uint64_t i = 0; i < run.triangleCount(); ++i) triangles.push_back(run.triangle(i));
    }
    return triangles;
}

Triangles trianglesOf(Mode mode, int count) {
    DrawArrays set;
    set.mode = mode;
    set.count = count;
    return trianglesOf(set);
}

Ref<Node> drawn(const Ref<Shape>& shape) {
    auto drawable = make<ShapeDrawable>();
    drawable->shape = shape;
    return drawable;
}

Ref<HeightField> gridOfFourHeights() {
    auto field = make<HeightField>();
    field->size = {2, 2};
    field->heights = make<FloatArray>(std::vector<float>{5, 6, 7, 8});
    return field;
}

TEST_CASE("every mode gives its triangles with one winding") {
    CHECK(trianglesOf(Mode::Triangles, 7) == Triangles{{0, 1, 2}, {3, 4, 5}});
    CHECK(trianglesOf(Mode::TriangleStrip, 5) == Triangles{{0, 1, 2}, {2, 1, 3}, {2, 3, 4}});
    CHECK(trianglesOf(Mode::TriangleFan, 4) == Triangles{{0, 1, 2}, {0, 2, 3}});
    CHECK(trianglesOf(Mode::Polygon, 4) == Triangles{{0, 1, 2}, {0, 2, 3}});
    CHECK(trianglesOf(Mode::Quads, 9) == Triangles{{0, 1, 2}, {0, 2, 3}, {4, 5, 6}, {4, 6, 7}});
    CHECK(trianglesOf(Mode::QuadStrip, 5) == Triangles{{0, 1, 2}, {2, 1, 3}});
    CHECK(trianglesOf(Mode::TrianglesAdjacency, 6) == Triangles{{0, 2, 4}});
    CHECK(trianglesOf(Mode::TriangleStripAdjacency, 8) == Triangles{{0, 2, 4}, {4, 2, 6}});
    CHECK(trianglesOf(Mode::LineStrip, 6).empty());
    CHECK(trianglesOf(Mode::TriangleStrip, 1).empty());
    CHECK(trianglesOf(Mode::Triangles, -3).empty());
}

TEST_CASE("each length and each indirect command is a run of its own") {
    DrawArrayLengths lengths;
    lengths.mode = Mode::TriangleFan;
    lengths.first = 10;
    lengths.lengths = {3, 4};
    CHECK(trianglesOf(lengths) == Triangles{{10, 11, 12}, {13, 14, 15}, {13, 15, 16}});

    const auto buffer = make<DefaultIndirectCommandDrawElements>();
    buffer->commands = {{.count = 3, .firstIndex = 1, .baseVertex = 100}, {.count = 999, .firstIndex = 3}};
    MultiDrawElementsIndirectUByte indirect;
    indirect.mode = Mode::Triangles;
    indirect.indices = {9, 8, 7, 6, 5, 4};
    indirect.commandArray = buffer;
    CHECK(trianglesOf(indirect) == Triangles{{108, 107, 106}, {6, 5, 4}});
}

TEST_CASE("positions come from any type of array and through old-style indices") {
    Geometry mesh;
    mesh.vertexArray = make<Vec2sArray>(std::vector<Vec2s>{{1, 2}, {3, -4}});
    CHECK(VertexPositions(mesh).find(1) == Vec3d{3, -4, 0});
    CHECK(!VertexPositions(mesh).find(2));
    CHECK(!VertexPositions(mesh).find(-1));

    mesh.oldStyleUses.push_back({.indices = make<UByteArray>(std::vector<std::uint8_t>{1, 7, 0})});
    CHECK(VertexPositions(mesh).find(2) == Vec3d{1, 2, 0});
    CHECK(!VertexPositions(mesh).find(1));
}

TEST_CASE("an inverse undoes its matrix and a flat matrix has none") {
    const Matrix matrix = scalingMatrix({2, 3, 4}) * rotationMatrix(turnAboutZ(90)) * Matrix::translation({5, 6, 7});
    checkNear(transformPoint({1, 1, 1}, matrix), {2, 8, 11});
    checkNear(transformPoint({2, 8, 11}, inverseOf(matrix).value_or(Matrix())), {1, 1, 1});
    CHECK(!inverseOf(scalingMatrix({1, 0, 1})));
}

TEST_CASE("bounds go through every kind of transform") {
    const auto posed = groupOf<PositionAttitudeTransform>({triangleMesh()});
    posed->pivotPoint = {1, 0, 0};
    posed->scale = {2, 2, 2};
    posed->attitude = turnAboutZ(90);
    posed->position = {10, 0, 0};
    checkBounds(posed, {6, -2, 0}, {10, 0, 0});

    const auto label = groupOf<AutoTransform>({triangleMesh()});
    label->position = {0, 0, 3};
    checkBounds(label, {0, 0, 3}, {1, 2, 3});

    const auto joint = groupOf<sim::DofTransform>({triangleMesh()});
    joint->scale = {1, 1, 1};
    joint->rotation = {std::numbers::pi_v<float>, 0, 0};
    joint->putMatrix = Matrix::translation({-1, 0, 0});
    checkBounds(joint, {1, -2, 0}, {2, 0, 0});

    const auto display = groupOf<Camera>({placed(Matrix::translation({500, 500, 0}), triangleMesh())});
    display->referenceFrame = ReferenceFrame::Absolute;
    checkBounds(groupOf({display, triangleMesh()}), {0, 0, 0}, {1, 2, 0});
}

TEST_CASE("rotations that undo each other leave the bounds tight") {
    const Ref<Node> turned = placed(rotationMatrix(turnAboutZ(45)), triangleMesh());
    checkBounds(placed(rotationMatrix(turnAboutZ(-45)), turned), {0, 0, 0}, {1, 2, 0});
}

TEST_CASE("bounds leave out vertices that are unused or absent or not finite") {
    const auto mesh = triangleMesh();
    auto& vertices = as<Vec3Array>(mesh->vertexArray)->elements;
    vertices.insert(vertices.end(), {{99, 99, 99}, {NAN, 0, 50}});
    const auto overlong = make<DrawArrays>();
    overlong->first = 4;
    overlong->count = 2'000'000'000;
    mesh->primitiveSets.push_back(overlong);
    checkBounds(mesh, {0, 0, 0}, {1, 2, 0});
}

TEST_CASE("shapes and terrain have bounds") {
    const auto cone = make<Cone>();
    cone->height = 4;
    checkBounds(drawn(cone), {-1, -1, -1}, {1, 1, 3});
    checkBounds(placed(rotationMatrix(turnAboutZ(45)), drawn(make<Capsule>())), {-1, -1, -1.5}, {1, 1, 1.5});

    const auto field = gridOfFourHeights();
    field->origin = {100, 0, 0};
    field->xInterval = 30;
    checkBounds(drawn(field), {100, 0, 5}, {130, 1, 8});

    const auto layer = make<terrain::HeightFieldLayer>();
    layer->heightField = gridOfFourHeights();
    const auto tile = make<terrain::TerrainTile>();
    tile->elevationLayer = layer;
    tile->locator = make<terrain::Locator>();
    tile->locator->transform = scalingMatrix({std::numbers::pi / 2, std::numbers::pi / 2, 1});
    tile->locator->coordinateSystemType = terrain::Locator::CoordinateSystemType::Geocentric;
    checkBounds(tile, {0, 0, 0}, {6378137 + 5, 6378137 + 6, 6356752.3142 + 8});
}

TEST_CASE("the bounds of a billboard hold it however it turns") {
    const auto billboard = make<Billboard>();
    billboard->drawables = {nullptr, triangleMesh()};
    billboard->positions = {{}, {10, 0, 0}};
    billboard->axis = {0, 1, 0};
    checkBounds(billboard, {9, 0, -1}, {11, 2, 1});
}

TEST_CASE("a user bound stands for the levels in other files") {
    const auto paged = groupOf<PagedLOD>({triangleMesh()});
    paged->userBound = {{0, 0, 0}, 10};
    checkBounds(paged, {0, 0, 0}, {1, 2, 0});
    paged->fileNames = {"", "finer.osgb"};
    checkBounds(paged, {-10, -10, -10}, {10, 10, 10});
    checkNear(worldBounds(NodeGraph(paged), BoundsOf::Content).maximum, {1, 2, 0});
}

TEST_CASE("a graph may be cyclic or very deep or have countless instances") {
    const auto loop = groupOf({triangleMesh()});
    loop->children.push_back(groupOf({loop}));
    CHECK(NodeGraph(loop).cycles.size() == 1);
    checkBounds(loop, {0, 0, 0}, {1, 2, 0});
    loop->children.clear();

    Ref<Node> deep = triangleMesh();
    for (int level = 0; level < 50'000; ++level) deep = placed(Matrix::translation({1, 0, 0}), deep);
    checkBounds(deep, {50'000, 0, 0}, {50'001, 2, 0});

    CHECK(NodeGraph(doubled(triangleMesh(), 40)).entries.front().instances == std::uint64_t{1} << 40);
    CHECK(NodeGraph(doubled(triangleMesh(), 70)).entries.front().instances == UINT64_MAX);
    checkBounds(placed(rotationMatrix(turnAboutZ(90)), doubled(triangleMesh(), 70)), {-2, 0, 0}, {0, 1, 0});
}

}  // namespace
}  // namespace osgserial::test
