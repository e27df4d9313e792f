#include <exchange/model.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::exchange {
namespace {

void addWeighted(std::vector<Vec3f>& values, const std::vector<Vec3f>& offsets, float weight) {
    for (std::size_t i = 0; i < offsets.size(); ++i) values[i] = values[i] + offsets[i] * weight;
}

}  // namespace

std::size_t Model::addNode(std::size_t parent, std::string name, const Matrix& matrix) {
    ModelNode& node = nodes.emplace_back();
    node.name = std::move(name);
    node.parent = parent;
    node.matrix = matrix;
    return nodes.size() - 1;
}

std::vector<Matrix> Model::worldMatrices() const {
    std::vector<Matrix> world;
    world.reserve(nodes.size());
    for (const ModelNode& node : nodes) world.push_back(world.empty() ? node.matrix : node.matrix * world[node.parent]);
    return world;
}

void Model::turnZUpToYUp() {
    for (Vec4d& row : nodes.front().matrix.rows) row = {row.x, row.z, 0 - row.y, row.w};
}

void Model::turnYUpToZUp() {
    for (Vec4d& row : nodes.front().matrix.rows) row = {row.x, 0 - row.z, row.y, row.w};
}

std::string takeFreeName(std::string name, std::set<std::string>& taken) {
    while (!taken.insert(name).second) name += "_" + std::to_string(taken.size());
    return name;
}

ModelMesh posed(const ModelMesh& mesh, const ModelNode& node, const std::vector<Matrix>& world) {
    ModelMesh result = mesh;
    for (std::size_t i = 0; i < std::min(mesh.morphTargets.size(), node.morphWeights.size()); ++i) {
        addWeighted(result.positions, mesh.morphTargets[i].positions, node.morphWeights[i]);
        addWeighted(result.normals, mesh.morphTargets[i].normals, node.morphWeights[i]);
    }
    const auto matrixOfJoint = [&](const Joint& joint) { return joint.inverseBind * world[joint.node]; };
    if (!node.joints.empty())
        applySkin(mesh.influences, mapped(node.joints, matrixOfJoint), result.positions, result.normals);
    return result;
}

}  // namespace osgserial::exchange
