#include "mesh_joining.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace osgserial::gltf {
namespace {

using exchange::ModelMesh;
using exchange::ModelNode;
using exchange::Part;

/// Beside more than these, the JSON hardly counts, and a viewer gains by culling the mesh.
constexpr std::size_t mostVerticesToJoin = 2000;

/// By mesh. Blended ones stay apart, since viewers sort them by depth.
std::vector<bool> findJoinable(const exchange::Model& model) {
    std::vector<bool> isJoinable(model.meshes.size());
    std::vector<std::size_t> uses(model.meshes.size());
    for (const ModelNode& node : model.nodes) {
        for (const Part& part : node.parts) {
            const ModelMesh& mesh = model.meshes[part.mesh];
            isJoinable[part.mesh] = ++uses[part.mesh] == 1 && mesh.positions.size() <= mostVerticesToJoin &&
                                    mesh.influences.empty() && mesh.morphTargets.empty() &&
                                    mesh.customAttributes.empty() && !model.materials[part.material].isBlended;
        }
    }
    return isJoinable;
}

void dissolvePlainGroups(exchange::Model& model, const std::vector<bool>& isJoinable) {
    std::vector<std::size_t*> references;
    for (exchange::Clip& clip : model.clips) {
        for (exchange::Track& track : clip.tracks) references.push_back(&track.node);
    }
    for (ModelNode& node : model.nodes) {
        for (exchange::Joint& joint : node.joints) references.push_back(&joint.node);
    }
    std::vector<bool> isReferenced(model.nodes.size());
    for (const std::size_t* node : references) isReferenced[*node] = true;

    const auto isPlain = [&](const Part& part) {
        return isJoinable[part.mesh] && model.meshes[part.mesh].name.empty();
    };
    std::vector<std::size_t> places(model.nodes.size());  // Of each node, or of the one that has taken its content.
    std::vector<bool> takesParts(model.nodes.size());
    std::vector<bool> stays(model.nodes.size());
    for (std::size_t i = 0, kept = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        const bool hasPlainParts = std::ranges::all_of(node.parts, isPlain);
        stays[i] = i == 0 || isReferenced[i] || !node.name.empty() || node.userValues || node.matrix != Matrix() ||
                   !hasPlainParts || (!node.parts.empty() && !takesParts[node.parent]);
        places[i] = stays[i] ? kept++ : places[node.parent];
        takesParts[i] = stays[i] ? hasPlainParts : takesParts[node.parent];
    }
    for (std::size_t* node : references) *node = places[*node];
    for (std::size_t i = 0; ModelNode & node : std::exchange(model.nodes, {})) {
        node.parent = places[node.parent];
        if (stays[i++]) {
            model.nodes.push_back(std::move(node));
        } else {
            std::vector<Part>& parts = model.nodes[node.parent].parts;
            parts.insert(parts.end(), node.parts.begin(), node.parts.end());
        }
    }
}

/// Which attributes it has.
std::vector<bool> layoutOf(const ModelMesh& mesh) {
    std::vector<bool> layout{mesh.normals.empty(), mesh.colors.empty()};
    for (const std::vector<Vec2f>& set : mesh.texCoordSets) layout.push_back(set.empty());
    return layout;
}

void appendMesh(ModelMesh& whole, const ModelMesh& part) {
    const auto first = static_cast<std::uint32_t>(whole.positions.size());
    for (const auto list : {&ModelMesh::points, &ModelMesh::lines, &ModelMesh::triangles}) {
        for (const std::uint32_t vertex : part.*list) (whole.*list).push_back(first + vertex);
    }
    const auto append = [](auto& values, const auto& more) { values.insert(values.end(), more.begin(), more.end()); };
    append(whole.positions, part.positions);
    append(whole.normals, part.normals);
    append(whole.colors, part.colors);
    for (std::size_t set = 0; set < whole.texCoordSets.size(); ++set)
        append(whole.texCoordSets[set], part.texCoordSets[set]);
}

}  // namespace

void joinSmallMeshes(exchange::Model& model) {
    const std::vector<bool> isJoinable = findJoinable(model);
    dissolvePlainGroups(model, isJoinable);
    for (ModelNode& node : model.nodes) {
        std::map<std::tuple<std::size_t, std::string, std::vector<bool>>, std::size_t> wholes;
        for (const Part& part : std::exchange(node.parts, {})) {
            ModelMesh& mesh = model.meshes[part.mesh];
            if (isJoinable[part.mesh]) {
                std::size_t& whole =
                    wholes.try_emplace({part.material, mesh.name, layoutOf(mesh)}, part.mesh).first->second;
                const bool fitsShortIndices =
                    model.meshes[whole].positions.size() + mesh.positions.size() <= UINT16_MAX;
                if (whole != part.mesh && fitsShortIndices) {
                    appendMesh(model.meshes[whole], std::exchange(mesh, {}));
                    continue;
                }
                whole = part.mesh;
            }
            node.parts.push_back(part);
        }
    }
}

}  // namespace osgserial::gltf
