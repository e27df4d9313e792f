#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/vectors.h>

#include "portals/building.h"
#include "studio.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// Finds only the objects that are called "seen".
class BlinkeredFactory final : public SceneManagerFactory {
public:
    std::string_view typeName() const override { return "blinkered"; }

    std::unique_ptr<SpatialIndex> makeIndex(const Registry& registry) const override {
        return findManagerFactory(registry, "generic").makeIndex(registry);
    }

    std::unique_ptr<SceneManager> makeManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index) const override {
        return std::make_unique<Manager>(scene, std::move(index));
    }

private:
    struct Manager final : SceneManager {
        using SceneManager::SceneManager;

        void cull(const VisibilityQuery& query, Visibility& found) override {
            SceneManager::cull(query, found);
            std::erase_if(found.objects, [](const Instance* object) { return object->node->name != "seen"; });
        }
    };
};

std::vector<Picture> picturesBy(const std::string& manager, const Ref<Node>& scene,
                                const std::function<std::vector<View>(const BoundingBoxd&)>& viewsOf) {
    Canvas& canvas = sharedCanvas();
    canvas.show({.root = scene, .registry = &standardRegistry(), .manager = manager});
    std::vector<Picture> pictures;
    for (const View& view : viewsOf(canvas.bounds()))
        pictures.push_back(canvas.draw(view, {.width = 96, .height = 64, .time = 1.5}, 1));
    return pictures;
}

/// One from outside, one through several doors of the villa, and some from within.
std::vector<View> viewsInAndAround(const BoundingBoxd& box) {
    Chance chance(1);
    std::vector<View> views{overviewOf(box, 1.5), {.eye = {-6, 4, 1.6}, .center = {6, -3, 1}, .fieldOfView = 70}};
    for (int i = 0; i < 5; ++i) {
        const Vec3d eye = (chance.within(box) + chance.within(box)) * 0.5;
        views.push_back({.eye = eye, .center = eye + chance.direction(), .fieldOfView = 60});
    }
    return views;
}

}  // namespace

TEST_CASE("the renderer draws what its manager gives it") {
    Registry registry = makeStandardRegistry();
    registry.add(std::make_shared<BlinkeredFactory>());
    const Ref<Node> seen = square(red, {-1, 0, 0});
    seen->name = "seen";
    const Ref<Node> scene = holding({nullptr, holding({square(green, {1, 0, 0}), seen}), holding({square(blue)})});

    const Studio studio;
    Canvas& canvas = sharedCanvas();
    canvas.show({.root = scene, .registry = &registry, .manager = "blinkered"});
    const Shot shot{canvas.draw(studio.view, studio.settings, 1)};
    canvas.show({.root = scene, .registry = &standardRegistry()});

    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(0, 0) == backdrop);
    CHECK(shot.at(1, 0) == backdrop);
    CHECK(shot.picture.statistics.manager == "blinkered");
    CHECK(shot.picture.statistics.culled == 2);
}

TEST_CASE("the picture of each sample is the same with every manager") {
    for (const auto& file : std::filesystem::directory_iterator(sourceFolder() / "samples/scenes")) {
        if (file.path().extension() != ".osgt") continue;
        const Ref<Node> scene = readNode(file.path());
        const std::vector<Picture> expected = picturesBy("generic", scene, viewsInAndAround);
        CHECK(expected.front().statistics.drawables > 0);
        std::vector<std::string> managers{""};
        for (const auto* factory : standardRegistry().services<SceneManagerFactory>())
            managers.emplace_back(factory->typeName());
        for (const std::string& manager : managers) {
            const std::vector<Picture> pictures = picturesBy(manager, scene, viewsInAndAround);
            for (std::size_t i = 0; i < pictures.size(); ++i) {
                INFO(file.path().filename() << ", manager \"" << manager << "\", view " << i);
                const bool isTheSame = pictures[i].image->data == expected[i].image->data;
                CHECK(isTheSame);
                // Without a manager, spheres cull less than boxes do, and near and far may lie further apart.
                if (!manager.empty()) CHECK(pictures[i].statistics.projection == expected[i].statistics.projection);
            }
        }
    }
}

TEST_CASE("each example scene looks the same with a manager as without", "[corpus]") {
    std::uint64_t culled = 0;
    const auto views = [](const BoundingBoxd& box) { return viewsInAndAround(isEmpty(box) ? cubeAround({}, 2) : box); };
    for (const auto& file : corpusScenes("examples")) {
        const Ref<Node> scene = readNode(file);
        const std::vector<Picture> expected = picturesBy("", scene, views);
        const std::vector<Picture> pictures = picturesBy("octree", scene, views);
        for (std::size_t i = 0; i < pictures.size(); ++i) {
            INFO(file.filename() << ", view " << i);
            const bool isTheSame = pictures[i].image->data == expected[i].image->data;
            CHECK(isTheSame);
            culled += pictures[i].statistics.culled;
        }
    }
    CHECK(culled > 0);
}

TEST_CASE("a building of 100 rooms is drawn through its portals with under a tenth of the drawables") {
    Chance chance(3);
    Building building;
    building.addGrid({.columns = 10, .rows = 10, .cratesPerRoom = 10}, chance);
    const auto fromEachCorner = [](const BoundingBoxd&) {
        std::vector<View> views;
        for (const Vec3d eye : {Vec3d{0, 0, 2}, {90, 0, 2}, {0, 90, 2}, {90, 90, 2}})
            views.push_back({.eye = eye, .center = {45, 40, 2}, .fieldOfView = 60});
        return views;
    };
    const auto drawablesOf = [&](const std::string& manager) {
        std::uint64_t sum = 0;
        for (const Picture& picture : picturesBy(manager, building.root, fromEachCorner))
            sum += picture.statistics.drawables;
        return sum;
    };
    const std::uint64_t throughPortals = drawablesOf("portal");
    CHECK(throughPortals > 0);
    CHECK(10 * throughPortals < drawablesOf("octree"));
    CHECK(drawablesOf("") == throughPortals);
}

}  // namespace osgserial::test
