#include <osgserial/core/dismantle.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/text.h>
#include <osgserial/spatial/transforms.h>

#include "support.h"

namespace osgserial::test {
namespace {

/// With a state set, a material and a texture of its own.
Ref<Geometry> paintedMesh(float red) {
    auto mesh = triangleMesh();
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall);
    mesh->stateSet = texturedWith({pixelsCalled("skin")})->stateSet;
    const auto material = make<Material>();
    material->diffuse.front.x = material->diffuse.back.x = red;
    mesh->stateSet->attributes = {{material}};
    return mesh;
}

std::size_t meshesAfterOptimizing(const Ref<Node>& scene) {
    return objectsIn<Geometry>(edited(scene, "--optimize").root).size();
}

}  // namespace

TEST_CASE("equal state is shared and meshes are batched by material") {
    const auto scene = groupOf({paintedMesh(1), paintedMesh(0), groupOf({paintedMesh(1)}), paintedMesh(0)});
    const Ref<Node> root = edited(scene, "--optimize").root;
    CHECK(objectsIn<Geometry>(root).size() == 2);
    CHECK(objectsIn<StateSet>(root).size() == 2);
    CHECK(objectsIn<Texture>(root).size() == 1);
    CHECK(objectsIn<Group>(root).size() == 1);
    CHECK(worldCorners(root) == worldCorners(scene));
}

TEST_CASE("a batch takes in moved and turned meshes with their normals") {
    const Matrix turned = rotationMatrix({1, 0, 0, 1}) * Matrix::translation({5, 0, 0});
    const auto scene =
        groupOf({placed(Matrix::translation({0, 7, 0}), paintedMesh(1)), placed(turned, paintedMesh(1))});
    const Ref<Node> root = edited(scene, "--optimize").root;
    REQUIRE(objectsIn<Geometry>(root).size() == 1);
    CHECK(areClose(worldCorners(root), worldCorners(scene)));
    const auto normals = viewOf(objectsIn<Geometry>(root)[0]->normalArray.get()).value();
    CHECK(areClose({normals.point(0), normals.point(3)}, {{0, 0, 1}, {0, -1, 0}}));
}

TEST_CASE("a batch keeps every binding and primitive mode") {
    using Mode = PrimitiveSet::Mode;
    const Vec4f red{1, 0, 0, 1};
    const Vec4f green{0, 1, 0, 1};
    const Vec4f blue{0, 0, 1, 1};
    const auto bySet = triangleMesh();
    bySet->primitiveSets.push_back(make<DrawElementsUByte>(Mode::LineLoop, Bytes{0, 1, 2}));
    bySet->colorArray = make<Vec4Array>(std::vector{red, green}, Array::Binding::PerPrimitiveSet);
    const auto byPrimitive = triangleMesh();
    byPrimitive->primitiveSets = {make<DrawElementsUByte>(Mode::Points, Bytes{0, 0})};
    byPrimitive->colorArray = make<Vec4Array>(std::vector{red, blue}, Array::Binding::PerPrimitive);
    byPrimitive->oldStyleUses = {
        {Geometry::Attribute::Color, 0, make<UByteArray>(Bytes{1, 0}), Array::Binding::PerPrimitive}};
    const auto geode = make<Geode>();
    geode->drawables = {bySet, byPrimitive};
    Document old = documentOf(geode);
    old.header.version = 80;
    const TemporaryFolder folder;
    write(old, folder / "old.osgb");

    const auto meshes = objectsIn<Geometry>(converted(folder, "old.osgb --optimize").root);
    REQUIRE(meshes.size() == 1);
    std::vector<Mode> modes;
    std::vector<Vec4f> colours;
    for (const PrimitiveRun& run : runsOf(*meshes[0])) {
        modes.push_back(run.mode);
        for (std::uint64_t i = 0; i < run.count; ++i)
            colours.push_back(
                as<Vec4Array>(meshes[0]->colorArray)->elements.at(static_cast<std::size_t>(run.vertex(i))));
    }
    CHECK(modes == std::vector{Mode::Triangles, Mode::LineLoop, Mode::Points});
    CHECK(colours == std::vector{red, red, red, green, green, green, blue, red});
}

TEST_CASE("meshes stay apart where a batch could look or behave differently") {
    const auto first = paintedMesh(1);
    const auto second = paintedMesh(1);
    const auto holder = groupOf({second});
    const auto scene = groupOf({first, holder});
    REQUIRE(meshesAfterOptimizing(scene) == 1);

    SECTION("blending") {
        scene->stateSet = make<StateSet>();
        scene->stateSet->modes = {{GlEnum::Blend}};
    }
    SECTION("shaders") {
        scene->stateSet = make<StateSet>();
        scene->stateSet->attributes = {{make<Program>()}};
    }
    SECTION("text that is drawn in between") { scene->children = {first, make<text::Text>(), holder}; }
    SECTION("a switch") { scene->children = {groupOf<Switch>({first, second})}; }
    SECTION("instances") { scene->children.push_back(holder); }
    SECTION("a callback") { holder->updateCallback = make<NodeCallback>(); }
    SECTION("a mask") { holder->nodeMask = 1; }
    SECTION("state that may change") { second->stateSet->dataVariance = DataVariance::Dynamic; }
    SECTION("a scale") { holder->children = {placed(scalingMatrix({2, 2, 2}), second)}; }
    SECTION("a long way") { holder->children = {placed(Matrix::translation({6378137, 0, 0}), second)}; }
    CHECK(meshesAfterOptimizing(scene) == 2);
}

TEST_CASE("every change survives a cycle and a billion instances") {
    const auto loop = groupOf({paintedMesh(1), paintedMesh(1)});
    const Ref<Node> scene = doubled(loop, 30);
    loop->children.push_back(scene);
    const Ref<Node> root = edited(scene, "--lod 0 --scale 2 --simplify 0.9 --smooth --optimize").root;
    CHECK(objectsIn<Geometry>(root).size() == 1);
    for (const Ref<Node>& each : {scene, root}) dismantle(standardRegistry(), each);
}

}  // namespace osgserial::test
