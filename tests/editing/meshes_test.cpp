#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/vectors.h>

#include "support.h"

namespace osgserial::test {
namespace {

Ref<Geometry> onlyMeshOf(const Edited& result) {
    const auto meshes = objectsIn<Geometry>(result.root);
    REQUIRE(meshes.size() == 1);
    return meshes.front();
}

/// Each triangle has vertices of its own, with its normal.
Ref<Geometry> facetedCopyOf(const Ref<Geometry>& mesh) {
    const std::vector<Vec3d> corners = worldCorners(mesh);
    const auto points = make<Vec3Array>(std::vector<Vec3f>());
    const auto normals = make<Vec3Array>(std::vector<Vec3f>());
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3d* triangle = &corners[i / 3 * 3];
        points->elements.push_back(inFloats(corners[i]));
        normals->elements.push_back(inFloats(normalized(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]))));
    }
    const auto draw = make<DrawArrays>();
    draw->mode = PrimitiveSet::Mode::Triangles;
    draw->count = static_cast<std::int32_t>(corners.size());
    auto copy = make<Geometry>();
    copy->vertexArray = points;
    copy->normalArray = normals;
    copy->primitiveSets = {draw};
    return copy;
}

}  // namespace

TEST_CASE("smooth normals are shared by the vertices at one place and weighted by area") {
    const auto fold = triangleMesh();
    fold->vertexArray =
        make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {3, 0, 0}, {0, 1, 0}, {-0.0F, 0, 0}, {0, 2, 0}, {0, 0, 2}});
    as<DrawElementsUShort>(fold->primitiveSets[0])->indices = {0, 1, 2, 3, 4, 5};
    const auto normals = as<Vec3Array>(onlyMeshOf(edited(fold, "--smooth"))->normalArray);
    CHECK(normals->elements ==
          std::vector<Vec3f>{{0.8F, 0, 0.6F}, {0, 0, 1}, {0, 0, 1}, {0.8F, 0, 0.6F}, {1, 0, 0}, {1, 0, 0}});
}

TEST_CASE("smoothed meshes that share their positions share their normals unless those differ") {
    std::vector<Vec3f> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {5, 0, 0}, {5, 1, 0}, {5, 0, 1}, {0, 0, 1}};
    points.resize(20);
    const auto shared = make<Vec3Array>(points);
    const auto scene = make<Group>();
    for (const auto& corners : std::vector<std::vector<std::uint16_t>>{{0, 1, 2}, {3, 4, 5}, {0, 6, 1}}) {
        const auto mesh = triangleMesh();
        mesh->vertexArray = shared;
        as<DrawElementsUShort>(mesh->primitiveSets[0])->indices = corners;
        scene->children.push_back(mesh);
    }
    const Ref<Node> root = edited(scene, "--smooth").root;
    const std::vector<Ref<Geometry>> meshes = objectsIn<Geometry>(root);
    CHECK(worldCorners(root) == worldCorners(scene));
    REQUIRE(meshes.at(0)->normalArray == meshes.at(1)->normalArray);
    CHECK(as<Vec3Array>(meshes[0]->normalArray)->elements.at(0) == Vec3f{0, 0, 1});
    CHECK(as<Vec3Array>(meshes[0]->normalArray)->elements.at(3) == Vec3f{1, 0, 0});
    CHECK(as<Vec3Array>(meshes.at(2)->normalArray)->elements == std::vector<Vec3f>(3, {0, 1, 0}));
}

TEST_CASE("simplifying keeps the share asked for and the outline and each vertex's attributes") {
    const auto hill = hillMesh(32);
    const auto colours = make<Vec3Array>(as<Vec3Array>(hill->vertexArray)->elements);
    hill->colorArray = colours;
    hill->primitiveSets.push_back(
        make<DrawElementsUShort>(PrimitiveSet::Mode::Lines, std::vector<std::uint16_t>{0, 99}));

    const Edited result = edited(hill, "--simplify 0.25");
    const Ref<Geometry> mesh = onlyMeshOf(result);
    CHECK(result.warnings.empty());
    CHECK(worldCorners(mesh).size() <= 3 * 512);
    CHECK(worldCorners(mesh).size() > 3 * 480);
    const std::vector<Vec3f>& points = as<Vec3Array>(mesh->vertexArray)->elements;
    CHECK(points == as<Vec3Array>(mesh->colorArray)->elements);
    CHECK(std::ranges::count(points, 0.0F, &Vec3f::x) == 33);
    CHECK(points.size() < 400);
    CHECK(runsOf(*mesh).front().lineCount() == 1);
}

TEST_CASE("a faceted mesh can be simplified and so can one far from the origin") {
    CHECK(worldCorners(edited(facetedCopyOf(hillMesh(32)), "--simplify 0.25").root).size() <= 3 * 512);

    const auto hill = hillMesh(32);
    const auto far = make<Vec3dArray>(std::vector<Vec3d>());
    for (const Vec3f& point : as<Vec3Array>(hill->vertexArray)->elements)
        far->elements.push_back(inDoubles(point) * 0.01 + Vec3d{6378137, 0, 0});
    hill->vertexArray = far;
    const std::vector<Vec3d> corners = worldCorners(edited(hill, "--simplify 0.25").root);
    CHECK(corners.size() <= 3 * 512);
    CHECK(
        std::ranges::all_of(corners, [&](const Vec3d& each) { return std::ranges::count(far->elements, each) == 1; }));
}

TEST_CASE("simplifying one mesh leaves the arrays that it shares with another") {
    const auto hill = hillMesh(16);
    const auto dot = make<Geometry>();
    dot->vertexArray = hill->vertexArray;
    dot->primitiveSets = {make<DrawElementsUShort>(PrimitiveSet::Mode::Points, std::vector<std::uint16_t>{200})};
    const auto meshes = objectsIn<Geometry>(edited(groupOf({hill, dot, hill}), "--simplify 0.5").root);
    REQUIRE(meshes.size() == 2);
    CHECK(worldCorners(meshes[0]).size() <= 3 * 256);
    CHECK(as<Vec3Array>(meshes[1]->vertexArray)->elements == as<Vec3Array>(hill->vertexArray)->elements);
}

TEST_CASE("what cannot be simplified or smoothed stays and is counted") {
    const auto skinned = make<animation::RigGeometry>();
    skinned->sourceGeometry = hillMesh(8);
    const auto damaged = triangleMesh();
    as<DrawElementsUShort>(damaged->primitiveSets[0])->indices[2] = 3;
    const auto scene = groupOf({skinned, damaged});

    const Edited result = edited(scene, "--simplify 0.1 --smooth");
    CHECK(differences(documentOf(scene), documentOf(result.root)).empty());
    CHECK(contains(result.warnings, "not simplified: meshes with damaged arrays or special draws (1), skinned"));
    CHECK(contains(result.warnings, "not smoothed: meshes that draw vertices they lack (1), skinned"));
    CHECK(contains(edited(hillMesh(2), "--simplify 0.1").warnings, "simplified only to 6 of 8 triangles"));
}

}  // namespace osgserial::test
