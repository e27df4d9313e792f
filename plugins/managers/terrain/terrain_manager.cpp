#include "terrain_manager.h"

#include <osgserial/spatial/managed_scene.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "slots.h"

namespace osgserial::land {
namespace {

class TerrainManager final : public SceneManager {
public:
    using SceneManager::SceneManager;

    void added(std::span<const Instance* const> instances) override {
        for (const Instance* instance : instances) {
            if (const auto* world = dynamic_cast<const World*>(instance->node.get()))
                worlds_[instance->id] = {world, instance};
        }
    }

    void removing(std::span<const Instance* const> instances) override {
        for (const Instance* instance : instances) worlds_.erase(instance->id);
    }

    std::vector<DebugOutline> outlines() override {
        std::vector<DebugOutline> all = SceneManager::outlines();
        DebugOutline tiles{"tile", {}};
        for (const auto& [id, placed] : worlds_) {
            for (const auto& [slot, entry] : placed.world->tiles)
                tiles.addBox(boxOfSlot(*placed.world, slot), *placed.instance->toWorld);
        }
        if (!tiles.lines.empty()) all.push_back(std::move(tiles));
        return all;
    }

private:
    struct PlacedWorld {
        const World* world = nullptr;
        const Instance* instance = nullptr;
    };

    void cull(const VisibilityQuery& query, Visibility& found) override {
        SceneManager::cull(query, found);
        if (worlds_.empty()) return;
        std::size_t inSight = 0, outOfSight = 0;
        for (const auto& [id, placed] : worlds_) {
            const Region frustum = seenFrom(*placed.instance->toWorld, frustumOf(query.view, query.aspect));
            for (const auto& [slot, entry] : placed.world->tiles)
                ++(touches(frustum, boxOfSlot(*placed.world, slot)) ? inSight : outOfSight);
        }
        found.counts.insert(found.counts.end(), {{"tiles in sight", inSight}, {"tiles culled", outOfSight}});
    }

    /// The volume in the coordinates that the matrix leads from.
    static ConvexVolume seenFrom(const Matrix& toWorld, ConvexVolume volume) {
        for (Plane& plane : volume.planes) {
            const auto part = [&](std::size_t row) {
                const Vec4d& axis = toWorld.rows[row];
                return axis.x * plane.a + axis.y * plane.b + axis.z * plane.c + axis.w * plane.d;
            };
            plane = {part(0), part(1), part(2), part(3)};
        }
        return volume;
    }

    std::map<std::uint32_t, PlacedWorld> worlds_;  ///< By the id of the instance.
};

class TerrainManagerFactory final : public SceneManagerFactory {
public:
    std::string_view typeName() const override { return "terrain"; }

    std::unique_ptr<SpatialIndex> makeIndex(const Registry& registry) const override {
        return findManagerFactory(registry, "octree").makeIndex(registry);
    }

    std::unique_ptr<SceneManager> makeManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index) const override {
        return std::make_unique<TerrainManager>(scene, std::move(index));
    }
};

}  // namespace

std::shared_ptr<const Service> makeTerrainManagerFactory() { return std::make_shared<TerrainManagerFactory>(); }

}  // namespace osgserial::land
