#include <osgserial/scene/switch.h>

#include "yard.h"

namespace osgserial::test {
namespace {

constexpr Quat quarterTurnAboutZ{0, 0, 1, 1};

/// Writes down what it is told.
class Diary : public SceneManager {
public:
    using SceneManager::SceneManager;

    void added(std::span<const Instance* const> all) override { note("added", all); }
    void removing(std::span<const Instance* const> all) override { note("removing", all); }
    void moved(std::span<const Move> all) override { moves.assign(all.begin(), all.end()); }

    Names entries;
    std::vector<Move> moves;

private:
    void note(const std::string& event, std::span<const Instance* const> all) {
        for (const Instance* instance : all) entries.push_back(event + " " + instance->node->name);
    }
};

class DiaryFactory : public SceneManagerFactory {
    std::string_view typeName() const override { return "diary"; }
    std::unique_ptr<SpatialIndex> makeIndex(const Registry& registry) const override {
        return findManagerFactory(registry, "octree").makeIndex(registry);
    }
    std::unique_ptr<SceneManager> makeManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index) const override {
        return std::make_unique<Diary>(scene, std::move(index));
    }
};

/// A body at (1, 0, 0) of a parent that is doubled in size and turned so that its x is the world's y.
template <class T>
void checkMovesInEachSpace() {
    const Ref<T> body = holding<T>({crate("crate")});
    const auto parent = holding<MatrixTransform>({body});
    parent->matrix = scalingMatrix({2, 2, 2}) * rotationMatrix(quarterTurnAboutZ);
    Yard yard(parent);
    const auto worldOf = [&](const Vec3d& point) {
        return transformPoint(point, *yard.scene.instancesOf(*body)[0]->toWorld);
    };

    yard.manager.translate(*body, {1, 0, 0}, Space::Parent);
    CHECK(isNear(worldOf({}), {0, 2, 0}));
    yard.manager.translate(*body, {1, 0, 0}, Space::World);
    CHECK(isNear(worldOf({}), {1, 2, 0}));
    yard.manager.rotate(*body, quarterTurnAboutZ, Space::Parent);
    yard.manager.translate(*body, {1, 0, 0}, Space::Local);
    CHECK(isNear(worldOf({}), {-1, 2, 0}));

    yard.manager.teleport(*body, {0, 0, 9}, Space::World);
    yard.manager.rotate(*body, {0, 1, 0, 1}, Space::World);
    CHECK(isNear(worldOf({1, 0, 0}), {0, 0, 11}));
    yard.manager.rotate(*body, {1, 0, 0, 1}, Space::Local);
    CHECK(isNear(worldOf({1, 1, 0}), {2, 0, 11}));
    yard.manager.scale(*body, {1, 1, 3}, Space::World);
    CHECK(isNear(worldOf({1, 1, 0}), {2, 0, 15}));
    yard.manager.scale(*body, {1, 5, 1}, Space::Local);
    CHECK(isNear(worldOf({1, 1, 0}), {10, 0, 15}));
    yard.manager.scale(*body, {1, 0.5, 1}, Space::Parent);
    CHECK(isNear(worldOf({1, 1, 0}), {5, 0, 15}));
}

}  // namespace

TEST_CASE("managers are made by type and named automatically") {
    ManagedScene scene(standardRegistry(), crate("crate"));
    CHECK(scene.createManager("octree").name() == "octree1");
    CHECK(scene.createManager("octree").name() == "octree2");
    const SceneManager& named = scene.createManager("generic", "picker");
    CHECK(named.typeName() == "generic");
    CHECK(scene.findManager("picker") == &named);
    CHECK(contains(errorOf([&] { scene.createManager("octree", "picker"); }).what(), "already"));
    CHECK(contains(errorOf([&] { scene.createManager("octre"); }).what(), "did you mean \"octree\""));
    scene.destroyManager(named);
    CHECK(scene.findManager("picker") == nullptr);
}

TEST_CASE("a plugin's manager is told of just what changed through another") {
    Registry registry = makeStandardRegistry();
    registry.add(std::make_shared<const DiaryFactory>());
    const auto cart = placedAt({1, 0, 0}, crate("load"), "cart");
    const auto root = holding({crate("wall")}, "root");
    ManagedScene scene(registry, root);
    auto& diary = dynamic_cast<Diary&>(scene.createManager("diary"));
    SceneManager& other = scene.createManager("generic");

    other.attach(*root, cart);
    other.translate(*cart, {4, 0, 0});
    REQUIRE(diary.moves.size() == 2);
    CHECK(diary.moves[1].previousOrigin == Vec3d{1, 0, 0});
    CHECK(diary.moves[1].previousBounds.maximum.x == 1.5);
    CHECK_FALSE(diary.moves[1].isTeleport);
    CHECK(namesOf(diary.findIn(BoundingSphered{{5, 0, 0}, 0})) == Names{"load"});
    other.teleport(*cart, {});
    CHECK(diary.moves[0].isTeleport);
    other.detach(*root, *cart);
    CHECK(diary.entries ==
          Names{"added root", "added wall", "added cart", "added load", "removing cart", "removing load"});
}

TEST_CASE("both kinds of transform move in local and parent and world space") {
    checkMovesInEachSpace<MatrixTransform>();
    checkMovesInEachSpace<PositionAttitudeTransform>();
}

TEST_CASE("a change that cannot be made is refused and leaves the scene as it was") {
    const auto body = holding<PositionAttitudeTransform>({crate("crate")});
    body->attitude = {0, 0, 1, 2};
    const auto root = holding({body});
    ManagedScene scene(standardRegistry(), root, 5);
    SceneManager& manager = scene.createManager("octree");
    const auto refuses = [&](const std::function<void()>& change, std::string_view reason) {
        CHECK(contains(errorOf(change).what(), reason));
    };
    refuses([&] { manager.translate(*root, {1, 0, 0}); }, "cannot be moved");
    refuses([&] { manager.translate(*body, {NAN, 0, 0}); }, "not finite");
    refuses([&] { manager.scale(*body, {1, 2, 1}, Space::Parent); }, "sheared");
    refuses([&] { manager.attach(*body, root); }, "below itself");
    refuses([&] { manager.attach(*make<Group>(), crate("stray")); }, "not in the scene");
    refuses([&] { manager.attach(*root, holding({crate("a"), crate("b")})); }, "more than 5 instances");
    refuses([&] { manager.detach(*root, *crate("stray")); }, "has no child");
    const auto meddle = [&](const Instance&) {
        manager.detach(*root, *body);
        return true;
    };
    refuses([&] { manager.findIn(everywhere, {}, meddle); }, "cannot change the scene");
    CHECK(root->children.size() == 1);
    manager.attach(*root, crate("fits"));
    CHECK(namesOf(manager.findIn(BoundingSphered{{}, 0})) == Names{"crate", "fits"});
}

TEST_CASE("detaching from a switch keeps the other children as they were") {
    const auto choice = holding<Switch>({crate("gone"), crate("off"), crate("on")});
    choice->values = {true, false, true};
    Yard yard(choice, EACH_MANAGER);
    yard.manager.detach(*choice, *choice->children[0]);
    yard.manager.attach(*choice, crate("new"));
    CHECK(choice->values == std::vector{false, true, true});
    CHECK(yard.scene.instancesOf(*choice->children[1])[0]->slot == 1);
    choice->values = {true, false, false};
    yard.manager.refresh(*choice);
    CHECK(namesOf(yard.manager.findIn(everywhere)) == Names{"off"});
}

TEST_CASE("cycles and deep chains and wild numbers are survived and a billion instances refused") {
    const std::string type = EACH_MANAGER;
    const auto ring = holding({nullptr, crate("crate"), placedAt({NAN, 0, 0}, crate("lost")),
                               placedAt({1.7e308, 0, 0}, crate("east")), placedAt({-1.7e308, 0, 0}, crate("west"))});
    Ref<Node> chain = ring;
    for (int i = 0; i < 20'000; ++i) chain = holding({chain});
    ring->children.push_back(chain);
    CHECK(namesOf(Yard(chain, type).manager.findIn(everywhere)) == Names{"crate", "east", "west"});
    ring->children.clear();

    Ref<Node> doubling = crate("crate");
    for (int i = 0; i < 40; ++i) doubling = holding({doubling, doubling});
    CHECK(errorOf([&] { ManagedScene(standardRegistry(), doubling, 1000); }).code() == ErrorCode::LimitExceeded);
}

TEST_CASE("the octree fits itself to where its objects have gone") {
    const auto flock = make<MatrixTransform>();
    const auto bird = crate("bird");
    for (int i = 0; i < 400; ++i) flock->children.push_back(placedAt({i * 2.0, i % 20 * 40.0, 0}, bird));
    Yard yard(flock);
    yard.manager.translate(*flock, {1e6, 0, 0});
    const std::vector<DebugOutline> cells = yard.manager.outlines();
    CHECK(cells.size() > 16);
    for (const DebugOutline& cell : cells) {
        REQUIRE(cell.lines.size() == 12);
        CHECK(std::abs(cell.lines[0][0].x - 1e6) < 2000);
    }
}

}  // namespace osgserial::test
