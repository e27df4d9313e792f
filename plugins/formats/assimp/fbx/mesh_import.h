#pragma once

#include "fbx/materials.h"
#include "imported_mesh.h"

namespace osgserial::assimp::fbx {

/// A morph target. Several can share a channel, which passes through them in turn.
struct Shape {
    const Record* geometry = nullptr;
    const Record* channel = nullptr;
    double restPercent = 0;
    std::vector<double> stops;  ///< The percentages at which the channel's shapes are whole.
    std::size_t position = 0;   ///< Its own among them.

    float weightAt(double percent) const;
};

/// The model's node that holds a geometry's meshes.
struct MeshNode {
    std::size_t position = 0;
    std::vector<Shape> shapes = {};
};

/// Adds meshes with their skins, morph targets and materials. Each geometry is read once.
class MeshImport {
public:
    MeshImport(const Objects& objects, ModelAssembler& assembler, Losses& losses);

    /// Adds a geometry of the object to `node`, or to a new child. `places` has the model's node for each object.
    MeshNode addMeshes(const Record& geometry, const Record& object, std::size_t node, const Matrix& geometric,
                       const std::map<Id, std::size_t>& places);

private:
    struct Meshes {
        Vec3d origin;
        std::vector<std::string_view> texCoordSets;
        std::vector<Shape> shapes;
        std::vector<exchange::Joint> joints = {};  ///< Their matrices start at the object's node.
        std::map<std::size_t, exchange::ModelMesh> byMaterial = {};
    };

    Meshes read(const Record& geometry, const std::map<Id, std::size_t>& places);
    Weights readSkin(const Record& geometry, std::size_t pointCount, const std::map<Id, std::size_t>& places,
                     std::vector<exchange::Joint>& joints);

    const Objects& objects_;
    ModelAssembler& assembler_;
    Losses& losses_;
    MaterialReader materials_;
    std::map<const Record*, Meshes> geometries_;
};

}  // namespace osgserial::assimp::fbx
