#include "collada/mesh_import.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::assimp::collada {
namespace {

/// SketchUp gives every face a twin that looks the other way, with the material of its back.
bool hasBackFaces(const Geometry& geometry) {
    // A face's hash changes its sign with the winding, so twins cancel.
    const auto hashOf = [](const auto& value) {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
    };
    std::size_t sum = 0;
    bool hasFaces = false;
    for (const Primitive& primitive : geometry.primitives) {
        std::span<const std::uint32_t> rest = primitive.corners.faces;
        for (const std::uint32_t size : primitive.corners.faceSizes) {
            const auto hashes = exchange::mapped(
                std::exchange(rest, rest.subspan(size)).first(size),
                [&](std::uint32_t corner) { return hashOf(geometry.places[primitive.corners.points[corner]]); });
            if (size < 3) continue;
            std::size_t edges = 0;
            std::size_t from = hashes.back();
            for (const std::size_t to : hashes) {
                edges += from * to * (to - from);
                from = to;
            }
            sum += hashOf(std::ranges::minmax(hashes)) * edges;
            hasFaces = true;
        }
    }
    return hasFaces && sum == 0;
}

}  // namespace

Matrix matrixOfNumbers(std::span<const double> numbers) {
    Matrix matrix;
    for (std::size_t i = 0; i < 4 && numbers.size() >= 16; ++i)
        matrix.rows[i] = {numbers[i], numbers[4 + i], numbers[8 + i], numbers[12 + i]};
    return matrix;
}

MeshImport::MeshImport(const Document& document, ModelAssembler& assembler, Losses& losses)
    : document_(document), assembler_(assembler), losses_(losses), materials_(document, assembler, losses) {
    for (const Element controller : document.allIn("library_controllers", "controller")) {
        const Element morph = controller.child("morph");
        if (morph) morphs_.emplace(document.find("geometry", attributeOf(morph, "source")), morph);
    }
}

MeshInstance MeshImport::instanceOf(Element instance) {
    MeshInstance found{instance};
    std::string_view url = attributeOf(instance, "url");
    if (tagOf(instance) == "instance_controller") {
        found.skin = document_.find("controller", url).child("skin");
        if (found.skin) url = attributeOf(found.skin, "source");
        found.morph = document_.find("controller", url).child("morph");
        if (found.morph) url = attributeOf(found.morph, "source");
    }
    const Element geometry = document_.find("geometry", url);
    losses_.add("meshes that are missing or in other files", !geometry, url);
    losses_.add("curves and surfaces", geometry && !geometry.child("mesh"), nameOf(geometry));
    if (!geometry.child("mesh")) return found;
    found.geometry = geometry;
    // Blender names the mesh itself where it means the morph of it.
    if (!found.morph && morphs_.contains(geometry)) found.morph = morphs_[geometry];
    return found;
}

std::size_t MeshImport::addMeshes(const MeshInstance& instance, std::size_t node, const JointFinder& nodeOf) {
    Skin skin{{}, {0, matrixOfNumbers(numbersIn(instance.skin.child("bind_shape_matrix")))}};
    const std::vector<std::string_view> names = namesIn(document_.inputOf(instance.skin.child("joints"), "JOINT"));
    const std::vector<double> binds =
        numbersIn(arrayOf(document_.inputOf(instance.skin.child("joints"), "INV_BIND_MATRIX")));
    if (binds.size() < 16 * names.size())
        throw Error(ErrorCode::Malformed,
                    "the skin of " + inQuotes(nameOf(instance.geometry)) + " lacks a bind matrix");
    JointNumbers numbers(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<std::size_t> joint = nodeOf(std::string(names[i]));
        losses_.add("weights for bones that are missing", !joint, names[i]);
        if (!joint) continue;
        numbers[i] = static_cast<std::uint32_t>(skin.joints.size());
        skin.joints.push_back({*joint, skin.other.inverseBind * matrixOfNumbers(std::span(binds).subspan(16 * i))});
    }

    const auto [known, isNew] = geometries_.try_emplace({instance.geometry, instance.skin, instance.morph});
    Meshes& meshes = known->second;
    if (isNew) meshes = read(instance, numbers, static_cast<std::uint32_t>(skin.joints.size()));
    if (meshes.parts.empty()) return node;
    if (meshes.origin != Vec3d()) {
        const Matrix shift = Matrix::translation(meshes.origin);
        node = assembler_.addNode(node, {}, shift);
        for (exchange::Joint& joint : skin.joints) joint.inverseBind = shift * joint.inverseBind;
        skin.other.inverseBind = shift * skin.other.inverseBind;
    }

    const Element bindings = instance.element.child("bind_material").child("technique_common");
    for (const Meshes::Part& part : meshes.parts) {
        Element binding =
            bindings.find_child([&](Element each) { return attributeOf(each, "symbol") == part.material; });
        if (!binding) binding = bindings.child("instance_material");
        assembler_.addPart(node, part.mesh, materials_.materialOf(binding, part.sets, meshes.hasBackFaces), skin);
    }
    if (instance.morph) {
        std::vector<float>& weights = assembler_.model.nodes[node].morphWeights;
        weights = exchange::mapped(
            numbersIn(arrayOf(document_.inputOf(instance.morph.child("targets"), "MORPH_WEIGHT"))), floatOf);
        weights.resize(meshes.parts.front().mesh.morphTargets.size());
    }
    return node;
}

MeshImport::Meshes MeshImport::read(const MeshInstance& instance, const JointNumbers& joints, std::uint32_t other) {
    const Geometry geometry = readGeometry(document_, instance.geometry, assembler_, losses_);
    const ControlPoints points = assembler_.controlPointsOf(geometry.places);
    const Weights weights = other > 0 ? readWeights(instance, geometry.places.size(), joints, other) : Weights();
    Meshes meshes{points.origin, hasBackFaces(geometry)};
    for (const auto& [material, sets, corners] : geometry.primitives) {
        exchange::ModelMesh mesh = meshOf(corners, points.positions, losses_);
        mesh.name = nameOf(instance.geometry);
        if (other > 0)
            mesh.influences = exchange::mapped(corners.points, [&](std::uint32_t point) { return weights[point]; });
        meshes.parts.push_back({material, sets, std::move(mesh)});
    }
    for (const std::string_view id : namesIn(document_.inputOf(instance.morph.child("targets"), "MORPH_TARGET")))
        addMorphTarget(geometry, id, attributeOf(instance.morph, "method") == "RELATIVE", meshes);
    for (Meshes::Part& part : meshes.parts) weldVertices(part.mesh);
    std::erase_if(meshes.parts, [](const Meshes::Part& part) { return part.mesh.isEmpty(); });
    return meshes;
}

Weights MeshImport::readWeights(const MeshInstance& instance, std::size_t pointCount, const JointNumbers& joints,
                                std::uint32_t other) const {
    const Element list = instance.skin.child("vertex_weights");
    const std::vector<double> shares = numbersIn(arrayOf(document_.inputOf(list, "WEIGHT")));
    const std::vector<double> counts = numbersIn(list.child("vcount"));
    const std::vector<double> numbers = numbersIn(list.child("v"));
    const std::size_t stride = strideOf(list);
    const auto damaged = [&] {
        return Error(ErrorCode::Malformed, "the skin of " + inQuotes(nameOf(instance.geometry)) + " lacks weights");
    };
    const std::size_t jointOffset = offsetOf(list.find_child_by_attribute("input", "semantic", "JOINT"));
    const std::size_t shareOffset = offsetOf(list.find_child_by_attribute("input", "semantic", "WEIGHT"));
    Weights weights(pointCount);
    std::size_t at = 0;
    for (std::size_t point = 0; point < std::min(pointCount, counts.size()); ++point) {
        if (!isIndex(counts[point], (numbers.size() - at) / stride + 1)) throw damaged();
        for (auto left = static_cast<std::size_t>(counts[point]); left > 0; --left, at += stride) {
            const double joint = numbers[at + jointOffset];
            const double share = numbers[at + shareOffset];
            if (!isIndex(joint + 1, joints.size() + 1) || !isIndex(share, shares.size())) throw damaged();
            // The joint -1 is the bind shape itself.
            if (const auto number = joint < 0 ? std::optional(other) : joints[static_cast<std::size_t>(joint)])
                weights[point].push_back({*number, floatOf(shares[static_cast<std::size_t>(share)])});
        }
    }
    normalizeWeights(weights, other);
    return weights;
}

/// A target has its mesh's control points. Its normals count if it has the same corners too.
void MeshImport::addMorphTarget(const Geometry& base, std::string_view id, bool isRelative, Meshes& meshes) {
    const Element element = document_.find("geometry", id);
    const Geometry shape = readGeometry(document_, element, assembler_, losses_);
    const bool fits = shape.places.size() == base.places.size();
    losses_.add("morph targets that lack the vertices of their mesh", !fits, id);
    for (std::size_t i = 0; i < meshes.parts.size(); ++i) {
        exchange::ModelMesh& mesh = meshes.parts[i].mesh;
        const exchange::Indices& points = base.primitives[i].corners.points;
        assembler_.requireRoomForMesh(points.size(), 2);
        exchange::MorphTarget target{
            nameOf(element), exchange::mapped(points, [&](std::uint32_t point) {
                const Vec3d offset = fits ? shape.places[point] - (isRelative ? Vec3d() : base.places[point]) : Vec3d();
                return Vec3f{floatOf(offset.x), floatOf(offset.y), floatOf(offset.z)};
            })};
        if (fits && !mesh.normals.empty() && i < shape.primitives.size() &&
            shape.primitives[i].corners.points == points) {
            for (const Vec4f& normal : shape.primitives[i].corners.normals)
                target.normals.push_back(isRelative ? vectorCast<Vec3f>(normal)
                                                    : exchange::unitNormal(vectorCast<Vec3d>(normal)) -
                                                          mesh.normals[target.normals.size()]);
        }
        mesh.morphTargets.push_back(std::move(target));
    }
}

}  // namespace osgserial::assimp::collada
