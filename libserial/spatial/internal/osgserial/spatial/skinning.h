#pragma once

#include <osgserial/core/math.h>

#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

struct RigGeometry;

struct Influence {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// Empty for a bone that is missing.
using JointNumbering = std::function<std::optional<std::uint32_t>(const std::string& boneName)>;

inline bool isValidWeight(std::uint32_t vertex, float weight, std::size_t vertexCount) {
    return vertex < vertexCount && weight >= 0 && std::isfinite(weight);
}

/// For each vertex, weights that add up to 1, or none. Those that are not valid are left out.
std::vector<std::vector<Influence>> influencesOf(const RigGeometry& rig, std::size_t vertexCount,
                                                 const JointNumbering& jointOf);

/// Moves each position that has influences. Normals, if there is one for each, keep their length.
void applySkin(std::span<const std::vector<Influence>> influences, std::span<const Matrix> joints,
               std::span<Vec3f> positions, std::span<Vec3f> normals);

}  // namespace osgserial::animation
#pragma GCC visibility pop
