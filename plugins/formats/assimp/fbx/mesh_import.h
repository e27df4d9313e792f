#pragma once

#include "fbx/objects.h"
#include "guarded_import.h"
#include "model_assembler.h"

namespace osgserial::assimp::fbx {

/// A morph target. Several can share a channel, which passes through them in turn.
struct Shape {
    const Record* channel = nullptr;
    double restPercent = 0;
    std::vector<double> stops;  ///< The percentages at which the channel's shapes are whole.
    std::size_t position = 0;   ///< Its own among them.

    float weightAt(double percent) const;
};

/// Has assimp read the meshes and materials, from a copy of the file in which each object is named by its identifier.
class MeshImport {
public:
    MeshImport(const File& file, const Objects& objects, ModelAssembler& assembler, const Limits& limits,
               Losses& losses);

    bool hasMeshes(const Record& object) const { return nodes_.contains(idOf(object)); }

    /// Adds the object's meshes to `node`. `places` has the model's node for each object.
    std::vector<Shape> addMeshes(const Record& object, std::size_t node, const Matrix& geometric,
                                 const std::map<Id, std::size_t>& places);

private:
    Skin skinOf(const Record& geometry, std::size_t node, const Matrix& geometric,
                const std::map<Id, std::size_t>& places);
    Shape shapeFrom(const Record& shape) const;
    const exchange::ModelMaterial& materialOf(const aiMesh& mesh);
    void completeTexture(const Record& material, exchange::ModelTexture& texture) const;

    const Objects& objects_;
    ModelAssembler& assembler_;
    Losses& losses_;
    Assimp::Importer importer_;
    const aiScene& scene_;
    std::map<Id, const aiNode*> nodes_;
    std::map<const aiMaterial*, exchange::ModelMaterial> materials_;
};

}  // namespace osgserial::assimp::fbx
