#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/text.h>

#include "yard.h"

namespace osgserial::test {
namespace {

constexpr View northwards{{0, -10, 0}, {}};

Ref<Group> inBin(std::int32_t number, const std::string& name, const std::vector<Ref<Node>>& children) {
    Ref<Group> group = holding(children);
    group->stateSet = make<StateSet>();
    group->stateSet->renderBinMode = StateSet::RenderBinMode::Use;
    group->stateSet->binNumber = number;
    group->stateSet->binName = name;
    return group;
}

Ref<LightSource> lamp(const std::string& name, const Vec4f& position) {
    Ref<LightSource> source = holding<LightSource>({}, name);
    source->light = make<Light>();
    source->light->position = position;
    return source;
}

}  // namespace

TEST_CASE("visible objects come in render order") {
    Yard yard(holding({inBin(10, "DepthSortedBin", {crate("near glass", {0, 1, 0}), crate("far glass", {0, 5, 0})}),
                       crate("far wall", {0, 1e6F, 0}), crate("near wall", {0, 2, 0}), crate("behind", {0, -20, 0}),
                       crate("aside", {9, 0, 0}), inBin(-1, "RenderBin", {crate("backdrop", {0, 90, 0})})}),
              EACH_MANAGER);
    const Visibility found = yard.manager.findVisible({northwards});
    CHECK(namesOf(found.objects) == Names{"backdrop", "near wall", "far wall", "far glass", "near glass"});
    CHECK(found.culled == 2);
    CHECK(yard.manager.findVisible({northwards, 4}).culled == 1);
}

TEST_CASE("a camera sees the level for its distance unless it asks for all that is hidden") {
    const auto levels = holding<LOD>({crate("fine"), crate("coarse")});
    levels->ranges = {{0, 50}, {50, 1000}};
    const auto choice = holding<Switch>({crate("off")});
    choice->values = {false};
    Yard yard(holding({levels, choice}), EACH_MANAGER);
    CHECK(namesOf(yard.manager.findVisible({northwards}).objects) == Names{"fine"});
    CHECK(namesOf(yard.manager.findVisible({{{0, -60, 0}, {}}}).objects) == Names{"coarse"});
    CHECK(namesOf(yard.manager.findVisible({.view = northwards, .includesHidden = true}).objects) ==
          Names{"fine", "coarse", "off"});

    levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    yard.manager.refresh(*levels);
    CHECK(namesOf(yard.manager.findVisible({.view = northwards, .heightInPixels = 20}).objects) == Names{"fine"});
    CHECK(namesOf(yard.manager.findVisible({.view = northwards, .heightInPixels = 400}).objects) == Names{"coarse"});
}

TEST_CASE("what may be drawn outside its bounds is never culled") {
    const auto moving = placedAt({}, crate("animated"));
    moving->updateCallback = make<AnimationPathCallback>();
    const auto display = placedAt({}, crate("dial"));
    display->referenceFrame = ReferenceFrame::Absolute;
    const auto claiming = crate("claiming");
    claiming->initialBox = {{-900, -900, -900}, {900, 900, 900}};
    const auto paged = make<PagedLOD>();
    const auto outOfSight = holding({moving, display, claiming, paged, make<text::Text>(), lamp("lamp", {0, 0, 0, 1}),
                                     holding<AutoTransform>({crate("label")}), crate("plain")});
    Yard yard(placedAt({0, -500, 0}, outOfSight), EACH_MANAGER);
    const Visibility found = yard.manager.findVisible({northwards});
    CHECK(found.objects.size() == 7);
    CHECK(found.culled == 1);
    CHECK(found.objects.back()->node->name == "dial");
}

TEST_CASE("an object is lit by its nearest eight lights") {
    const auto statue = crate("statue");
    const auto root = holding({statue, lamp("sun", {0, 0, 1, 0})});
    for (int x = 12; x > 0; --x)
        root->children.push_back(placedAt({x - 1.0, 0, 0}, lamp(std::to_string(x), {2, 0, 0, 2})));
    Yard yard(root, EACH_MANAGER);
    const Instance& object = *yard.scene.instancesOf(*statue)[0];
    CHECK(namesOf(yard.manager.lightsFor(object)) == Names{"sun", "1", "2", "3", "4", "5", "6", "7"});
    yard.manager.translate(*root->children[2], {-11.5, 0, 0});
    CHECK(namesOf(yard.manager.lightsFor(object)).at(1) == "12");
    CHECK(namesOf(yard.manager.findIn(BoundingSphered{{}, 1.5}, {.kinds = ObjectKind::Light})) == Names{"12", "1"});
}

}  // namespace osgserial::test
