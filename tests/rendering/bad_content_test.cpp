#include <osgserial/scene/camera.h>
#include <osgserial/scene/direct_drawables.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shadow.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/user_data.h>

#include <limits>

#include "studio.h"
#include "wrappers/random_graph.h"

namespace osgserial::test {
namespace {

Ref<Node> doubled(Ref<Node> node, int times) {
    for (int i = 0; i < times; ++i) node = holding({node, node});
    return node;
}

void showWithin(const Ref<Node>& scene, const Limits& limits) {
    sharedCanvas().show({.root = scene, .registry = &standardRegistry(), .limits = limits});
}

Shot frameOf(const Studio& studio = {}) { return {sharedCanvas().draw(studio.view, studio.settings, 1)}; }

std::string refusalOfFrame() {
    const Error error = errorOf([] { frameOf(); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    return error.what();
}

}  // namespace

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

TEST_CASE("a frame of a billion instances is refused", "[renders]") {
    showWithin(doubled(make<Geometry>(), 30), {});
    CHECK(contains(refusalOfFrame(), "limit \"instances\""));
    showWithin(doubled(make<Group>(), 30), {.maxInstances = 1000});
    CHECK(contains(refusalOfFrame(), "limit \"instances\""));
    std::vector<Vec3f> cloud(10'000);
    cloud.back() = {1, 1, 0};
    showWithin(doubled(unlitMesh(PrimitiveSet::Mode::Points, cloud), 30), {});
    CHECK(contains(refusalOfFrame(), "limit \"triangles\""));
}

TEST_CASE("the limit on triangles counts every pass and every instance of a frame", "[renders]") {
    Ref<Node> scene = doubled(square(green), 5);
    std::uint64_t triangles = 64;
    SECTION("in the view") {}
    SECTION("of a primitive set") {
        const auto mesh = square(green);
        mesh->primitiveSets[0]->numInstances = 32;
        scene = mesh;
    }
    SECTION("into a texture") {
        const auto texture = make<Texture2D>();
        texture->width = texture->height = 16;
        const auto camera = holding<Camera>({scene});
        camera->renderOrder.stage = Camera::RenderOrder::Stage::PreRender;
        camera->attachments = {{.kind = Camera::Attachment::Kind::Texture, .image = {}, .texture = texture}};
        scene = holding({camera, scene});
        triangles = 128;
    }
    SECTION("with shadows") {
        const auto shadowed = holding<shadow::ShadowedScene>({scene});
        shadowed->shadowTechnique = make<shadow::ShadowMap>();
        scene = shadowed;
        triangles = 192;
    }
    SECTION("into an impostor") {
        const auto impostor = holding<sim::Impostor>({scene});
        impostor->ranges = {{0, 1e6F}};
        impostor->threshold = 5;
        scene = impostor;
        triangles = 66;
    }
    showWithin(scene, {.maxTriangles = triangles});
    CHECK(frameOf().picture.statistics.triangles >= triangles);
    showWithin(scene, {.maxTriangles = triangles - 1});
    CHECK(contains(refusalOfFrame(), "limit \"triangles\""));
}

TEST_CASE("what is out of view or out of range does not count towards a frame", "[renders]") {
    const Ref<Node> billion = doubled(square(red), 30);
    const auto levels = holding<LOD>({billion, square(green)});
    levels->ranges = {{0, 5}, {5, 100}};
    showWithin(holding({levels, movedBy(Matrix::translation({100, 0, 0}), billion)}),
               {.maxInstances = 100, .maxTriangles = 2});
    CHECK(frameOf().at(0, 0) == green);
}

TEST_CASE("a refused frame leaves nothing behind that spoils the next", "[renders]") {
    const auto impostor = holding<sim::Impostor>({square(green)});
    impostor->ranges = {{0, 1e6F}};
    impostor->threshold = 5;
    // Every path has a state of its own.
    Ref<Node> crowd = square(red);
    for (int i = 0; i < 30; ++i) {
        const auto left = holding({crowd}), right = holding({crowd});
        setMode(*left, GlEnum::Blend);
        setMode(*right, GlEnum::CullFace);
        crowd = holding({left, right});
    }
    showWithin(holding({impostor, movedBy(Matrix::translation({1.8, 0, 0}), crowd)}), {.maxInstances = 1000});
    CHECK(contains(refusalOfFrame(), "limit \"instances\""));

    Studio aside;
    aside.view.center = {-1.5, 0, 0};
    CHECK(frameOf(aside).at(1.5, 0) == green);
}

TEST_CASE("a frame has a thousand cameras unless the limit on instances is raised", "[renders]") {
    const auto camera = make<Camera>();
    camera->clearMask = 0;
    camera->cullingActive = false;
    const auto scene = holding({doubled(camera, 10), square(green)});
    showWithin(scene, {});
    CHECK(contains(refusalOfFrame(), "too many cameras for the limit \"instances\""));
    showWithin(scene, {.maxInstances = 8'000'000});
    CHECK(frameOf().at(0, 0) == green);
}

}  // namespace osgserial::test
