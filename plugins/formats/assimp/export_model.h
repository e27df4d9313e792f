#pragma once

// What the two writers have in common.

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::assimp {

/// Afterwards each mesh is used and has one material, whose colour is in its vertex colours, and a deformed mesh
/// belongs to one node. What the format cannot hold of a mesh is gone and listed.
void prepareMeshes(exchange::Model& model, bool holdsLines, Losses& losses);

/// Which nodes are bones: the joints, and what lies between those of one skin. Importers want a skin's mesh outside its
/// skeleton, so a joint above the mesh gets a child that takes its place.
std::vector<bool> prepareBones(exchange::Model& model);

std::size_t topBoneOf(const exchange::Model& model, const std::vector<bool>& isBone, std::size_t bone);

std::string nameOfTexCoords(std::size_t set);

/// Has assimp write a file that holds these meshes, each with its vertices in their order, on nodes named 0, 1 and so
/// on.
Bytes exportMeshes(const std::vector<const exchange::ModelMesh*>& meshes, const char* format);

/// A node's tracks in one clip, with keys so close that straight lines between any of their numbers will do.
struct Motion {
    std::size_t node = 0;
    std::vector<double> times = {};
    std::vector<exchange::Pose> poses = {};
    std::vector<double> morphTimes = {};
    std::vector<std::vector<double>> weights = {};  ///< For each morph target, at each of `morphTimes`.
};

std::vector<Motion> motionsOf(const exchange::Model& model, const exchange::Clip& clip);
double durationOf(const exchange::Clip& clip);

/// What neither format has in a material or in the clips.
void addCommonLossesOf(const exchange::ModelMaterial& material, Losses& losses);
void addCommonLossesOf(const std::vector<exchange::Clip>& clips, Losses& losses);

}  // namespace osgserial::assimp
