#include "mesh_placement.h"

#include <osgserial/math/boxes.h>

#include <algorithm>
#include <cmath>

namespace osgserial::gltf {
namespace {

bool scalesEvenly(const Matrix& matrix) {
    const double shrink = 1 / largestScaleOf(matrix);
    return std::isfinite(shrink) && isRigid(matrix * scalingMatrix({shrink, shrink, shrink}));
}

void applyTrack(const exchange::Track& track, const exchange::ModelNode& node, const Matrix& parentToWorld,
                ModelPlacement::OfNode& placed) {
    using enum exchange::Track::Property;
    placed.isAnonymous = false;
    // What turns below an uneven scale is stretched.
    if (track.property == Rotation || track.property == Scale) placed.isRigid &= scalesEvenly(parentToWorld);
    if (track.property != Scale) return;
    const Vec3d scale = node.pose.value_or(exchange::Pose()).scale;
    const std::array atRest{scale.x, scale.y, scale.z};
    for (std::size_t i = 0; i < track.values.size(); ++i) {
        const double factor = std::abs(track.values[i]);
        placed.largestScale = std::max(placed.largestScale, factor);
        placed.isRigid &= factor <= std::abs(atRest[i % 3]) * 1.0001;
    }
}

/// How many times its own rounding error a morphed vertex can have. `weights` are whole sets of `width`.
double errorFactorOf(std::span<const float> weights, std::size_t width) {
    double factor = 1;
    for (; width > 0 && weights.size() >= width; weights = weights.subspan(width)) {
        double positive = 0;
        double negative = 0;
        for (const float weight : weights.first(width)) (weight > 0 ? positive : negative) += std::abs(weight);
        factor = std::max({factor, 2 * positive - 1, 2 * negative + 1});
    }
    return factor;
}

std::vector<double> morphErrorFactorsOf(const exchange::Model& model) {
    std::vector<double> factors = exchange::mapped(model.nodes, [](const exchange::ModelNode& node) {
        return errorFactorOf(node.morphWeights, node.morphWeights.size());
    });
    for (const exchange::Clip& clip : model.clips) {
        for (const exchange::Track& track : clip.tracks) {
            if (track.property == exchange::Track::Property::MorphWeights)
                factors[track.node] = std::max(factors[track.node], errorFactorOf(track.values, track.width()));
        }
    }
    return factors;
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
        for (const exchange::Track& track : clip.tracks) {
            const exchange::ModelNode& node = model.nodes[track.node];
            applyTrack(track, node, world[node.parent], nodes[track.node]);
        }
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
    for (std::size_t i = 0; const double factor : morphErrorFactorsOf(model)) nodes[i++].largestScale *= factor;
}

}  // namespace osgserial::gltf
