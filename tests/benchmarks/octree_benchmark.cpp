// Queries on 100,000 boxes, beside Ogre's OctreeSceneManager. Ogre is given the scene's size, and is timed at whichever
// depth of tree suits each query best. Its rays stop at bounding boxes, while ours go on to the triangles.

#include <Ogre.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgrePlugin.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <deque>
#include <random>
#include <set>

#include "race.h"

namespace osgserial::benchmark {
namespace {

constexpr std::size_t objectCount = 100'000, queryCount = 300;
constexpr double worldReach = 500;

using Numbers = std::set<std::size_t>;

Ogre::Vector3 forOgre(const Vec3d& vector) {
    return {static_cast<Ogre::Real>(vector.x), static_cast<Ogre::Real>(vector.y), static_cast<Ogre::Real>(vector.z)};
}

class OgreBox final : public Ogre::MovableObject {
public:
    OgreBox(std::size_t position, const Vec3d& reach)
        : Ogre::MovableObject(std::to_string(position)), number(position), box_(forOgre(-reach), forOgre(reach)) {}

    const Ogre::String& getMovableType() const override { return mName; }
    const Ogre::AxisAlignedBox& getBoundingBox() const override { return box_; }
    Ogre::Real getBoundingRadius() const override { return box_.getHalfSize().length(); }
    void _updateRenderQueue(Ogre::RenderQueue*) override {}
    void visitRenderables(Ogre::Renderable::Visitor*, bool) override {}

    std::size_t number;

private:
    Ogre::AxisAlignedBox box_;
};

class OctreeRace {
public:
    OctreeRace(Ogre::SceneManager& rival) : rival_(rival) {
        const auto cube = make<ShapeDrawable>();
        cube->shape = make<Box>();
        const auto root = make<Group>();
        for (std::size_t number = 0; number < objectCount; ++number) {
            const Vec3d center = point(worldReach), reach = Vec3d{2.5, 2.5, 2.5} + point(2);
            boxes_.push_back({center - reach, center + reach});
            const auto placed = make<MatrixTransform>();
            placed->matrix = scalingMatrix(reach * 2) * Matrix::translation(center);
            placed->children = {cube};
            root->children.push_back(placed);
            rival_.getRootSceneNode()
                ->createChildSceneNode(forOgre(center))
                ->attachObject(&rivalBoxes_.emplace_back(number, reach));
        }
        const double seconds =
            processorSecondsOf([&] { ours_ = &scene_.emplace(standardRegistry(), root).createManager("octree"); });
        std::printf("%zu objects, managed in %.2f s\n", objectCount, seconds);
        const Ogre::AxisAlignedBox size(forOgre(Vec3d{-1, -1, -1} * (worldReach + 5)),
                                        forOgre(Vec3d{1, 1, 1} * (worldReach + 5)));
        rival_.setOption("Size", &size);
        rival_.getRootSceneNode()->_update(true, true);
    }

    /// Floats hold its coordinates exactly.
    Vec3d point(double reach) {
        const auto number = [&] { return std::round((static_cast<double>(random_()) / 0x1p31 - 1) * reach * 64) / 64; };
        return {number(), number(), number()};
    }

    template <class Query>
    bool raceRegions(const char* name, const std::function<Region()>& next, Query* query, const auto& aim) {
        std::vector<Region> regions(queryCount);
        std::ranges::generate(regions, next);
        const auto theirs = [&](std::size_t i) -> Ogre::SceneQueryResult& {
            aim(*query, regions[i]);
            return query->execute();
        };
        RaceResult race{name, microsecondsEach(queryCount, [&](std::size_t i) { ours_->findIn(regions[i]); }),
                        bestOfRival(theirs)};
        for (std::size_t i = 0; i < queryCount; ++i) {
            Numbers found, expected;
            for (const Instance* object : ours_->findIn(regions[i])) found.insert(object->parent->slot);
            for (const Ogre::MovableObject* object : theirs(i).movables) expected.insert(numberOf(object));
            compare(found, expected, race, [&](const BoundingBoxd& box) { return touches(regions[i], box); });
        }
        return reportRace(race, "Ogre");
    }

    bool raceRays(const char* name, Ogre::ushort maxCount) {
        std::vector<Ray> rays(queryCount);
        for (Ray& ray : rays) {
            ray.origin = normalized(point(100)) * 2 * worldReach;
            ray.direction = normalized(point(worldReach / 2) - ray.origin);
        }
        Ogre::RaySceneQuery* query = rival_.createRayQuery({});
        query->setSortByDistance(true, maxCount);
        const auto theirs = [&](std::size_t i) -> Ogre::RaySceneQueryResult& {
            query->setRay({forOgre(rays[i].origin), forOgre(rays[i].direction)});
            return query->execute();
        };
        const auto ours = [&](std::size_t i) {
            return ours_->castRay(rays[i], {}, maxCount > 0 ? maxCount : SIZE_MAX);
        };
        RaceResult race{name, microsecondsEach(queryCount, ours), bestOfRival(theirs)};
        for (std::size_t i = 0; i < queryCount; ++i) {
            Numbers found, expected;
            for (const RayHit& hit : ours(i)) found.insert(hit.object->parent->slot);
            for (const Ogre::RaySceneQueryResultEntry& hit : theirs(i)) expected.insert(numberOf(hit.movable));
            compare(found, expected, race, [&](const BoundingBoxd& box) { return firstHit(rays[i], box).has_value(); });
        }
        return reportRace(race, "Ogre");
    }

private:
    static std::size_t numberOf(const Ogre::MovableObject* object) {
        return static_cast<const OgreBox*>(object)->number;
    }

    double bestOfRival(const std::function<void(std::size_t)>& query) {
        double best = HUGE_VAL;
        for (const int depth : {4, 5, 6, 8}) {
            rival_.setOption("Depth", &depth);
            rival_.getRootSceneNode()->_update(true, true);
            best = std::min(best, microsecondsEach(queryCount, query));
        }
        return best;
    }

    /// Ogre works in floats, so it may differ on a box that is only grazed.
    void compare(const Numbers& found, const Numbers& expected, RaceResult& race, const auto& isMet) const {
        constexpr Vec3d graze{1e-3, 1e-3, 1e-3};
        std::vector<std::size_t> differing;
        std::ranges::set_symmetric_difference(found, expected, std::back_inserter(differing));
        for (const std::size_t number : differing) {
            const auto& [low, high] = boxes_[number];
            if (isMet({low - graze, high + graze}) == isMet({low + graze, high - graze})) ++race.disagreements;
        }
        race.hitsEach += static_cast<double>(found.size()) / queryCount;
    }

    std::mt19937 random_{1};
    std::vector<BoundingBoxd> boxes_;
    std::optional<ManagedScene> scene_;
    SceneManager* ours_ = nullptr;
    Ogre::SceneManager& rival_;
    std::deque<OgreBox> rivalBoxes_;
};

void aimAtBox(Ogre::AxisAlignedBoxSceneQuery& query, const Region& region) {
    const auto& [low, high] = std::get<BoundingBoxd>(region);
    query.setBox({forOgre(low), forOgre(high)});
}

void aimAtSphere(Ogre::SphereSceneQuery& query, const Region& region) {
    const auto& [center, radius] = std::get<BoundingSphered>(region);
    query.setSphere({forOgre(center), static_cast<Ogre::Real>(radius)});
}

void aimAtVolume(Ogre::PlaneBoundedVolumeListSceneQuery& query, const Region& region) {
    Ogre::PlaneBoundedVolume volume;
    for (const Plane& plane : std::get<ConvexVolume>(region).planes) {
        volume.planes.emplace_back().normal = forOgre({plane.a, plane.b, plane.c});
        volume.planes.back().d = static_cast<Ogre::Real>(plane.d);
    }
    query.setVolumes({volume});
}

[[noreturn]] void raceOgre() {
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::Root root("", "", "");
    const Ogre::DefaultHardwareBufferManager buffers;
    root.loadPlugin(OSGSERIAL_OGRE_PLUGINS "/Plugin_OctreeSceneManager");
    for (Ogre::Plugin* plugin : root.getInstalledPlugins()) plugin->initialise();
    Ogre::SceneManager& rival = *root.createSceneManager("OctreeSceneManager");
    OctreeRace race(rival);

    const auto boxOf = [&](double reach) {
        return [&race, reach] {
            const Vec3d center = race.point(worldReach), corner{reach, reach, reach};
            return BoundingBoxd{center - corner, center + corner};
        };
    };
    const auto sphere = [&] { return BoundingSphered{race.point(worldReach), 50}; };
    const auto pyramid = [&] {
        const View view{race.point(worldReach), race.point(worldReach)};
        const Vec3d back = normalized(view.eye - view.center);
        ConvexVolume volume = frustumOf(view, 1.5);
        volume.planes.push_back({back.x, back.y, back.z, 200 - dot(back, view.eye)});
        return volume;
    };
    const std::array wins{race.raceRegions("small box", boxOf(15), rival.createAABBQuery({}), aimAtBox),
                          race.raceRegions("large box", boxOf(100), rival.createAABBQuery({}), aimAtBox),
                          race.raceRegions("sphere", sphere, rival.createSphereQuery({}), aimAtSphere),
                          race.raceRegions("planes", pyramid, rival.createPlaneBoundedVolumeQuery({}), aimAtVolume),
                          race.raceRays("ray, all hits", 0),
                          race.raceRays("ray, first hit", 1)};
    // Taking the scenes apart is no part of the race.
    std::fflush(stdout);
    std::_Exit(std::ranges::count(wins, false) == 0 ? 0 : 1);
}

}  // namespace
}  // namespace osgserial::benchmark

int main() try { osgserial::benchmark::raceOgre(); } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 2;
}
