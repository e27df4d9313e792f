#include "batch.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace osgserial::obj {

std::uint32_t Batch::numberOf(const FaceCorner& corner, const Vec3d& position) {
    const auto [entry, isNew] = numbers.try_emplace(corner, static_cast<std::uint32_t>(corners.size()));
    if (isNew) {
        corners.push_back(corner);
        positions.push_back(position);
    }
    return entry->second;
}

bool Batch::anyCornerHas(std::uint32_t FaceCorner::*attribute) const {
    return std::ranges::any_of(corners, [&](const FaceCorner& corner) { return corner.*attribute != absent; });
}

void Batch::sortVertices() {
    numbers = {};
    exchange::Indices order(corners.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, [&](std::uint32_t left, std::uint32_t right) { return corners[left] < corners[right]; });
    corners = exchange::mapped(order, [&](std::uint32_t old) { return corners[old]; });
    positions = exchange::mapped(order, [&](std::uint32_t old) { return positions[old]; });

    exchange::Indices newNumbers(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) newNumbers[order[i]] = i;
    for (exchange::Indices* list : {&mesh.points, &mesh.lines, &mesh.triangles}) {
        for (std::uint32_t& vertex : *list) vertex = newNumbers[vertex];
    }
}

void Batch::setNormals(const std::vector<Vec3f>& given) {
    const auto isFlat = [](const FaceCorner& corner) { return corner.normal == absent && corner.smoothing == 0; };
    if (std::ranges::all_of(corners, isFlat)) return addFlatNormals(mesh);

    std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3d> sums;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const FaceCorner& corner = corners[mesh.triangles[i]];
        if (corner.normal != absent || isFlat(corner)) continue;
        const auto pointAt = [&](std::size_t n) { return positions[mesh.triangles[i - i % 3 + n]]; };
        Vec3d& sum = sums[{corner.position, corner.smoothing}];
        sum = sum + cross(pointAt(1) - pointAt(0), pointAt(2) - pointAt(0));
    }
    mesh.normals = exchange::mapped(corners, [&](const FaceCorner& corner) {
        return corner.normal != absent ? given[corner.normal]
                                       : exchange::unitNormal(sums[{corner.position, corner.smoothing}]);
    });

    // Outside smoothing groups, each corner needs a vertex of its own.
    exchange::Indices sources(corners.size());
    std::iota(sources.begin(), sources.end(), 0U);
    std::vector<Vec3f> normals = std::exchange(mesh.normals, {});
    std::vector<bool> isTaken(corners.size());
    for (std::size_t first = 0; first < mesh.triangles.size(); first += 3) {
        const std::span triangle(&mesh.triangles[first], 3);
        const std::array points{positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]};
        for (std::uint32_t& vertex : triangle) {
            if (!isFlat(corners[vertex])) continue;
            if (isTaken[vertex]) {
                sources.push_back(std::exchange(vertex, static_cast<std::uint32_t>(sources.size())));
                normals.emplace_back();
            } else {
                isTaken[vertex] = true;
            }
            normals[vertex] = exchange::unitNormal(cross(points[1] - points[0], points[2] - points[0]));
        }
    }
    if (sources.size() > corners.size()) selectVertices(mesh, sources);
    mesh.normals = std::move(normals);
}

}  // namespace osgserial::obj
