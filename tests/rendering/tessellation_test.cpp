#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/tessellation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>

#include "support/catch.h"

namespace osgserial::test {
namespace {

/// Negative if the surface is wound inwards, and not a number if a normal disagrees with its triangle.
double enclosedVolume(const Surface& surface) {
    double volume = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t n) { return inDoubles(surface.positions.at(surface.indices[i + n])); };
        const Vec3d facing = cross(corner(1) - corner(0), corner(2) - corner(0));
        if (dot(facing, inDoubles(surface.normals.at(surface.indices[i]))) <= 0) return std::nan("");
        volume += dot(corner(0), facing) / 6;
    }
    return volume;
}

Ref<HeightField> threeByThree(std::vector<float> heights) {
    auto field = make<HeightField>();
    field->size = {3, 3};
    field->heights = make<FloatArray>(std::move(heights));
    return field;
}

}  // namespace

TEST_CASE("each solid is closed and faces outwards and has its volume") {
    constexpr double pi = std::numbers::pi;
    const auto hasVolume = [](auto shape, double volume) {
        shape.center = {3, -2, 1};
        if constexpr (requires { shape.rotation; }) shape.rotation = {0.1, 0.2, 0.3, 0.9};
        return std::abs(enclosedVolume(tessellate(shape)) / volume - 1) < 0.015;
    };
    CHECK(hasVolume(Box(), 1));
    CHECK(hasVolume(Sphere(), 4 * pi / 3));
    CHECK(hasVolume(Cone(), pi / 3));
    CHECK(hasVolume(Cylinder(), pi));
    CHECK(hasVolume(Capsule(), 7 * pi / 3));
}

TEST_CASE("hints set the detail and the sides of a shape") {
    TessellationHints hints;
    CHECK(tessellate(Cylinder(), &hints).indices.size() == 3 * 4 * 40);
    hints.detailRatio = 0.5F;
    CHECK(tessellate(Cylinder(), &hints).indices.size() == 3 * 4 * 20);
    hints.detailRatio = 1e30F;
    CHECK(tessellate(Cylinder(), &hints).indices.size() == 3 * 4 * 1000);
    hints.detailRatio = 1;
    std::swap(hints.createFrontFace, hints.createBackFace);
    CHECK(enclosedVolume(tessellate(Sphere(), &hints)) < -4.1);
}

TEST_CASE("a height field has a skirt and ends where its heights do") {
    const auto field = threeByThree({0, 0, 0, 0, 7, 0, 0, 0, 0});
    field->xInterval = 2;
    field->origin = {10, 20, 30};
    CHECK(tessellate(*field).positions.at(4) == Vec3f{12, 21, 37});
    CHECK(tessellate(*field).indices.size() == 3 * 8);
    field->skirtHeight = 5;
    CHECK(tessellate(*field).indices.size() == 3 * (8 + 16));
    CHECK(tessellate(*field).positions.back().z == 25);
    CHECK(tessellate(*threeByThree(std::vector<float>(7))).indices.size() == 3 * 4);
}

TEST_CASE("a composite holds its parts and a mesh loses the triangles with bad indices") {
    const auto mesh = make<TriangleMesh>();
    mesh->vertices = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    mesh->indices = make<IntArray>(std::vector{0, 1, 2, 0, 1, 3, -1, 1, 2});
    CompositeShape composite;
    composite.children = {mesh, make<Box>(), nullptr};
    CHECK(tessellate(composite).indices.size() == 3 * (1 + 12));
}

TEST_CASE("a terrain tile lies on the planet and has holes where it has no data") {
    const auto layer = make<terrain::HeightFieldLayer>();
    layer->heightField = threeByThree({-9999, 0, 0, 0, 100, 0, 0, 0, 0});
    layer->validity = terrain::NoDataValue{-9999};
    layer->locator = make<terrain::Locator>();
    layer->locator->coordinateSystemType = terrain::Locator::CoordinateSystemType::Geocentric;
    layer->locator->transform = Matrix::translation({-0.5, -0.5, 0}) * scalingMatrix({0.001, 0.001, 1});
    terrain::TerrainTile tile;
    tile.elevationLayer = layer;
    terrain::Terrain terrain;
    terrain.verticalScale = 2;
    const Surface surface = tessellate(tile, &terrain);
    CHECK(surface.origin == Vec3d{6378137, 0, 0});
    CHECK(surface.positions.at(3) == Vec3f{200, 0, 0});
    CHECK(surface.indices.size() == 3 * 7);
}

}  // namespace osgserial::test
