#include <assimp/config.h>
#include <assimp/scene.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <assimp/Exporter.hpp>

#include <exchange/flattening.h>
#include "assimp_formats.h"

namespace osgserial::assimp {
namespace {

/// All instances of all parts, with their materials' colours in the vertices.
exchange::ModelMesh joinedMeshOf(const exchange::Model& model, bool keepsPoints, Losses& losses) {
    exchange::ModelMesh whole;
    whole.texCoordSets.resize(1);
    bool allHaveNormals = true;
    bool anyHasTexCoords = false;
    double largestError = 0;
    forEachPlacedMesh(model, losses, [&](const exchange::PlacedMesh& placed) {
        const exchange::ModelMesh& mesh = placed.mesh;
        losses.add("lines", mesh.lines.size() / 2);
        if (!keepsPoints) losses.add("points", mesh.points.size());
        if (mesh.triangles.empty() && (!keepsPoints || mesh.points.empty())) return;
        allHaveNormals &= !mesh.normals.empty();
        anyHasTexCoords |= !mesh.texCoords().empty();
        for (const std::uint32_t vertex : mesh.triangles)
            whole.triangles.push_back(vertex + static_cast<std::uint32_t>(whole.positions.size()));
        const Vec4f& tint = model.materials[placed.material].color;
        for (std::size_t i = 0; i < placed.positions.size(); ++i) {
            whole.positions.push_back(inFloats(placed.positions[i]));
            largestError = std::max(largestError, lengthOf(inDoubles(whole.positions.back()) - placed.positions[i]));
            whole.normals.push_back(mesh.normals.empty() ? Vec3f() : mesh.normals[i]);
            whole.texCoordSets.front().push_back(mesh.texCoords().empty() ? Vec2f() : mesh.texCoords()[i]);
            whole.colors.push_back(mesh.colors.empty() ? tint : mesh.colors[i]);
        }
    });
    if (!allHaveNormals) whole.normals.clear();
    if (!anyHasTexCoords) whole.texCoordSets.clear();
    losses.add("the last digits of large coordinates", largestError > 1e-3);
    losses.add("textures", model.pictures.size());
    return whole;
}

/// assimp's structures own arrays from new[].
template <class Values, class Convert>
auto* newArrayOf(const Values& values, const Convert& convert) {
    auto* array = values.empty() ? nullptr : new decltype(convert(values[0]))[values.size()];
    std::ranges::transform(values, array, convert);
    return array;
}

aiMesh* newMesh(const exchange::ModelMesh& whole) {
    const auto vector = [](const Vec3f& each) { return aiVector3D(each.x, each.y, each.z); };
    auto mesh = std::make_unique<aiMesh>();
    mesh->mPrimitiveTypes = whole.triangles.empty() ? aiPrimitiveType_POINT : aiPrimitiveType_TRIANGLE;
    mesh->mNumVertices = static_cast<unsigned>(whole.positions.size());
    mesh->mVertices = newArrayOf(whole.positions, vector);
    mesh->mNormals = newArrayOf(whole.normals, vector);
    mesh->mTextureCoords[0] =
        newArrayOf(whole.texCoords(), [](const Vec2f& each) { return aiVector3D(each.x, each.y, 0); });
    mesh->mNumUVComponents[0] = whole.texCoords().empty() ? 0 : 2;
    // assimp cuts a colour down to a byte, instead of rounding it.
    mesh->mColors[0] = newArrayOf(whole.colors, [](const Vec4f& each) {
        return aiColor4D(each.x, each.y, each.z, each.w) + aiColor4D(0.5F / 255);
    });
    mesh->mNumFaces = static_cast<unsigned>(whole.triangles.size() / 3);
    if (mesh->mNumFaces > 0) mesh->mFaces = new aiFace[mesh->mNumFaces];
    for (std::size_t i = 0; i < mesh->mNumFaces; ++i) {
        mesh->mFaces[i].mNumIndices = 3;
        mesh->mFaces[i].mIndices =
            newArrayOf(std::span(whole.triangles).subspan(3 * i, 3), [](unsigned each) { return each; });
    }
    return mesh.release();
}

}  // namespace

void writeModel(std::string_view format, const exchange::Model& model, ByteSink& sink, Losses& losses) {
    const bool isPly = format == "ply";
    exchange::ModelMesh whole = joinedMeshOf(model, isPly, losses);
    if (whole.positions.empty())
        throw Error(ErrorCode::Unsupported, "the scene has no triangles for " + std::string(format) + " to hold");
    const bool hasColors = std::ranges::any_of(whole.colors, [&](const Vec4f& each) {
        return each != whole.colors.front() || each.x != each.y || each.y != each.z;
    });
    if (!isPly) {
        losses.add("materials' colours", hasColors ? model.materials.size() : 0);
        addFlatNormals(whole);
    }

    aiScene scene;
    scene.mNumMeshes = scene.mNumMaterials = 1;
    scene.mMeshes = new aiMesh* [1] { newMesh(whole) };
    scene.mMaterials = new aiMaterial* [1] { new aiMaterial };
    scene.mRootNode = new aiNode;
    scene.mRootNode->mNumMeshes = 1;
    scene.mRootNode->mMeshes = new unsigned[1]{0};

    Assimp::Exporter exporter;
    Assimp::ExportProperties properties;
    properties.SetPropertyBool(AI_CONFIG_EXPORT_POINT_CLOUDS, whole.triangles.empty());
    // Its binary PLY does not match its own header where there are colours.
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, isPly ? "ply" : "stlb", 0, &properties);
    if (blob == nullptr)
        throw Error(ErrorCode::Unsupported,
                    std::string("assimp cannot write this model: ") + exporter.GetErrorString());
    sink.append({static_cast<const std::uint8_t*>(blob->data), blob->size});
}

}  // namespace osgserial::assimp
