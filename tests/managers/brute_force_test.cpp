#include "brute_force.h"

#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>
#include <random>

#include "support/system.h"
#include "yard.h"

namespace osgserial::test {
namespace {

/// Nested transforms over shared meshes, changed at random through all the types of manager at once.
class RestlessScene {
public:
    explicit RestlessScene(unsigned seed) : random_(seed) {
        for (const std::size_t triangles : {1U, 3U, 12U}) meshes_.push_back(soupOf(triangles));
        for (const std::string& type : managerTypes()) managers.push_back(&scene_.createManager(type));
        for (int i = 0; i < 120; ++i) addBody();
    }

    double number(double low, double high) { return low + (high - low) * static_cast<double>(random_()) / 0x1p32; }
    Vec3d point(double reach) { return {number(-reach, reach), number(-reach, reach), number(-reach, reach)}; }
    std::size_t below(std::size_t count) { return random_() % count; }

    void change() {
        SceneManager& manager = *managers[below(managers.size())];
        const Body body = bodies_[below(bodies_.size())];
        const auto space = static_cast<Space>(below(3));
        const Vec3d axis = point(1);
        switch (below(8)) {
            case 0: return manager.rotate(*body.node, {axis.x, axis.y, axis.z, number(-1, 1)}, space);
            case 1:
                return manager.scale(*body.node, Vec3d{1, 1, 1} + axis * 0.5,
                                     as<MatrixTransform>(body.node) ? space : Space::Local);
            case 2: return manager.teleport(*body.node, point(below(10) == 0 ? 5000 : 12), Space::World);
            case 3: return addBody();
            case 4:
                manager.detach(*body.parent, *body.node);
                std::erase_if(bodies_, [&](const Body& each) {
                    return each.node == body.node || scene_.instancesOf(*each.node).empty();
                });
                return;
            case 5: body.node->nodeMask = static_cast<std::uint32_t>(below(8)); return manager.refresh(*body.node);
            default: return manager.translate(*body.node, point(3), space);
        }
    }

    Ref<Group> root = make<Group>();
    std::vector<SceneManager*> managers;

private:
    struct Body {
        Ref<Group> node;
        Ref<Group> parent;
    };

    Ref<Geometry> soupOf(std::size_t triangles) {
        std::vector<Vec3f> vertices(3 * triangles);
        for (Vec3f& vertex : vertices) vertex = inFloats(point(1.5));
        auto run = make<DrawArrays>();
        run->mode = PrimitiveSet::Mode::Triangles;
        run->count = static_cast<std::int32_t>(vertices.size());
        auto mesh = make<Geometry>();
        mesh->vertexArray = make<Vec3Array>(std::move(vertices));
        mesh->primitiveSets = {run};
        return mesh;
    }

    void addBody() {
        const Ref<Node> mesh = meshes_[below(meshes_.size())];
        const Ref<Group> node =
            below(2) == 0 ? Ref<Group>(holding<MatrixTransform>({mesh})) : holding<PositionAttitudeTransform>({mesh});
        const Ref<Group> parent = bodies_.empty() || below(3) > 0 ? root : bodies_[below(bodies_.size())].node;
        SceneManager& manager = *managers[below(managers.size())];
        manager.attach(*parent, node);
        manager.translate(*node, point(parent == root ? 12 : 3));
        bodies_.push_back({node, parent});
        if (parent == root && below(15) == 0) manager.attach(*root, placedAt(point(5), node));
    }

    std::mt19937 random_;
    ManagedScene scene_{standardRegistry(), root};
    std::vector<Ref<Geometry>> meshes_;
    std::vector<Body> bodies_;
};

std::set<NodePath> pathsOf(const Instances& objects) {
    std::set<NodePath> paths;
    for (const Instance* object : objects) paths.insert(object->path());
    CHECK(paths.size() == objects.size());
    return paths;
}

/// Each of these returns how much there was to find.
std::size_t checkRay(RestlessScene& scene, const BruteForce& truth, const QueryFilter& filter) {
    const Vec3d origin = scene.point(15);
    const Ray ray{origin, scene.point(8) - origin, scene.below(2) == 0 ? HUGE_VAL : 1};
    const std::map<NodePath, double> distances = truth.distancesAlong(ray);
    for (SceneManager* manager : scene.managers) {
        INFO(manager->name());
        const std::vector<RayHit> hits = manager->castRay(ray, filter);
        REQUIRE(hits.size() == distances.size());
        CHECK(std::ranges::is_sorted(hits, {}, &RayHit::distance));
        for (const RayHit& hit : hits) CHECK(isNear(hit.distance, distances.at(hit.object->path())));
        if (!hits.empty()) CHECK(manager->castRay(ray, filter, 1).at(0).object == hits.front().object);
    }
    return distances.size();
}

std::size_t checkRegions(RestlessScene& scene, const BruteForce& truth, const QueryFilter& filter) {
    const Vec3d corner = scene.point(12);
    const View view{scene.point(20), scene.point(5)};
    const std::array<Region, 3> regions{BoundingBoxd{corner, corner + Vec3d{7, 5, 9}},
                                        BoundingSphered{corner, scene.number(0, 8)}, frustumOf(view, 1.5)};
    std::size_t count = 0;
    std::set<NodePath> expected;
    for (const Region& region : regions) {
        expected = truth.within(region);
        count += expected.size();
        for (SceneManager* manager : scene.managers) {
            INFO(manager->name() << ", region " << region.index());
            CHECK((pathsOf(manager->findIn(region, filter)) == expected));
        }
    }
    for (SceneManager* manager : scene.managers) {
        INFO(manager->name());
        CHECK((pathsOf(manager->findVisible({.view = view, .aspect = 1.5, .nodeMask = filter.nodeMask}).objects) ==
               expected));
    }
    return count;
}

std::size_t checkPairs(RestlessScene& scene, const BruteForce& truth, const QueryFilter& filter) {
    const std::set<std::set<NodePath>> expected = truth.pairs(filter.isExact);
    for (SceneManager* manager : scene.managers) {
        INFO(manager->name());
        std::multiset<std::set<NodePath>> found;
        for (const auto& [first, second] : manager->findPairs(filter))
            found.insert(std::set<NodePath>{first->path(), second->path()});
        CHECK(std::ranges::equal(found, expected));
    }
    return expected.size();
}

/// False if the object is no mesh that starts with a triangle.
bool checkFirstTriangleIsHit(SceneManager& manager, const Instance& object) {
    const auto geometry = as<Geometry>(object.node);
    const std::vector<PrimitiveRun> runs = geometry ? runsOf(meshOf(*geometry)) : std::vector<PrimitiveRun>();
    if (runs.empty() || runs.front().triangleCount() == 0) return false;
    const VertexPositions positions(meshOf(*geometry));
    Triangle triangle;
    std::ranges::transform(runs.front().triangle(0), triangle.begin(), [&](std::int64_t vertex) {
        return transformPoint(positions.find(vertex).value_or(Vec3d{NAN, NAN, NAN}), *object.toWorld);
    });
    const auto& [a, b, c] = triangle;
    const Vec3d normal = cross(b - a, c - a);
    if (!(lengthOf(normal) > 1e-9)) return false;
    const Vec3d step = normalized(normal) * lengthOf(b - a);
    CHECK(std::ranges::count(manager.castRay({(a + b + c) * (1.0 / 3) + step, -step, 1.01}), &object,
                             &RayHit::object) == 1);
    return true;
}

}  // namespace

TEST_CASE("every manager answers as brute force does while objects move") {
    const unsigned seed = GENERATE(1U, 2U, 3U);
    RestlessScene scene(seed);
    std::size_t hits = 0, objects = 0, pairs = 0;
    for (int round = 0; round < 16; ++round) {
        INFO("seed " << seed << ", round " << round);
        for (int i = 0; i < 20; ++i) scene.change();
        const QueryFilter filter{round % 3 == 0 ? 5 : UINT32_MAX};
        const BruteForce truth(scene.root, filter.nodeMask);
        for (int i = 0; i < 12; ++i) hits += checkRay(scene, truth, filter);
        for (int i = 0; i < 2; ++i) objects += checkRegions(scene, truth, filter);
        pairs += checkPairs(scene, truth, {.nodeMask = filter.nodeMask, .isExact = round % 2 == 0});
    }
    CHECK(std::min({hits, objects, pairs}) > 30);
}

TEST_CASE("rays and spheres find in a large mesh what its triangles give one by one") {
    constexpr std::uint32_t side = 24;
    RestlessScene scene(4);
    std::vector<Vec3f> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t corner = 0; corner < side * side; ++corner) {
        const std::uint32_t column = corner % side, row = corner / side;
        vertices.push_back(inFloats({column - 12.0, row - 12.0, scene.number(-2, 2)}));
        if (column > 0 && row > 0)
            indices.insert(indices.end(),
                           {corner, corner - 1, corner - side, corner - side, corner - 1, corner - side - 1});
    }
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(vertices);
    mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, indices)};
    scene.managers[0]->attach(*scene.root, mesh);
    const BruteForce truth(scene.root, UINT32_MAX);
    std::size_t hits = 0;
    for (int i = 0; i < 100; ++i) hits += checkRay(scene, truth, {});
    CHECK(hits > 50);

    Yard yard(mesh);
    for (int i = 0; i < 50; ++i) {
        const Region ball = BoundingSphered{scene.point(4), 0.7};
        bool isTouched = false;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const auto corner = [&](std::size_t number) { return inDoubles(vertices[indices[first + number]]); };
            isTouched = isTouched || touches(ball, Triangle{corner(0), corner(1), corner(2)});
        }
        CHECK(yard.manager.findIn(ball, {.isExact = true}).empty() == !isTouched);
    }
}

TEST_CASE("every manager gives the same answers on real scenes and their meshes are hit", "[corpus]") {
    std::size_t hits = 0;
    for (const std::filesystem::path& file : corpusScenes()) {
        if (file.extension() != ".osgb" || std::filesystem::file_size(file) > 2'000'000) continue;
        INFO(file.string());
        const Ref<Node> root = as<Node>(readObject(file));
        if (!root) continue;
        ManagedScene scene(standardRegistry(), root);
        SceneManager& reference = scene.createManager("generic");
        const View view = overviewOf(worldBounds(NodeGraph(root)), 1);
        const Ray ray{view.eye, view.center - view.eye};
        const Region ball = BoundingSphered{view.center, lengthOf(ray.direction) / 10};
        for (const std::string& type : managerTypes()) {
            SceneManager& manager = scene.createManager(type);
            CHECK(namesOf(manager.castRay(ray)) == namesOf(reference.castRay(ray)));
            CHECK(manager.findIn(ball, {.isExact = true}) == reference.findIn(ball, {.isExact = true}));
        }
        for (const Instance* object : reference.findIn(everywhere, {.kinds = ObjectKind::Geometry}))
            hits += checkFirstTriangleIsHit(reference, *object) ? 1 : 0;
    }
    CHECK(hits > 0);
}

}  // namespace osgserial::test
