#include <osgserial/rendering/picking.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>

#include "stage_props.h"
#include "support/scenes.h"

namespace osgserial::test {
namespace {

constexpr View probingView{{0, -10, 0}, {}};

SceneSource sourceAround(const Ref<Node>& root) { return {groupOf({root}), &standardRegistry()}; }

/// The last name on the way to what shows in the middle of the picture.
std::string namePicked(const Ref<Node>& root, const FrameSettings& settings = {}, const View& view = probingView) {
    const auto renderer = makeRenderer(sourceAround(root));
    const std::optional<Pick> pick = pickAt(*renderer, view, settings, {});
    if (!pick) return "nothing";
    return (*std::find_if(pick->path.rbegin(), pick->path.rend(), [](const Node* node) { return !node->name.empty(); }))
        ->name;
}

}  // namespace

TEST_CASE("a pick finds the instance and the point under the pointer at the scale of the Earth") {
    const Vec3d site{4277590, 642710, 4672090};
    const Ref<Node> wall = wallCalled("wall");
    const auto far = placed(Matrix::translation(site + Vec3d{0, 5, 0}), wall);
    const auto near = placed(Matrix::translation(site), wall);
    const auto renderer = makeRenderer(sourceAround(groupOf({far, near})));
    const View view{site + probingView.eye, site, {0, 0, 1}, 90};

    const std::optional<Pick> pick = pickAt(*renderer, view, {}, {0.05, -0.025});
    REQUIRE(pick);
    CHECK(pick->path.end()[-2] == near.get());
    CHECK(isNear(pick->point, site + Vec3d{0.5, 0, -0.25}, 1e-6));
    CHECK_FALSE(pickAt(*renderer, view, {}, {0.101, 0}));
}

TEST_CASE("a pick sees what the picture shows") {
    const Ref<Switch> signal = signalScene();
    CHECK(namePicked(signal) == "stop");
    CHECK(namePicked(signal, {.switchValues = {{signal.get(), {false, true}}}}) == "go");
    CHECK(namePicked(signal, {.hiddenNodes = {signal->children[0].get()}}) == "nothing");

    const Ref<Node> lid = wallCalled("lid");
    const auto mask = make<ColorMask>();
    mask->red = mask->green = mask->blue = false;
    lid->stateSet->attributes = {{mask}};
    CHECK(namePicked(lid) == "nothing");

    const auto levels = groupOf<LOD>({wallCalled("fine"), wallCalled("coarse")});
    levels->ranges = {{0, 20}, {20, 1000}};
    CHECK(namePicked(levels) == "fine");
    CHECK(namePicked(levels, {}, {{0, -30, 0}, {}}) == "coarse");

    const auto billboard = make<Billboard>();
    billboard->drawables = {wallCalled("tree")};
    billboard->positions = {{}};
    CHECK(namePicked(billboard, {}, {{10, 0, 0.5}, {0, 0.5, 0.5}}) == "tree");

    const auto ball = make<ShapeDrawable>();
    ball->name = "ball";
    ball->shape = make<Sphere>();
    CHECK(namePicked(travelling(ball)) == "ball");
    CHECK(namePicked(travelling(ball), {.time = 5}) == "nothing");
}

TEST_CASE("the box of a selection is that of its instance at this time") {
    const Ref<Node> wall = wallCalled("wall");
    const Ref<Node> mover = travelling(wall);
    const Ref<Node> root = placed(Matrix::translation({0, 0, 100}), mover);
    const auto renderer = makeRenderer(sourceAround(root));
    const std::vector path{root, mover, wall};
    const std::optional<OrientedBox> box = renderer->boxOf(std::span(path).first(GENERATE(2U, 3U)), {.time = 4});
    REQUIRE(box);
    CHECK(isNear(box->inWorld().minimum, {3, 0, 99}));
    CHECK(isNear(box->inWorld().maximum, {5, 0, 101}));
}

}  // namespace osgserial::test
