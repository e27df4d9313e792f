#include "primitive_writer.h"

#include <tiny_gltf.h>

#include <algorithm>

#include <exchange/hints.h>
#include "conventions.h"

namespace osgserial::gltf {
namespace {

using exchange::mapped;

constexpr int vertexTarget = TINYGLTF_TARGET_ARRAY_BUFFER;

Vec4f linearColor(const Vec4f& shown) {
    const auto channel = [](float each) { return static_cast<float>(toLinear(each)); };
    return {channel(shown.x), channel(shown.y), channel(shown.z), shown.w};
}

Json spatialAttributes(const std::vector<Vec3f>& positions, const std::vector<Vec3f>& normals, GltfOutput& output) {
    Json attributes{{"POSITION", output.addAccessor(positions, vertexTarget, 3, GltfOutput::Range::Stated)}};
    if (!normals.empty()) attributes["NORMAL"] = output.addAccessor(normals, vertexTarget);
    return attributes;
}

void addLostBits(std::span<const Vec2f> texCoords, Json& primitive, GltfOutput& output) {
    const Bytes bits = mapped(texCoords, [](const Vec2f& each) {
        const double lost = each.y - (1.0 - (1 - each.y));
        return static_cast<std::uint8_t>(std::lround(std::clamp(lost / lostBitsUnit, -128.0, 127.0)));
    });
    if (std::ranges::any_of(bits, std::identity())) primitive["extras"][exchange::hintsKey] = output.addView(bits);
}

int addIndices(const exchange::Indices& indices, std::size_t vertexCount, GltfOutput& output) {
    constexpr int target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    if (vertexCount > UINT16_MAX) return output.addAccessor(indices, target);
    return output.addAccessor(mapped(indices, [](std::uint32_t each) { return static_cast<std::uint16_t>(each); }),
                              target);
}

/// In sets of four, the heaviest first, since many viewers read only one set.
void addInfluences(const exchange::ModelMesh& mesh, Json& primitive, GltfOutput& output) {
    std::vector<std::vector<exchange::Influence>> influences = mesh.influences;
    std::size_t most = 0;
    for (std::vector<exchange::Influence>& ofVertex : influences) {
        std::ranges::stable_sort(ofVertex, std::greater(), &exchange::Influence::weight);
        most = std::max(most, ofVertex.size());
    }
    for (std::size_t set = 0; 4 * set < most; ++set) {
        std::vector<std::uint16_t> joints;
        std::vector<float> weights;
        for (const std::vector<exchange::Influence>& ofVertex : influences) {
            for (std::size_t i = 4 * set; i < 4 * set + 4; ++i) {
                const exchange::Influence influence = i < ofVertex.size() ? ofVertex[i] : exchange::Influence();
                joints.push_back(static_cast<std::uint16_t>(influence.joint));
                weights.push_back(influence.weight);
            }
        }
        primitive["attributes"]["JOINTS_" + std::to_string(set)] = output.addAccessor(joints, vertexTarget, 4);
        primitive["attributes"]["WEIGHTS_" + std::to_string(set)] = output.addAccessor(weights, vertexTarget, 4);
    }
}

}  // namespace

Json addPrimitives(const exchange::ModelMesh& mesh, GltfOutput& output) {
    Json primitive{{"attributes", spatialAttributes(mesh.positions, mesh.normals, output)}};
    const auto add = [&](const char* name, const auto& values) {
        if (!values.empty()) primitive["attributes"][name] = output.addAccessor(values, vertexTarget);
    };
    for (std::size_t set = 0; set < mesh.texCoordSets.size(); ++set)
    add(("TEXCOORD_" + std::to_string(set)).c_str(), mapped(mesh.texCoords(set), [](const Vec2f& each) { return Vec2f{each.x, 1 - each.y}; }));
    addLostBits(mesh.texCoords(), primitive, output);
    add("COLOR_0", mapped(mesh.colors, linearColor));
    addInfluences(mesh, primitive, output);
    for (const exchange::MorphTarget& target : mesh.morphTargets)
        primitive["targets"].push_back(spatialAttributes(target.positions, target.normals, output));

    Json primitives = Json::array();
    for (const auto& [mode, indices] : {std::pair(TINYGLTF_MODE_TRIANGLES, &mesh.triangles),
                                        {TINYGLTF_MODE_LINE, &mesh.lines},
                                        {TINYGLTF_MODE_POINTS, &mesh.points}}) {
        if (indices->empty()) continue;
        primitive["mode"] = mode;
        primitive["indices"] = addIndices(*indices, mesh.positions.size(), output);
        primitives.push_back(primitive);
    }
    return primitives;
}

}  // namespace osgserial::gltf
