#include "manager_factory.h"

#include <osgserial/core/error.h>
#include <osgserial/portal/portal_manager.h>

#include <algorithm>

#include "culling.h"

namespace osgserial::portal {
namespace {

/// Queries go to the index, as with any manager. Only sight and light go through the portals.
class ZonedManager final : public PortalManager {
public:
    ZonedManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> objects, IndexMaker makeIndex)
        : PortalManager(scene, std::move(objects)), members_(index(), std::move(makeIndex)) {}

    void added(std::span<const Instance* const> instances) override { members_.added(instances); }
    void moved(std::span<const Move> moves) override { members_.moved(moves); }
    void removing(std::span<const Instance* const> instances) override { members_.removing(instances); }

    std::string homeOf(const Instance& instance) override { return members_.homeOf(instance).name; }

    std::vector<std::string> zonesVisitedBy(const Instance& instance) override {
        const Cell& home = members_.homeOf(instance);
        std::vector<std::string> names;
        for (const Cell* cell : members_.cellsOf(instance)) {
            if (cell != &home) names.push_back(cell->name);
        }
        std::ranges::sort(names);
        return names;
    }

    void anchor(const Instance& instance, const std::string& zone) override {
        if (members_.graph().find(zone) == nullptr)
            throw Error(ErrorCode::Misuse, "no zone is called " + inQuotes(zone));
        members_.setAnchor(instance, zone);
    }

    void release(const Instance& instance) override { members_.setAnchor(instance, std::nullopt); }

    std::vector<DebugOutline> outlines() override {
        std::vector<DebugOutline> all;
        const auto add = [&](const char* kind, const Marker& marker) {
            if (marker.figure.exists()) marker.figure.addTo(all.emplace_back(DebugOutline{kind, {}}));
        };
        const CellGraph& graph = members_.graph();
        for (const Enclosure& enclosure : graph.enclosures()) add("zone", enclosure);
        for (const Opening& opening : graph.openings()) add(opening.isOpen() ? "portal" : "closed portal", opening);
        for (const Marker& antiPortal : graph.antiPortals()) add("anti-portal", antiPortal);
        return all;
    }

private:
    void cull(const VisibilityQuery& query, Visibility& found) override {
        if (!cullThroughPortals(members_, index(), query, found)) SceneManager::cull(query, found);
    }

    bool reaches(const Instance& light, const Instance& object) override {
        return shinesThroughPortals(members_, light, object);
    }

    CellMembership members_;
};

class ZonedManagerFactory final : public SceneManagerFactory {
public:
    std::string_view typeName() const override { return "portal"; }

    std::unique_ptr<SpatialIndex> makeIndex(const Registry& registry) const override {
        return findManagerFactory(registry, "octree").makeIndex(registry);
    }

    std::unique_ptr<SceneManager> makeManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index) const override {
        return std::make_unique<ZonedManager>(scene, std::move(index),
                                              [this, &scene] { return makeIndex(scene.registry()); });
    }
};

}  // namespace

std::shared_ptr<const Service> makeManagerFactory() { return std::make_shared<const ZonedManagerFactory>(); }

}  // namespace osgserial::portal
