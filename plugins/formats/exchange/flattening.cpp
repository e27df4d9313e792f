#include <exchange/flattening.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <unordered_map>

namespace osgserial::exchange {
namespace {

/// A line or a point counts as a triangle.
void requireFewPrimitives(std::uint64_t count, const Limits& limits) {
    if (count <= limits.maxTriangles) return;
    throw Error(ErrorCode::LimitExceeded, "with a copy for each instance the scene has more than " +
                                              std::to_string(limits.maxTriangles) +
                                              " triangles, which is the limit \"triangles\"; glb can share meshes");
}

std::uint64_t primitivesDrawnBy(const Geometry& geometry) {
    const Geometry& mesh = meshOf(geometry);
    std::uint64_t count = 0;
    for (PrimitiveRun run : runsOf(mesh)) {
        if (!run.indices) run.count = std::min<std::uint64_t>(run.count, VertexPositions(mesh).size());
        count += run.triangleCount() + run.lineCount() + run.pointCount();
    }
    return count;
}

}  // namespace

// Normals take the cofactors in place of the inverse, which a matrix that flattens does not have.
PlacedMesh::PlacedMesh(const ModelNode& owner, const Part& part, const ModelMesh& posedMesh, const Matrix& toWorld)
    : node(owner), material(part.material), mesh(posedMesh), toWorld_(toWorld), mirrors_(mirrors(toWorld)) {
    const Vec3d x = transformDirection({1, 0, 0}, toWorld);
    const Vec3d y = transformDirection({0, 1, 0}, toWorld);
    const Vec3d z = transformDirection({0, 0, 1}, toWorld);
    const double sign = mirrors_ ? -1 : 1;
    normalAxes_ = {cross(y, z) * sign, cross(z, x) * sign, cross(x, y) * sign};
}

Vec3d PlacedMesh::position(std::size_t vertex) const {
    return transformPoint(inDoubles(mesh.positions[vertex]), toWorld_);
}

Vec3f PlacedMesh::normal(std::size_t vertex) const {
    const Vec3f& own = mesh.normals[vertex];
    return unitNormal(normalAxes_[0] * own.x + normalAxes_[1] * own.y + normalAxes_[2] * own.z);
}

std::array<std::uint32_t, 3> PlacedMesh::triangle(std::size_t number) const {
    const std::uint32_t* corners = &mesh.triangles[3 * number];
    return {corners[0], corners[mirrors_ ? 2 : 1], corners[mirrors_ ? 1 : 2]};
}

Flattening::Flattening(const Model& model, const Limits& limits, Losses& losses) : model_(model) {
    for (const ModelNode& node : model.nodes) {
        for (const Part& part : node.parts) {
            const ModelMesh& mesh = model.meshes[part.mesh];
            vertices += mesh.positions.size();
            triangles += mesh.triangles.size() / 3;
            lines += mesh.lines.size() / 2;
            points += mesh.points.size();
            parts.insert(part);
        }
    }
    requireFewPrimitives(triangles + lines + points, limits);

    world_ = model.worldMatrices();
    losses.add("animations", model.clips.size());
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        losses.add("skins", node.joints.empty() ? 0 : 1);
        losses.add("morph targets", node.morphWeights.size());
        if (node.userValues) losses.add(*node.userValues, "user values of nodes");
        if (node.parts.empty() || !node.joints.empty()) continue;
        const Vec3d scale = poseOf(world_[i]).scale;
        const bool isScaled = std::hypot(std::abs(scale.x) - 1, scale.y - 1, scale.z - 1) > 0.01;
        for (const Part& part : node.parts) {
            const ModelMaterial& material = model.materials[part.material];
            losses.add("meshes' brightness from scaled normals", isScaled && !material.isUnlit && !material.normalizes);
        }
    }
}

void Flattening::forEach(const std::function<void(const PlacedMesh&)>& visit) const {
    const Matrix identity;
    for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
        const ModelNode& node = model_.nodes[i];
        for (const Part& part : node.parts) {
            const ModelMesh& mesh = model_.meshes[part.mesh];
            if (node.joints.empty() && node.morphWeights.empty()) {
                visit({node, part, mesh, world_[i]});
            } else {
                visit({node, part, posed(mesh, node, world_), node.joints.empty() ? world_[i] : identity});
            }
        }
    }
}

// The graph gives a quick bound, which includes hidden nodes and coarse levels. Only above the limit is a walk needed.
void requireFewTriangles(const Ref<Object>& scene, const Limits& limits) {
    std::unordered_map<const Geometry*, std::uint64_t> counts;
    double bound = 0;
    double instances = 0;
    for (const NodeGraph::Entry& entry : NodeGraph(scene).entries) {
        instances += static_cast<double>(entry.instances);
        if (const auto geometry = as<Geometry>(entry.node)) {
            const std::uint64_t count = counts[geometry.get()] = primitivesDrawnBy(*geometry);
            bound += static_cast<double>(count) * static_cast<double>(entry.instances);
        }
    }
    // Too many instances are refused under that name, and without a walk.
    if (bound <= static_cast<double>(limits.maxTriangles) || instances > static_cast<double>(limits.maxInstances))
        return;
    std::uint64_t total = 0;
    forEachShown(scene, {.limits = limits}, [&](const Shown& shown) {
        if (const auto found = counts.find(&shown.geometry); found != counts.end())
            requireFewPrimitives(total += found->second, limits);
    });
}

void addLossesOfFurtherAttributes(const Model& model, Losses& losses) {
    std::set<std::string_view> names;
    for (const ModelMesh& mesh : model.meshes) {
        losses.add("further sets of texture coordinates", std::max<std::size_t>(mesh.texCoordSets.size(), 1) - 1);
        for (const CustomAttribute& attribute : mesh.customAttributes)
            losses.add("custom attributes", names.insert(attribute.name).second, attribute.name);
    }
}

}  // namespace osgserial::exchange
