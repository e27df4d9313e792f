#include <exchange/flattening.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::exchange {
namespace {

/// Takes the cofactors in place of the inverse, which a matrix that flattens does not have.
void transformNormals(std::vector<Vec3f>& normals, const Matrix& matrix) {
    const Vec3d x = transformDirection({1, 0, 0}, matrix);
    const Vec3d y = transformDirection({0, 1, 0}, matrix);
    const Vec3d z = transformDirection({0, 0, 1}, matrix);
    const double sign = mirrors(matrix) ? -1 : 1;
    for (Vec3f& normal : normals)
        normal = unitNormal((cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z) * sign);
}

}  // namespace

void forEachPlacedMesh(const Model& model, Losses& losses, const std::function<void(const PlacedMesh&)>& visit) {
    losses.add("animations", model.clips.size());
    const std::vector<Matrix> world = model.worldMatrices();
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        losses.add("skins", node.joints.empty() ? 0 : 1);
        losses.add("morph targets", node.morphWeights.size());
        if (node.userValues) losses.add(*node.userValues, "user values of nodes");
        const Matrix matrix = node.joints.empty() ? world[i] : Matrix();
        const Vec3d scale = poseOf(matrix).scale;
        const bool isScaled = std::hypot(std::abs(scale.x) - 1, scale.y - 1, scale.z - 1) > 0.01;
        for (const Part& part : node.parts) {
            PlacedMesh placed{node, part.material, posed(model.meshes[part.mesh], node, world)};
            placed.positions = mapped(placed.mesh.positions,
                                      [&](const Vec3f& each) { return transformPoint(inDoubles(each), matrix); });
            transformNormals(placed.mesh.normals, matrix);
            const ModelMaterial& material = model.materials[part.material];
            losses.add("meshes' brightness from scaled normals", isScaled && !material.isUnlit && !material.normalizes);
            if (mirrors(matrix)) reverseTriangles(placed.mesh);
            visit(placed);
        }
    }
}

}  // namespace osgserial::exchange
