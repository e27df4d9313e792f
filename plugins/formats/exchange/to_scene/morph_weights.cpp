#include "to_scene/morph_weights.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace osgserial::exchange {
namespace {

/// Each holds one or more whole sets of a node's weights.
using WeightLists = std::vector<std::vector<float>*>;

std::set<std::size_t> negativeTargetsIn(const WeightLists& lists, std::size_t width) {
    constexpr float leastToShow = 0.001F;
    std::set<std::size_t> targets;
    for (const std::vector<float>* weights : lists) {
        for (std::size_t i = 0; i < weights->size(); ++i) {
            if ((*weights)[i] < -leastToShow) targets.insert(i % width);
        }
    }
    return targets;
}

/// The difference of the two parts is the weight, also between keys.
std::vector<float> splitBySign(std::span<const float> weights, std::size_t width,
                               const std::set<std::size_t>& targets) {
    std::vector<float> split;
    for (; !weights.empty(); weights = weights.subspan(width)) {
        for (std::size_t i = 0; i < width; ++i)
            split.push_back(targets.contains(i) ? std::max(0.0F, weights[i]) : weights[i]);
        for (const std::size_t target : targets) split.push_back(std::max(0.0F, -weights[target]));
    }
    return split;
}

ModelMesh withOpposites(ModelMesh mesh, std::size_t width, const std::set<std::size_t>& targets) {
    const auto negated = [](const Vec3f& offset) { return Vec3f() - offset; };
    mesh.morphTargets.resize(width, {{}, std::vector<Vec3f>(mesh.positions.size())});
    for (const std::size_t target : targets) {
        const auto& [name, positions, normals] = mesh.morphTargets[target];
        MorphTarget opposite{name.empty() ? "" : "minus " + name, mapped(positions, negated), mapped(normals, negated)};
        mesh.morphTargets.push_back(std::move(opposite));
    }
    return mesh;
}

}  // namespace

void makeMorphWeightsPositive(Model& model) {
    std::map<std::size_t, WeightLists> byNode;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!model.nodes[i].morphWeights.empty()) byNode[i] = {&model.nodes[i].morphWeights};
    }
    for (Clip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            if (track.property == Track::Property::MorphWeights) byNode[track.node].push_back(&track.values);
        }
    }
    for (const auto& [position, lists] : byNode) {
        ModelNode& node = model.nodes[position];
        const std::size_t width = node.morphWeights.size();
        const auto isWhole = [&](const std::vector<float>* weights) { return weights->size() % width == 0; };
        if (width == 0 || !std::ranges::all_of(lists, isWhole)) continue;
        const std::set<std::size_t> targets = negativeTargetsIn(lists, width);
        if (targets.empty()) continue;
        for (std::vector<float>* weights : lists) *weights = splitBySign(*weights, width, targets);
        for (Part& part : node.parts) {
            if (model.meshes[part.mesh].morphTargets.empty()) continue;
            model.meshes.push_back(withOpposites(model.meshes[part.mesh], width, targets));  // Other nodes may have it.
            part.mesh = model.meshes.size() - 1;
        }
    }
}

}  // namespace osgserial::exchange
