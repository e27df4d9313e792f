#include <osgserial/assets/raster.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/shown.h>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

using Slots = std::vector<std::size_t>;

Slots slotsIn(const DetailLevels::Choice& choice) {
    Slots slots;
    for (const DetailLevel* level : choice) slots.push_back(level->slot);
    return slots;
}

Ref<ShapeDrawable> ballNamed(const std::string& name, const Vec3f& center = {}) {
    const auto sphere = make<Sphere>();
    sphere->center = center;
    sphere->radius = 1;
    auto ball = make<ShapeDrawable>();
    ball->name = name;
    ball->shape = sphere;
    return ball;
}

std::string namesShownIn(const Ref<Object>& root, const Viewing& viewing = {}) {
    std::string names;
    forEachShown(root, viewing, [&](const Shown& item) { names += item.path.back()->name; });
    return names;
}

TEST_CASE("the finest level is all that shows for most of the last range to begin") {
    const auto finestOf = [](LOD::RangeMode mode, std::vector<LOD::Range> ranges) {
        LOD lod;
        lod.rangeMode = mode;
        lod.ranges = std::move(ranges);
        return slotsIn(DetailLevels(lod).finest());
    };
    using enum LOD::RangeMode;
    CHECK(finestOf(DistanceFromEyePoint, {{100, 1e30F}, {0, 100}}) == Slots{1});
    CHECK(finestOf(DistanceFromEyePoint, {{0, 100}, {90, 1000}}) == Slots{0});
    CHECK(finestOf(DistanceFromEyePoint, {{0, 1000}, {1, 100}}) == Slots{0, 1});
    CHECK(finestOf(DistanceFromEyePoint, {{1, 1000}, {0, 100}, {5, 5}}) == Slots{0, 1});
    CHECK(finestOf(PixelSizeOnScreen, {{0, 110}, {100, 1e30F}, {100, 1e10F}}) == Slots{1, 2});
    CHECK(finestOf(PixelSizeOnScreen, {{0, 1e6F}, {20, 1e30F}}) == Slots{0, 1});
    CHECK(finestOf(PixelSizeOnScreen, {{0, 1e6F}, {1e6F, 1e30F}}) == Slots{1});
    CHECK(finestOf(PixelSizeOnScreen, {{NAN, 1}, {3, 2}}).empty());
}

TEST_CASE("a whole coarser stage stands in for one that is missing in part, or blank as a whole") {
    LOD lod;
    lod.ranges = {{100, 200}, {100, 200}, {0, 100}, {0, 100}, {200, 300}};
    const DetailLevels levels(lod);
    const auto shownWith = [&](std::string_view contents) {
        return slotsIn(levels.withStandIns(levels.finest(), [&](const DetailLevel& level) {
            const char content = contents[level.slot];
            return content == 'x' ? LevelContent::Missing : content == '_' ? LevelContent::Blank : LevelContent::Drawn;
        }));
    };
    CHECK(shownWith("ooo_o") == Slots{2, 3});
    CHECK(shownWith("oo__o") == Slots{0, 1});
    CHECK(shownWith("oooxo") == Slots{0, 1});
    CHECK(shownWith("xooxo") == Slots{4});
    CHECK(shownWith("xooxx") == Slots{2, 3});
}

TEST_CASE("the walk takes levels by the eye, frames by the time, and nodes by the mask") {
    const auto lod = make<LOD>();
    lod->children = {ballNamed("f"), ballNamed("c")};
    lod->ranges = {{0, 50}, {50, 100}};
    const auto frames = make<Sequence>();
    frames->children = {ballNamed("1"), ballNamed("2")};
    frames->mode = Sequence::Mode::Start;
    frames->speed = 1;
    frames->nodeMask = 2;
    const auto root = make<Group>();
    root->children = {lod, nullptr, frames, root};

    CHECK(namesShownIn(root) == "f1");
    CHECK(namesShownIn(root, {.eye = Eye{{.eye = {0, -70, 0}, .center = {}}}}) == "c1");
    CHECK(namesShownIn(root, {.eye = Eye{{.eye = {0, -170, 0}, .center = {}}}, .time = 1.5}) == "2");
    CHECK(namesShownIn(root, {.mask = 1}) == "f");
    root->children.clear();
}

TEST_CASE("what follows the eye is not in the world, but the content of a camera at the root is") {
    const auto camera = make<Camera>();
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->children = {ballNamed("c")};
    const auto fixed = make<MatrixTransform>();
    fixed->referenceFrame = ReferenceFrame::Absolute;
    fixed->children = {ballNamed("t")};
    const auto root = make<Group>();
    root->children = {camera, fixed, ballNamed("w")};
    CHECK(namesShownIn(root) == "w");
    CHECK(namesShownIn(camera) == "c");
}

TEST_CASE("a group of an unknown class passes its state on") {
    const Document scene = parseBody(R"(acme::Thing { UniqueID 1
      StateSet TRUE { osg::StateSet { UniqueID 2 ModeList 1 { GL_BLEND ON } } }
      Children 1 { osg::ShapeDrawable { UniqueID 3 Shape TRUE { osg::Box { UniqueID 4 } } } } })");
    std::vector<bool> blends;
    forEachShown(scene.root, {}, [&](const Shown& item) { blends.push_back(item.state.isOn(GlEnum::Blend)); });
    CHECK(blends == std::vector{true});
}

TEST_CASE("only a mesh without normals that shows colours of its own is a photograph") {
    Geometry mesh;
    InheritedState state;
    state.apply(InheritedState::viewerDefaults());
    CHECK(shadingOf(mesh, state) == Shading::Lit);
    mesh.colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 0, 0, 1}}, Array::Binding::Overall);
    CHECK(shadingOf(mesh, state) == Shading::Photograph);
    CHECK(shadingOf(mesh, state, Lighting::Osg) == Shading::Lit);

    mesh.normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall);
    CHECK(shadingOf(mesh, state) == Shading::Lit);
    CHECK(shadingOf(mesh, state, Lighting::Off) == Shading::Unlit);
    mesh.normalArray->binding = Array::Binding::Undefined;
    CHECK(shadingOf(mesh, state) == Shading::Photograph);

    StateSet ignoresColors;
    ignoresColors.attributes = {{make<Material>()}};
    state.apply(ignoresColors);
    CHECK(shadingOf(mesh, state) == Shading::Lit);
}

TEST_CASE("a photograph is not dimmed by a grey material but keeps a tint") {
    const auto material = make<Material>();
    StateSet set;
    set.attributes = {{material}};
    InheritedState state;
    state.apply(set);
    material->diffuse.front = {0.5F, 0.5F, 0.5F, 0.25F};
    CHECK(state.photographColor() == Vec4f{1, 1, 1, 0.25F});
    material->diffuse.front = {0, 0, 0.25F, 1};
    material->emission.front = {0, 0.5F, 0, 1};
    CHECK(state.photographColor() == Vec4f{0, 0.5F, 0.25F, 1});
}

TEST_CASE("a node of an unknown class refuses the changes that could not be saved") {
    const Ref<Node> standIn = asNode(parseBody("acme::Thing { UniqueID 1 }").root);
    CHECK(errorOf([&] { stateSetOf(*standIn); }).code() == ErrorCode::Unsupported);
    CHECK(errorOf([&] { setUserValue(*standIn, "berth", 12); }).code() == ErrorCode::Unsupported);
}

TEST_CASE("shapes that ask for billions of triangles are refused", "[command]") {
    const auto hints = make<TessellationHints>();
    hints->detailRatio = 100;
    const auto root = make<Group>();
    for (int i = 0; i < 1000; ++i) {
        const Ref<ShapeDrawable> ball = ballNamed("");
        ball->tessellationHints = hints;
        root->children.push_back(ball);
    }
    const Error error = errorOf([&] { namesShownIn(root); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    CHECK(contains(error.what(), "DetailRatio"));
}

TEST_CASE("a bounding sphere leaves out what a switch hides") {
    const auto choice = make<Switch>();
    choice->children = {ballNamed("", {4, 0, 0}), ballNamed("", {8, 0, 0}), ballNamed("", {90, 0, 0})};
    choice->values = {true, true, false};
    const BoundingSphered sphere = Extents().of(choice).sphere;
    CHECK(sphere.center == Vec3d{6, 0, 0});
    CHECK(sphere.radius == Approx(2 + std::sqrt(3)));
}

TEST_CASE("pixels of any layout and type become bytes") {
    Image image = Raster{1, 2, 3, {}, {1, 2, 3, 0, 4, 5, 6, 0}}.toImage();
    image.packing = 4;
    image.pixelFormat = GlEnum{0x80E0};  // GL_BGR
    CHECK(fitsRaster(image));
    CHECK(Raster::of(image)->bytes == Bytes{3, 2, 1, 6, 5, 4});

    image.pixelFormat = image.internalTextureFormat = GlEnum::Alpha;
    image.dataType = GlEnum::UnsignedShort;
    image.data = {0, 0, 9, 9, 255, 255, 9, 9};
    CHECK_FALSE(fitsRaster(image));
    CHECK(Raster::of(image)->inColor().bytes == Bytes{255, 255, 255, 0, 255, 255, 255, 255});
    image.data.pop_back();
    CHECK_FALSE(Raster::of(image));
}

}  // namespace
}  // namespace osgserial::test
