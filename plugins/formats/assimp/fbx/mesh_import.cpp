#include "fbx/mesh_import.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "fbx/geometry.h"

namespace osgserial::assimp::fbx {
namespace {

std::optional<Matrix> matrixIn(const Record& record) {
    const std::vector<double> n = record.numbers();
    if (n.size() != 16) return std::nullopt;
    Matrix matrix;
    for (std::size_t i = 0; i < 4; ++i) matrix.rows[i] = {n[4 * i], n[4 * i + 1], n[4 * i + 2], n[4 * i + 3]};
    return matrix;
}

std::vector<Shape> shapesOf(const Objects& objects, const Record& geometry) {
    std::vector<Shape> shapes;
    for (const auto& deformer : objects.sourcesOf(idOf(geometry), "Deformer", "BlendShape")) {
        for (const auto& [channel, property] : objects.sourcesOf(idOf(deformer.object), "Deformer")) {
            const auto links = objects.sourcesOf(idOf(channel), "Geometry");
            std::vector<double> stops = channel.child("FullWeights").numbers();
            // Blender writes one for each vertex.
            if (stops.size() != links.size() || stops.empty() || !(stops.front() > 0) ||
                std::ranges::adjacent_find(stops, std::greater_equal()) != stops.end()) {
                stops.resize(links.size());
                for (std::size_t i = 0; i < stops.size(); ++i)
                    stops[i] = 100 * static_cast<double>(i + 1) / static_cast<double>(stops.size());
            }
            const double rest =
                objects.number(channel, "DeformPercent", channel.child("DeformPercent").value().number());
            for (std::size_t i = 0; i < links.size(); ++i)
                shapes.push_back({&links[i].object, &channel, rest, stops, i});
        }
    }
    return shapes;
}

/// A shape lists only the control points that it moves. The result has all, or none if it lacks the array.
std::vector<Vec3f> offsetsOf(const Record& shape, const char* array, std::size_t pointCount) {
    const std::vector<double> points = shape.child("Indexes").numbers();
    const std::vector<double> n = shape.child(array).numbers();
    std::vector<Vec3f> offsets(n.empty() ? 0 : pointCount);
    for (std::size_t i = 0; i < std::min(points.size(), n.size() / 3); ++i) {
        if (isIndex(points[i], pointCount))
            offsets[static_cast<std::size_t>(points[i])] = {floatOf(n[3 * i]), floatOf(n[3 * i + 1]),
                                                            floatOf(n[3 * i + 2])};
    }
    return offsets;
}

}  // namespace

float Shape::weightAt(double percent) const {
    const double peak = stops[position];
    const double before = position > 0 ? stops[position - 1] : 0;
    if (percent > peak && position + 1 < stops.size()) {
        const double after = stops[position + 1];
        return static_cast<float>(std::max(0.0, (after - percent) / (after - peak)));
    }
    return percent < before && position > 0 ? 0 : static_cast<float>((percent - before) / (peak - before));
}

MeshImport::MeshImport(const Objects& objects, ModelAssembler& assembler, Losses& losses)
    : objects_(objects), assembler_(assembler), losses_(losses), materials_(objects, assembler, losses) {}

MeshNode MeshImport::addMeshes(const Record& geometry, const Record& object, std::size_t node, const Matrix& geometric,
                               const std::map<Id, std::size_t>& places) {
    if (subclassOf(geometry) != "Mesh" && subclassOf(geometry) != "Line") return {};
    const auto [known, isNew] = geometries_.try_emplace(&geometry);
    Meshes& meshes = known->second;
    if (isNew) meshes = read(geometry, places);

    const Matrix placement = Matrix::translation(meshes.origin) * geometric;
    if (placement != Matrix()) node = assembler_.addNode(node, {}, placement);
    Skin skin{meshes.joints, {node, {}}};
    for (exchange::Joint& joint : skin.joints) joint.inverseBind = placement * joint.inverseBind;
    const auto materials = objects_.sourcesOf(idOf(object), "Material");
    for (const auto& [number, mesh] : meshes.byMaterial) {
        const Record* material = number < materials.size() ? &materials[number].object : nullptr;
        assembler_.addPart(node, mesh, materials_.materialOf(material, meshes.texCoordSets), skin);
    }
    if (assembler_.model.nodes[node].parts.empty()) return {};
    assembler_.model.nodes[node].morphWeights =
        exchange::mapped(meshes.shapes, [](const Shape& shape) { return shape.weightAt(shape.restPercent); });
    return {node, meshes.shapes};
}

MeshImport::Meshes MeshImport::read(const Record& geometry, const std::map<Id, std::size_t>& places) {
    const Geometry given = readGeometry(geometry, assembler_, losses_);
    const std::vector<Vec3f>& positions = given.points.positions;
    Meshes meshes{given.points.origin, given.texCoordSets, shapesOf(objects_, geometry)};
    const Weights weights = readSkin(geometry, positions.size(), places, meshes.joints);
    for (const auto& [number, corners] : given.byMaterial) {
        assembler_.requireRoomForMesh(corners.points.size(), 2 * meshes.shapes.size());
        exchange::ModelMesh& mesh = meshes.byMaterial[number] = meshOf(corners, positions, losses_);
        mesh.name = nameOf(geometry);
        if (!meshes.joints.empty())
            mesh.influences = exchange::mapped(corners.points, [&](std::uint32_t point) { return weights[point]; });
    }
    for (const Shape& shape : meshes.shapes) {
        std::vector<Vec3f> offsets = offsetsOf(*shape.geometry, "Vertices", positions.size());
        offsets.resize(positions.size());
        const std::vector<Vec3f> turns = offsetsOf(*shape.geometry, "Normals", positions.size());
        for (auto& [number, mesh] : meshes.byMaterial) {
            const exchange::Indices& points = given.byMaterial.at(number).points;
            exchange::MorphTarget target{nameOf(shape.stops.size() == 1 ? *shape.channel : *shape.geometry),
                                         exchange::mapped(points, [&](std::uint32_t point) { return offsets[point]; })};
            if (!mesh.normals.empty() && !turns.empty())
                target.normals = exchange::mapped(points, [&](std::uint32_t point) { return turns[point]; });
            mesh.morphTargets.push_back(std::move(target));
        }
    }
    for (auto& [number, mesh] : meshes.byMaterial) weldVertices(mesh);
    return meshes;
}

Weights MeshImport::readSkin(const Record& geometry, std::size_t pointCount, const std::map<Id, std::size_t>& places,
                             std::vector<exchange::Joint>& joints) {
    const auto deformers = objects_.sourcesOf(idOf(geometry), "Deformer", "Skin");
    if (deformers.empty()) return {};
    const Record& deformer = deformers.front().object;
    losses_.add("skins beyond a mesh's first", deformers.size() - 1);
    losses_.add("dual-quaternion skinning, which becomes linear",
                deformer.child("SkinningType").text() == "DualQuaternion");
    Weights weights(pointCount);
    for (const auto& [cluster, property] : objects_.sourcesOf(idOf(deformer), "Deformer")) {
        const auto bones = objects_.sourcesOf(idOf(cluster), "Model");
        const auto place = bones.empty() ? places.end() : places.find(idOf(bones.front().object));
        losses_.add("weights for bones that are missing", place == places.end());
        if (place == places.end()) continue;
        // A file's Transform leads from the mesh's node to the bone.
        const std::optional<Matrix> toBone = matrixIn(cluster.child("Transform"));
        if (!toBone)
            throw Error(ErrorCode::Malformed, "the skin of " + inQuotes(nameOf(geometry)) + " lacks a bind matrix");
        const std::vector<double> points = cluster.child("Indexes").numbers();
        const std::vector<double> shares = cluster.child("Weights").numbers();
        if (points.size() != shares.size())
            throw Error(ErrorCode::Malformed, "the skin of " + inQuotes(nameOf(geometry)) + " lacks weights");
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (isIndex(points[i], pointCount))
                weights[static_cast<std::size_t>(points[i])].push_back(
                    {static_cast<std::uint32_t>(joints.size()), floatOf(shares[i])});
        }
        joints.push_back({place->second, *toBone});
    }
    normalizeWeights(weights, static_cast<std::uint32_t>(joints.size()));
    return weights;
}

}  // namespace osgserial::assimp::fbx
