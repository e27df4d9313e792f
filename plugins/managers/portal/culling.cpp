#include "culling.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "cell_visibility.h"

namespace osgserial::portal {
namespace {

/// Those that fill most of the picture.
std::vector<const PlacedFigure*> chooseAntiPortals(const CellMembership& members, const Viewpoint& viewpoint,
                                                   const Window& whole, std::uint32_t mask) {
    std::multimap<double, const PlacedFigure*, std::greater<>> byArea;
    for (const Marker& marker : members.graph().antiPortals()) {
        const Window covered = overlapOf(whole, viewpoint.windowOn(marker.figure.corners()));
        if (!covered.isEmpty() && (members.certainMaskOf(*marker.source) & mask) != 0)
            byArea.emplace(covered.area(), &marker.figure);
    }
    constexpr std::size_t mostAntiPortals = 16;
    std::vector<const PlacedFigure*> chosen;
    for (const auto& [area, figure] : byArea) {
        if (chosen.size() < mostAntiPortals) chosen.push_back(figure);
    }
    return chosen;
}

ConvexVolume confinedTo(const BoundingBoxd& box, ConvexVolume volume) {
    const auto& [low, high] = box;
    volume.planes.insert(volume.planes.end(), {{1, 0, 0, -low.x},
                                               {0, 1, 0, -low.y},
                                               {0, 0, 1, -low.z},
                                               {-1, 0, 0, high.x},
                                               {0, -1, 0, high.y},
                                               {0, 0, -1, high.z}});
    return volume;
}

/// Some may be repeated. Empty if the search is given up.
std::optional<Instances> objectsInSight(const CellVisibility& sight, const Viewpoint& viewpoint,
                                        CellMembership& members, const SpatialIndex& objects) {
    constexpr std::size_t mostTests = 20'000'000;
    const CellGraph& graph = members.graph();
    const std::size_t effortBefore = graph.effort();
    std::size_t objectTests = 0;
    const auto mayGoOn = [&] { return ++objectTests + graph.effort() - effortBefore < mostTests; };

    Instances seen;
    for (const CellVisibility::VisibleCell& visible : sight.visibleCells()) {
        const Cell& cell = *visible.cell;
        const bool isOutside = &cell == &graph.outside();
        const BoundingBoxd bounds = cell.bounds();
        for (const Window& window : visible.windows) {
            const ConvexVolume volume = viewpoint.volumeOf(window);
            objects.search(isOutside ? volume : confinedTo(bounds, volume), [&](const Instance& object) {
                if (std::ranges::binary_search(members.cellsOf(object), &cell)) seen.push_back(&object);
                return mayGoOn();
            });
            if (!mayGoOn()) return std::nullopt;
            const Region region = volume;
            for (const Instance* object : members.anchoredIn(cell)) {
                if (!isEmpty(object->bounds) && touches(region, object->bounds)) seen.push_back(object);
            }
        }
    }
    return seen;
}

/// Where a light is, as far as the portals around an object can tell. Empty for one that moves with the camera.
std::optional<Vec3d> sourceOf(const Instance& light, const Vec3d& target) {
    const Ref<LightSource> source = as<LightSource>(light.node);
    if (source && source->referenceFrame != ReferenceFrame::Relative) return std::nullopt;
    if (!isEmpty(light.bounds)) return light.bounds.minimum;
    if (!source || !source->light) return std::nullopt;
    constexpr double farAway = 1e8;
    const Vec4f& place = source->light->position;
    return target + normalized(transformDirection({place.x, place.y, place.z}, *light.toWorld)) * farAway;
}

}  // namespace

bool cullThroughPortals(CellMembership& members, const SpatialIndex& objects, const VisibilityQuery& query,
                        Visibility& found) {
    const View& view = query.view;
    const Viewpoint viewpoint(view.eye, view.center - view.eye, view.up);
    const double top = std::tan(view.fieldOfView * std::numbers::pi / 360), right = top * query.aspect;
    const Window whole{-right, right, -top, top};
    const CellVisibility sight(viewpoint, whole, members.graph().cellsTouching({view.eye, view.eye}),
                               chooseAntiPortals(members, viewpoint, whole, query.nodeMask));
    if (!sight.isComplete()) return false;

    std::optional<Instances> candidates = objectsInSight(sight, viewpoint, members, objects);
    if (!candidates) return false;

    Instances& seen = *candidates;
    std::ranges::sort(seen, {}, &Instance::id);
    seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
    const std::size_t hidden =
        std::erase_if(seen, [&](const Instance* object) { return sight.isHidden(cornersOf(object->bounds)); });
    found.objects.insert(found.objects.end(), seen.begin(), seen.end());
    found.counts.insert(found.counts.end(), {{"zones in sight", sight.visibleCells().size()},
                                             {"portals in sight", sight.openingsPassed()},
                                             {"behind anti-portals", hidden}});
    return true;
}

bool shinesThroughPortals(CellMembership& members, const Instance& light, const Instance& object) {
    if (isEmpty(object.bounds)) return true;
    const Vec3d target = middleOf(object.bounds);
    const std::optional<Vec3d> source = sourceOf(light, target);
    if (!source) return true;

    const Cells start = members.graph().cellsByOpenings({*source, *source}, members.homeOf(light));
    const Cells& cells = members.cellsOf(object);
    const auto isShared = [&](const Cell* cell) { return std::ranges::binary_search(cells, cell); };
    if (std::ranges::any_of(start, isShared)) return true;

    const Vec3d toward = target == *source ? Vec3d{1, 0, 0} : normalized(target - *source);
    const Vec3d up = std::abs(toward.z) < 0.9 ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0};
    // A large object can lie on both sides of the light.
    return std::ranges::any_of(std::array{toward, -toward}, [&](const Vec3d& forward) {
        const Viewpoint viewpoint(*source, forward, up);
        Window beam = viewpoint.windowOn(cornersOf(object.bounds));
        if (beam.isEmpty()) return false;
        beam.nearest = 0;
        const CellVisibility sight(viewpoint, beam, start);
        return !sight.isComplete() || std::ranges::any_of(cells, [&](const Cell* cell) { return sight.sees(cell); });
    });
}

}  // namespace osgserial::portal
