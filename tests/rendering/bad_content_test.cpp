#include <osgserial/scene/direct_drawables.h>
#include <osgserial/scene/user_data.h>

#include <limits>

#include "studio.h"
#include "wrappers/random_graph.h"

namespace osgserial::test {

TEST_CASE("primitives with bad indices are reported once and the others are drawn") {
    const auto mesh = square(red);
    SECTION("beyond the array") {
        const std::vector<std::uint32_t> indices{0, 1, 2, 0, 4'000'000'000, 1, 0, 2, 3, 4, 5, 6};
        mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, indices)};
    }
    SECTION("a count that is too high") { as<DrawArrays>(mesh->primitiveSets[0])->count = 2'000'000'000; }
    SECTION("a start before the array") {
        const auto early = make<DrawArrays>(*as<DrawArrays>(mesh->primitiveSets[0]));
        early->first = -100'000;
        mesh->primitiveSets.push_back(early);
    }
    const Shot shot = shoot(holding({mesh, make<Geometry>(*mesh)}));
    CHECK(shot.covered() == 16 * 16);
    CHECK(shot.picture.statistics.triangles == 4);
    CHECK(shot.warnings == std::vector<std::string>{"primitives whose vertices are not in their arrays are left out"});
}

TEST_CASE("the highest index of its type restarts a strip") {
    const auto mesh = square(red);
    mesh->primitiveSets = {
        make<DrawElementsUByte>(PrimitiveSet::Mode::TriangleStrip, std::vector<std::uint8_t>{0, 1, 2, 255, 0, 2, 3})};
    const Shot shot = shoot(mesh);
    CHECK(shot.covered() == 16 * 16);
    CHECK(shot.warnings.empty());
}

TEST_CASE("an array that is too short is filled up") {
    const auto mesh = square(white);
    mesh->colorArray = make<Vec4Array>(std::vector{green});
    const Shot shot = shoot(mesh);
    CHECK(shot.at(0.3, 0.3) == green);
    CHECK(shot.warnings.size() == 1);
}

TEST_CASE("numbers that are not finite spoil only their own node") {
    constexpr float nothing = std::numeric_limits<float>::quiet_NaN();
    const Shot shot = shoot(holding(
        {square(red, {nothing, 0, 0}), movedBy(Matrix::translation({0, 0, nothing}), square(red)), square(green)}));
    CHECK(shot.at(0, 0) == green);
    CHECK(shot.covered() == 16 * 16);
}

TEST_CASE("what cannot be drawn is named once and the nodes inside an unknown class are drawn") {
    const std::string file = save(documentOf(holding({holding<CoordinateSystemNode>({square(green)})})), "osgt");
    const std::string known = "osg::CoordinateSystemNode";
    const auto scene = as<Group>(parse(std::string(file).replace(file.find(known), known.size(), "geo::Map")).root);
    scene->children.insert(scene->children.end(), {make<DrawPixels>(), make<DrawPixels>()});
    const Shot shot = shoot(scene);
    CHECK(shot.at(0, 0) == green);
    CHECK(shot.warnings ==
          std::vector<std::string>{"the unknown class \"geo::Map\" is not drawn, but the nodes inside it are",
                                   "osg::DrawPixels is not drawn"});
}

TEST_CASE("awkward values in every class of node and state leave a frame to draw") {
    const auto seed = GENERATE(range(0U, 20U));
    const auto scene = make<Group>();
    const auto objects = as<DefaultUserDataContainer>(randomGraph(seed, defaultFileVersion).root)->userObjects;
    for (const Ref<Object>& object : objects) {
        const auto subject = square(red);
        if (const auto attribute = as<StateAttribute>(object)) stateOf(*subject).attributes = {{attribute}};
        if (const auto state = as<StateSet>(object)) subject->stateSet = state;
        if (const auto primitives = as<PrimitiveSet>(object)) subject->primitiveSets = {primitives};
        if (const auto array = as<Array>(object)) subject->vertexArray = subject->normalArray = array;
        if (const auto group = as<Group>(object)) group->children.push_back(subject);
        scene->children.push_back(as<Node>(object) ? as<Node>(object) : subject);
    }
    CHECK(shoot(scene).picture.statistics.drawables > 300);
    CHECK(shoot(square(green)).at(0, 0) == green);
}

TEST_CASE("a deep graph and a cycle are drawn") {
    const auto bottom = holding({square(green)});
    Ref<Group> top = bottom;
    for (int i = 0; i < 100'000; ++i) top = holding({top});
    bottom->children.push_back(top);
    const Shot shot = shoot(top);
    bottom->children.clear();
    CHECK(shot.at(0, 0) == green);
    CHECK(shot.picture.statistics.drawables == 1);
}

TEST_CASE("a billion instances are cut short with a warning") {
    Ref<Node> top = holding({make<Geometry>()});
    for (int i = 0; i < 30; ++i) top = holding({top, top});
    const Shot shot = shoot(holding({square(green), top}));
    CHECK(shot.at(0, 0) == green);
    REQUIRE(shot.warnings.size() == 1);
    CHECK(contains(shot.warnings[0], "more instances than a frame can hold"));
}

}  // namespace osgserial::test
