#include <osgserial/scene/switch.h>

#include "worlds.h"

namespace osgserial::test {
namespace {

/// The names of the parts on the vertical line through a point.
Names finestUnder(Pager& pager, const Ref<Node>& root, double x, double y) {
    const auto touches = [&](const BoundingBoxd& box) {
        return box.minimum.x <= x && x <= box.maximum.x && box.minimum.y <= y && y <= box.maximum.y;
    };
    Names names;
    pager.forEachFinestPart(root, touches, [&](const Pager::Part& part) {
        names.push_back(part.node->name);
        return true;
    });
    return names;
}

bool touchesAll(const BoundingBoxd& /*box*/) { return true; }

}  // namespace

TEST_CASE("a walk loads only the finest pages on its way and tells where they lie") {
    World world;
    world.put("middle.osgb", pagedTo("fine.osgb", namedPart("middle")));
    world.put("fine.osgb", namedPart("fine"));
    const auto moved = movedBy(Matrix::translation({10, 0, 0}), pagedTo("middle.osgb", namedPart("coarse")));
    const auto root = holding({moved, pagedTo("missing.osgb", namedPart("stand-in"))});
    Pager pager(standardRegistry(), world.options());
    CHECK(hasPages(root));
    CHECK_FALSE(hasPages(holding({namedPart("plain")})));
    CHECK(finestUnder(pager, root, 0, 0) == Names{"stand-in"});
    CHECK(pager.statistics().loads == 0);
    CHECK(finestUnder(pager, root, 10, 0) == Names{"fine"});

    int visits = 0;
    pager.forEachFinestPart(root, touchesAll, [&](const Pager::Part& part) {
        CHECK(part.toWorld == Matrix::translation({10, 0, 0}));
        CHECK(part.above.size() == 4);
        CHECK(part.page->file.filename() == "fine.osgb");
        return ++visits == 0;
    });
    CHECK(visits == 1);
    CHECK(pager.statistics().loads == 2);
}

TEST_CASE("a walk obeys switches and masks and loads proxies") {
    World world;
    for (const std::string name : {"off", "masked", "member"}) world.put(name + ".osgb", namedPart(name));
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"member.osgb"};
    const auto choice = holding<Switch>({pagedTo("off.osgb", nullptr), pagedTo("masked.osgb", nullptr), proxy});
    choice->values = {false, true, true};
    choice->children[1]->nodeMask = 0;
    Pager pager(standardRegistry(), world.options());
    CHECK(finestUnder(pager, choice, 0, 0) == Names{"member"});
}

TEST_CASE("a walk finds its slot in a grid without bound") {
    World world;
    world.put("-70000_3.osgb", namedPart("remote"));
    const auto town = make<Town>();
    Pager pager(standardRegistry(), world.options());
    CHECK(finestUnder(pager, town, -699'995, 35) == Names{"remote"});
    CHECK(finestUnder(pager, town, 5, 35).empty());
    CHECK(world.warnings.lines.empty());
}

TEST_CASE("a walk through more than the budget holds stays within it") {
    World world;
    const auto root = make<Group>();
    for (int i = 0; i < 20; ++i) {
        world.put(std::to_string(i) + ".osgb", namedPart("fine", megabyte / 4));
        root->children.push_back(pagedTo(std::to_string(i) + ".osgb", nullptr));
    }
    Pager pager(standardRegistry(), world.options(2 * megabyte));
    std::uint64_t visits = 0, mostMemory = 0;
    pager.forEachFinestPart(root, touchesAll, [&](const Pager::Part& /*part*/) {
        mostMemory = std::max(mostMemory, pager.statistics().memory);
        return ++visits > 0;
    });
    CHECK(visits == 20);
    CHECK(mostMemory > megabyte);
    CHECK(mostMemory <= 2 * megabyte);
}

TEST_CASE("a walk through a billion instances of a page ends with an error") {
    World world;
    world.put("fine.osgb", namedPart("fine"));
    Ref<Node> root = pagedTo("fine.osgb", nullptr);
    for (int i = 0; i < 30; ++i) root = holding({root, root});
    Pager pager(standardRegistry(), world.options());
    const auto walk = [&] {
        pager.forEachFinestPart(root, touchesAll, [](const Pager::Part& /*part*/) { return true; });
    };
    CHECK(errorOf(walk).code() == ErrorCode::LimitExceeded);
}

}  // namespace osgserial::test
