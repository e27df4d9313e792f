#include "mesh_placement.h"

#include <osgserial/math/boxes.h>

#include <algorithm>

namespace osgserial::gltf {
namespace {

void applyTrack(const exchange::Track& track, const exchange::ModelNode& node, ModelPlacement::OfNode& placed) {
    placed.isAnonymous = false;
    if (track.property != exchange::Track::Property::Scale) return;
    const Vec3d scale = node.pose.value_or(exchange::Pose()).scale;
    const std::array atRest{scale.x, scale.y, scale.z};
    for (std::size_t i = 0; i < track.values.size(); ++i) {
        const double factor = std::abs(track.values[i]);
        placed.largestScale = std::max(placed.largestScale, factor);
        placed.isRigid &= factor <= std::abs(atRest[i % 3]) * 1.0001;
    }
}

BoundingBoxd boxOfMesh(const exchange::ModelMesh& mesh) {
    return boxAround(exchange::mapped(mesh.positions, inDoubles<float>));
}

}  // namespace

ModelPlacement::ModelPlacement(const exchange::Model& model)
    : boxes(exchange::mapped(model.meshes, boxOfMesh)), uses(boxes.size()) {
    const std::vector<Matrix> world = model.worldMatrices();
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const exchange::ModelNode& node = model.nodes[i];
        nodes.push_back({world[i], largestScaleOf(node.matrix), true, node.name.empty() && !node.userValues});
        for (const exchange::Part& part : node.parts) {
            placements.push_back({i, part.mesh});
            ++uses[part.mesh];
        }
    }
    for (const exchange::Clip& clip : model.clips) {
        for (const exchange::Track& track : clip.tracks) applyTrack(track, model.nodes[track.node], nodes[track.node]);
    }
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        OfNode& parent = nodes[model.nodes[i].parent];
        parent.isAnonymous = false;
        nodes[i].largestScale *= parent.largestScale;
        nodes[i].isRigid &= parent.isRigid;
    }

    const std::vector<double> ownScales = exchange::mapped(nodes, [](const OfNode& each) { return each.largestScale; });
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const exchange::ModelNode& node = model.nodes[i];
        if (node.joints.empty()) continue;
        nodes[i].toWorld = node.joints.front().inverseBind * world[node.joints.front().node];
        nodes[i].isRigid = false;
        nodes[i].largestScale = 0;
        for (const exchange::Joint& joint : node.joints) {
            nodes[joint.node].isAnonymous = false;
            nodes[i].largestScale =
                std::max(nodes[i].largestScale, largestScaleOf(joint.inverseBind) * ownScales[joint.node]);
        }
    }
}

}  // namespace osgserial::gltf
