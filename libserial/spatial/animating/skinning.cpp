#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/skinning.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::animation {
namespace {

void mergeAndNormalize(std::vector<Influence>& influences) {
    std::ranges::sort(influences, {}, &Influence::joint);
    double total = 0;
    for (const Influence& each : influences) total += each.weight;
    std::vector<Influence> merged;
    for (const auto& [joint, weight] : influences) {
        if (merged.empty() || merged.back().joint != joint) merged.push_back({joint});
        merged.back().weight += static_cast<float>(weight / total);
    }
    influences = std::move(merged);
}

}  // namespace

std::vector<std::vector<Influence>> influencesOf(const RigGeometry& rig, std::size_t vertexCount,
                                                 const JointNumbering& jointOf) {
    std::vector<std::vector<Influence>> influences(vertexCount);
    for (const RigGeometry::Influence& bone : rig.influences) {
        const std::optional<std::uint32_t> joint = jointOf(bone.boneName);
        if (!joint) continue;
        for (const auto& [vertex, weight] : bone.weights) {
            if (isValidWeight(vertex, weight, vertexCount) && weight > 1e-6F)
                influences[vertex].push_back({*joint, weight});
        }
    }
    std::ranges::for_each(influences, mergeAndNormalize);
    return influences;
}

void applySkin(std::span<const std::vector<Influence>> influences, std::span<const Matrix> joints,
               std::span<Vec3f> positions, std::span<Vec3f> normals) {
    const bool hasNormals = normals.size() >= positions.size();
    for (std::size_t i = 0; i < std::min(positions.size(), influences.size()); ++i) {
        if (influences[i].empty()) continue;
        const Vec3d restPosition = inDoubles(positions[i]), restNormal = hasNormals ? inDoubles(normals[i]) : Vec3d();
        Vec3d position, normal;
        for (const auto& [joint, weight] : influences[i]) {
            const Matrix& matrix = joints[joint];
            const Vec3d origin{matrix.rows[3].x, matrix.rows[3].y, matrix.rows[3].z};
            position = position + (transformDirection(restPosition, matrix) + origin) * weight;
            normal = normal + transformDirection(restNormal, matrix) * weight;
        }
        positions[i] = inFloats(position);
        if (hasNormals && lengthOf(normal) > 0) normals[i] = inFloats(normalized(normal) * lengthOf(restNormal));
    }
}

}  // namespace osgserial::animation
