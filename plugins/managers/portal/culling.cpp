#include "culling.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "sight.h"

namespace osgserial::portal {
namespace {

/// Those that fill most of the picture.
std::vector<const PlacedFigure*> chooseAntiPortals(const Residents& residents, const Viewpoint& viewpoint,
                                                   const Window& whole, std::uint32_t mask) {
    std::multimap<double, const PlacedFigure*, std::greater<>> byArea;
    for (const Marker& marker : residents.plan().antiPortals()) {
        const Window covered = overlapOf(whole, viewpoint.windowOn(marker.figure.corners()));
        if (!covered.isEmpty() && (residents.certainMaskOf(*marker.source) & mask) != 0)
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
std::optional<Instances> objectsInSight(const Sight& sight, const Viewpoint& viewpoint, Residents& residents,
                                        const SpatialIndex& objects) {
    constexpr std::size_t mostTests = 20'000'000;
    const FloorPlan& plan = residents.plan();
    const std::size_t effortBefore = plan.effort();
    std::size_t objectTests = 0;
    const auto mayGoOn = [&] { return ++objectTests + plan.effort() - effortBefore < mostTests; };

    Instances seen;
    for (const Sight::Glimpse& glimpse : sight.glimpses()) {
        const Room& room = *glimpse.room;
        const bool isOutside = &room == &plan.outside();
        const BoundingBoxd bounds = room.bounds();
        for (const Window& window : glimpse.windows) {
            const ConvexVolume volume = viewpoint.volumeOf(window);
            objects.search(isOutside ? volume : confinedTo(bounds, volume), [&](const Instance& object) {
                if (std::ranges::binary_search(residents.roomsOf(object), &room)) seen.push_back(&object);
                return mayGoOn();
            });
            if (!mayGoOn()) return std::nullopt;
            const Region region = volume;
            for (const Instance* object : residents.anchoredIn(room)) {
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

bool cullThroughPortals(Residents& residents, const SpatialIndex& objects, const VisibilityQuery& query,
                        Visibility& found) {
    const View& view = query.view;
    const Viewpoint viewpoint(view.eye, view.center - view.eye, view.up);
    const double top = std::tan(view.fieldOfView * std::numbers::pi / 360), right = top * query.aspect;
    const Window whole{-right, right, -top, top};
    const Sight sight(viewpoint, whole, residents.plan().roomsTouching({view.eye, view.eye}),
                      chooseAntiPortals(residents, viewpoint, whole, query.nodeMask));
    if (!sight.isComplete()) return false;

    std::optional<Instances> candidates = objectsInSight(sight, viewpoint, residents, objects);
    if (!candidates) return false;

    Instances& seen = *candidates;
    std::ranges::sort(seen, {}, &Instance::id);
    seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
    const std::size_t hidden =
        std::erase_if(seen, [&](const Instance* object) { return sight.isHidden(cornersOf(object->bounds)); });
    found.objects.insert(found.objects.end(), seen.begin(), seen.end());
    found.counts.insert(found.counts.end(), {{"zones in sight", sight.glimpses().size()},
                                             {"portals in sight", sight.doorwaysPassed()},
                                             {"behind anti-portals", hidden}});
    return true;
}

bool shinesThroughPortals(Residents& residents, const Instance& light, const Instance& object) {
    if (isEmpty(object.bounds)) return true;
    const Vec3d target = middleOf(object.bounds);
    const std::optional<Vec3d> source = sourceOf(light, target);
    if (!source) return true;

    const Rooms start = residents.plan().roomsByDoorways({*source, *source}, residents.homeOf(light));
    const Rooms& rooms = residents.roomsOf(object);
    const auto isShared = [&](const Room* room) { return std::ranges::binary_search(rooms, room); };
    if (std::ranges::any_of(start, isShared)) return true;

    const Vec3d toward = target == *source ? Vec3d{1, 0, 0} : normalized(target - *source);
    const Vec3d up = std::abs(toward.z) < 0.9 ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0};
    // A large object can lie on both sides of the light.
    return std::ranges::any_of(std::array{toward, -toward}, [&](const Vec3d& forward) {
        const Viewpoint viewpoint(*source, forward, up);
        Window beam = viewpoint.windowOn(cornersOf(object.bounds));
        if (beam.isEmpty()) return false;
        beam.nearest = 0;
        const Sight sight(viewpoint, beam, start);
        return !sight.isComplete() || std::ranges::any_of(rooms, [&](const Room* room) { return sight.sees(room); });
    });
}

}  // namespace osgserial::portal
