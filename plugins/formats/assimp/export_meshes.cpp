#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Exporter.hpp>

#include "export_model.h"
#include "guarded_import.h"

namespace osgserial::assimp {
namespace {

/// assimp's structures own arrays from new[].
template <class Values, class Convert>
auto* newArrayOf(const Values& values, const Convert& convert) {
    auto* array = values.empty() ? nullptr : new decltype(convert(values[0]))[values.size()];
    std::ranges::transform(values, array, convert);
    return array;
}

void fillMesh(aiMesh& mesh, const exchange::ModelMesh& given) {
    const auto vector = [](const Vec3f& each) { return aiVector3D(each.x, each.y, each.z); };
    if (!given.triangles.empty()) mesh.mPrimitiveTypes |= aiPrimitiveType_TRIANGLE;
    if (!given.lines.empty()) mesh.mPrimitiveTypes |= aiPrimitiveType_LINE;
    mesh.mNumVertices = static_cast<unsigned>(given.positions.size());
    mesh.mVertices = newArrayOf(given.positions, vector);
    mesh.mNormals = newArrayOf(given.normals, vector);
    for (std::size_t set = 0; set < given.texCoordSets.size(); ++set) {
        mesh.mTextureCoords[set] =
            newArrayOf(given.texCoordSets[set], [](const Vec2f& each) { return aiVector3D(each.x, each.y, 0); });
        mesh.mNumUVComponents[set] = 2;
    }
    mesh.mColors[0] =
        newArrayOf(given.colors, [](const Vec4f& each) { return aiColor4D(each.x, each.y, each.z, each.w); });
    mesh.mFaces = new aiFace[given.triangles.size() / 3 + given.lines.size() / 2];
    for (const auto& [corners, size] : {std::pair(&given.triangles, 3U), {&given.lines, 2U}}) {
        for (std::size_t i = 0; i < corners->size(); i += size) {
            aiFace& face = mesh.mFaces[mesh.mNumFaces++];
            face.mIndices = newArrayOf(std::span(*corners).subspan(i, size), [](unsigned each) { return each; });
            face.mNumIndices = size;
        }
    }
}

}  // namespace

Bytes exportMeshes(const std::vector<const exchange::ModelMesh*>& meshes, const char* format) {
    const std::shared_lock together(assimpMutex());
    aiScene scene;
    scene.mMaterials = new aiMaterial* [1] { new aiMaterial };
    scene.mNumMaterials = 1;
    aiNode& root = *(scene.mRootNode = new aiNode("root"));
    if (!meshes.empty()) {
        scene.mMeshes = new aiMesh*[meshes.size()]();
        root.mChildren = new aiNode*[meshes.size()]();
    }
    scene.mNumMeshes = root.mNumChildren = static_cast<unsigned>(meshes.size());
    for (unsigned i = 0; i < scene.mNumMeshes; ++i) {
        fillMesh(*(scene.mMeshes[i] = new aiMesh), *meshes[i]);
        scene.mMeshes[i]->mName = "mesh" + std::to_string(i);
        aiNode& node = *(root.mChildren[i] = new aiNode(std::to_string(i)));
        node.mParent = &root;
        node.mMeshes = new unsigned[1]{i};
        node.mNumMeshes = 1;
    }

    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, format);
    if (blob == nullptr)
        throw Error(ErrorCode::Unsupported,
                    std::string("assimp cannot write this model: ") + exporter.GetErrorString());
    const auto* first = static_cast<const std::uint8_t*>(blob->data);
    return {first, first + blob->size};
}

}  // namespace osgserial::assimp
