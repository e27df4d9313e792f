#include "batch.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "statements.h"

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

Vec3d Batch::setPositions() {
    const Vec3d origin = exchange::setPositions(mesh, positions);
    const auto fitsFloats = [](const Vec3d& each) {
        return isSpelledAsFloat(each.x) && isSpelledAsFloat(each.y) && isSpelledAsFloat(each.z);
    };
    if (origin == Vec3d() || !std::ranges::all_of(positions, fitsFloats)) return origin;
    mesh.positions = exchange::mapped(positions, inFloats);
    return {};
}

void Batch::setNormals(const std::vector<Vec3f>& given) {
    const auto isFlat = [](const FaceCorner& corner) { return corner.normal == absent && corner.smoothing == 0; };
    if (std::ranges::all_of(corners, isFlat)) return addFlatNormals(mesh);

    std::map<std::pair<std::uint32_t, std::uint32_t>, Vec3d> sums;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const FaceCorner& corner = corners[mesh.triangles[i]];
        if (corner.normal != absent) continue;
        const auto pointAt = [&](std::size_t n) { return positions[mesh.triangles[i - i % 3 + n]]; };
        Vec3d& sum = sums[{corner.position, corner.smoothing}];
        sum = sum + cross(pointAt(1) - pointAt(0), pointAt(2) - pointAt(0));
    }
    mesh.normals = exchange::mapped(corners, [&](const FaceCorner& corner) {
        return corner.normal != absent ? given[corner.normal]
                                       : exchange::unitNormal(sums[{corner.position, corner.smoothing}]);
    });
}

}  // namespace osgserial::obj
