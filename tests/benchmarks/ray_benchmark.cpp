// The nearest hit of a ray on a million triangles, beside OpenSceneGraph's intersector with its KdTree. Both are timed
// once their trees are built, and OpenSceneGraph with whichever limit and precision suit it best.

#include <osgserial/osgserial.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/vectors.h>

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/KdTree>
#include <osgUtil/LineSegmentIntersector>
#include <random>

#include "race.h"

namespace osgserial::benchmark {
namespace {

constexpr std::uint32_t cellsAcross = 708;
constexpr std::size_t rayCount = 20'000;

struct Hills {
    Hills() {
        for (std::uint32_t row = 0; row <= cellsAcross; ++row) {
            for (std::uint32_t column = 0; column <= cellsAcross; ++column) {
                const double x = column, y = row;
                vertices.push_back(
                    inFloats({x, y, 30 * std::sin(x / 40) * std::cos(y / 55) + 2 * std::sin(x / 3 + y / 5)}));
                if (row == cellsAcross || column == cellsAcross) continue;
                const std::uint32_t corner = row * (cellsAcross + 1) + column, above = corner + cellsAcross + 1;
                indices.insert(indices.end(), {corner, corner + 1, above + 1, corner, above + 1, above});
            }
        }
    }

    std::vector<Vec3f> vertices;
    std::vector<std::uint32_t> indices;
};

osg::ref_ptr<osg::Geode> hillsForOsg(const Hills& hills) {
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    for (const Vec3f& vertex : hills.vertices) vertices->push_back({vertex.x, vertex.y, vertex.z});
    const osg::ref_ptr<osg::Geometry> mesh = new osg::Geometry;
    mesh->setVertexArray(vertices);
    mesh->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, hills.indices.begin(), hills.indices.end()));
    osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(mesh);
    const osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    std::printf("OpenSceneGraph builds its tree in %.2f s\n", processorSecondsOf([&] { geode->accept(*builder); }));
    return geode;
}

/// Each ends below the hills. `spread` is how far to the side it may go on its way.
std::vector<Ray> raysOntoHills(double spread) {
    std::mt19937 random(1);
    const auto share = [&] { return static_cast<double>(random()) / 0x1p32; };
    std::vector<Ray> rays(rayCount);
    for (Ray& ray : rays) {
        const Vec3d target{share() * cellsAcross, share() * cellsAcross, -40};
        const Vec3d direction{(2 * share() - 1) * spread, (2 * share() - 1) * spread, -120};
        ray = {target - direction, direction, 1};
    }
    return rays;
}

bool raceOnHills(const char* name, const std::vector<Ray>& rays, SceneManager& manager, osg::Node& rival) {
    using Intersector = osgUtil::LineSegmentIntersector;
    const osg::ref_ptr<Intersector> intersector = new Intersector(osg::Vec3d(), osg::Vec3d());
    osgUtil::IntersectionVisitor visitor(intersector);
    const auto theirs = [&](std::size_t i) {
        const Vec3d start = rays[i].origin, end = rays[i].at(1);
        intersector->reset();
        intersector->setStart({start.x, start.y, start.z});
        intersector->setEnd({end.x, end.y, end.z});
        rival.accept(visitor);
    };
    const auto ours = [&](std::size_t i) { return manager.castRay(rays[i], {}, 1); };

    RaceResult race{name, microsecondsEach(rayCount, ours), HUGE_VAL};
    for (const auto precision : {Intersector::USE_FLOAT_CALCULATIONS, Intersector::USE_DOUBLE_CALCULATIONS}) {
        for (const auto limit : {Intersector::LIMIT_NEAREST, Intersector::NO_LIMIT}) {
            intersector->setPrecisionHint(precision);
            intersector->setIntersectionLimit(limit);
            race.theirs = std::min(race.theirs, microsecondsEach(rayCount, theirs));
        }
    }
    for (std::size_t i = 0; i < rayCount; ++i) {
        theirs(i);
        const std::vector<RayHit> hits = ours(i);
        const double found = hits.empty() ? -1 : hits.front().distance / lengthOf(rays[i].direction);
        const double expected = intersector->containsIntersections() ? intersector->getFirstIntersection().ratio : -1;
        race.disagreements += std::abs(found - expected) < 1e-6 ? 0 : 1;
        race.hitsEach += static_cast<double>(hits.size()) / rayCount;
    }
    return reportRace(race, "OpenSceneGraph");
}

bool raceOsg() {
    const Hills hills;
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(hills.vertices);
    mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, hills.indices)};
    ManagedScene scene(standardRegistry(), mesh);
    SceneManager& manager = scene.createManager("octree");
    const std::vector<Ray> steep = raysOntoHills(0), slanting = raysOntoHills(400);
    std::printf("%zu triangles; the first ray takes %.2f s\n", hills.indices.size() / 3,
                processorSecondsOf([&] { manager.castRay(steep.front()); }));
    std::printf("the first %zu, which build most of the tree, take %.2f s more\n", rayCount, processorSecondsOf([&] {
                    for (const Ray& ray : steep) manager.castRay(ray);
                }));
    const osg::ref_ptr<osg::Geode> rival = hillsForOsg(hills);
    const bool winsSteep = raceOnHills("straight down", steep, manager, *rival);
    return raceOnHills("slanting", slanting, manager, *rival) && winsSteep;
}

}  // namespace
}  // namespace osgserial::benchmark

int main() try { return osgserial::benchmark::raceOsg() ? 0 : 1; } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
}
