#include "coincidence.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <deque>
#include <vector>

namespace osgserial::gltf {

// A sweep along a direction that no wall or floor is likely to face.
void forEachCoincidence(std::span<const PlacedVertex> vertices, const std::function<Vec3d(PlacedVertex)>& positionOf,
                        double tolerance, const std::function<void(PlacedVertex, PlacedVertex)>& visit) {
    struct Stop {
        double distance;
        PlacedVertex vertex;
    };
    struct Cluster {
        Stop first;
        Vec3d position;
    };

    const Vec3d direction = normalized(Vec3d{1, 0.7548776662, 0.5698402910});
    std::vector<Stop> stops;
    stops.reserve(vertices.size());
    for (const PlacedVertex vertex : vertices) stops.push_back({dot(positionOf(vertex), direction), vertex});
    std::ranges::sort(stops, {}, &Stop::distance);

    std::deque<Cluster> open;
    for (const Stop& stop : stops) {
        while (!open.empty() && open.front().first.distance < stop.distance - tolerance) open.pop_front();
        const Vec3d position = positionOf(stop.vertex);
        const auto near = std::ranges::find_if(open, [&](const Cluster& each) {
            const Vec3d gap = each.position - position;
            return dot(gap, gap) <= tolerance * tolerance;
        });
        if (near == open.end())
            open.push_back({stop, position});
        else
            visit(near->first.vertex, stop.vertex);
    }
}

}  // namespace osgserial::gltf
