#include "imported_mesh.h"

#include <exchange/polygons.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <unordered_map>

#include "guarded_import.h"

namespace osgserial::assimp {
namespace {

Vec3f floatsOf(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

Vec3f unitNormalOf(const aiVector3D& vector) { return exchange::unitNormal(inDoubles(floatsOf(vector))); }

/// As in glTF, w says which way the bitangent points.
Ref<Array> tangentsOf(const aiMesh& given) {
    std::vector<Vec4f> tangents(given.mNumVertices);
    for (std::size_t i = 0; i < tangents.size(); ++i) {
        const Vec3f along = unitNormalOf(given.mTangents[i]);
        const bool isMirrored = dot(cross(floatsOf(given.mNormals[i]), along), floatsOf(given.mBitangents[i])) < 0;
        tangents[i] = {along.x, along.y, along.z, isMirrored ? -1.0F : 1.0F};
    }
    return make<Vec4Array>(std::move(tangents));
}

}  // namespace

Matrix matrixFrom(const aiMatrix4x4& matrix) {
    Matrix result;
    for (unsigned i = 0; i < 4; ++i) result.rows[i] = {matrix[0][i], matrix[1][i], matrix[2][i], matrix[3][i]};
    return result;
}

exchange::ModelMesh meshFrom(const aiMesh& given, Losses& losses) {
    using exchange::mapped;
    const unsigned count = given.mNumVertices;
    exchange::ModelMesh mesh;
    mesh.positions = mapped(listOf(given.mVertices, count), floatsOf);
    if (std::ranges::any_of(listOf(given.mNormals, count), [](const auto& each) { return each.SquareLength() > 0; }))
        mesh.normals = mapped(listOf(given.mNormals, count), unitNormalOf);
    if (!mesh.normals.empty() && given.HasTangentsAndBitangents())
        mesh.customAttributes.push_back({"TANGENT", tangentsOf(given)});
    for (const aiVector3D* set : given.mTextureCoords) {
        if (set == nullptr) continue;
        mesh.texCoordSets.push_back(mapped(listOf(set, count), [](const auto& each) { return Vec2f{each.x, each.y}; }));
        losses.add("third texture coordinates",
                   std::ranges::any_of(listOf(set, count), [&](const auto& each) { return each.z != set->z; }));
    }
    for (const aiColor4D* set : given.mColors) {
        // Programs write white where nothing was painted, and that must not hide the material's colour.
        if (std::ranges::all_of(listOf(set, count), [](const auto& each) { return each == aiColor4D(1); })) continue;
        losses.add("sets of vertex colours beyond the first", !mesh.colors.empty());
        if (mesh.colors.empty())
            mesh.colors = mapped(listOf(set, count), [](const auto& each) {
                return Vec4f{each.r, each.g, each.b, each.a};
            });
    }
    for (const aiFace& face : listOf(given.mFaces, given.mNumFaces)) {
        const std::span<const unsigned> corners = listOf(face.mIndices, face.mNumIndices);
        if (corners.empty() || std::ranges::any_of(corners, [&](unsigned corner) { return corner >= count; }))
            throw Error(ErrorCode::Malformed, "a face has a vertex that does not exist");
        if (corners.size() > 3) {
            const auto points = mapped(corners, [&](unsigned corner) { return inDoubles(mesh.positions[corner]); });
            exchange::triangulate(corners, points, mesh.triangles, losses);
        } else {
            std::ranges::copy(corners, std::back_inserter(mesh.listFor(corners.size())));
        }
    }
    return mesh;
}

exchange::MorphTarget morphTargetFrom(const exchange::ModelMesh& mesh, std::string name,
                                      std::span<const aiVector3D> positions, std::span<const aiVector3D> normals,
                                      bool isRelative) {
    if (positions.size() != mesh.positions.size())
        throw Error(ErrorCode::Malformed, "the morph target " + inQuotes(name) + " has other faces than its mesh");
    exchange::MorphTarget target{std::move(name)};
    for (std::size_t i = 0; i < positions.size(); ++i)
        target.positions.push_back(floatsOf(positions[i]) - (isRelative ? Vec3f() : mesh.positions[i]));
    for (std::size_t i = 0; i < normals.size() && !mesh.normals.empty(); ++i)
        target.normals.push_back(isRelative ? floatsOf(normals[i]) : unitNormalOf(normals[i]) - mesh.normals[i]);
    return target;
}

void addInfluences(exchange::ModelMesh& mesh, const aiMesh& given, const std::map<std::string, std::uint32_t>& joints,
                   std::uint32_t other) {
    mesh.influences.resize(mesh.positions.size());
    for (const aiBone* bone : listOf(given.mBones, given.mNumBones)) {
        const auto joint = joints.find(bone->mName.C_Str());
        for (const aiVertexWeight& each : listOf(bone->mWeights, bone->mNumWeights)) {
            if (joint != joints.end() && each.mWeight > 0 &&
                animation::isValidWeight(each.mVertexId, each.mWeight, mesh.influences.size()))
                mesh.influences[each.mVertexId].push_back({joint->second, each.mWeight});
        }
    }
    for (std::vector<exchange::Influence>& influences : mesh.influences) {
        if (influences.empty()) influences.push_back({other, 1});
        float sum = 0;
        for (const exchange::Influence& each : influences) sum += each.weight;
        for (exchange::Influence& each : influences) each.weight /= sum;
    }
}

void weldVertices(exchange::ModelMesh& mesh) {
    const auto bytesOf = [&](std::uint32_t vertex) {
        std::string bytes;
        const auto add = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
        const auto addFrom = [&](const auto& values) {
            if (!values.empty()) add(values[vertex]);
        };
        addFrom(mesh.positions);
        addFrom(mesh.normals);
        addFrom(mesh.colors);
        std::ranges::for_each(mesh.texCoordSets, addFrom);
        for (const exchange::CustomAttribute& each : mesh.customAttributes)
            addFrom(as<Vec4Array>(each.values)->elements);
        for (const exchange::MorphTarget& target : mesh.morphTargets) {
            addFrom(target.positions);
            addFrom(target.normals);
        }
        if (!mesh.influences.empty()) std::ranges::for_each(mesh.influences[vertex], add);
        return bytes;
    };
    std::unordered_map<std::string, std::uint32_t> numbers;
    exchange::Indices sources;
    for (exchange::Indices* corners : {&mesh.triangles, &mesh.lines, &mesh.points}) {
        for (std::uint32_t& corner : *corners) {
            const auto [found, isNew] =
                numbers.try_emplace(bytesOf(corner), static_cast<std::uint32_t>(sources.size()));
            if (isNew) sources.push_back(corner);
            corner = found->second;
        }
    }
    selectVertices(mesh, sources);
}

}  // namespace osgserial::assimp
