#pragma once

#include <assimp/mesh.h>
#include <exchange/model.h>
#include <osgserial/core/losses.h>

#include <map>

namespace osgserial::assimp {

Matrix matrixFrom(const aiMatrix4x4& matrix);

/// With assimp's vertices, which are mostly one for each corner of a face, and without bones and morph targets.
exchange::ModelMesh meshFrom(const aiMesh& given, Losses& losses);

/// There is a position, and perhaps a normal, for each vertex of the mesh. They are offsets if `isRelative`.
exchange::MorphTarget morphTargetFrom(const exchange::ModelMesh& mesh, std::string name,
                                      std::span<const aiVector3D> positions, std::span<const aiVector3D> normals,
                                      bool isRelative = false);

/// Gives each vertex weights that add up to 1. One that no bone of `joints` moves gets the joint `other`.
void addInfluences(exchange::ModelMesh& mesh, const aiMesh& given, const std::map<std::string, std::uint32_t>& joints,
                   std::uint32_t other);

/// Joins vertices that are equal in everything. assimp's own step ignores their weights.
void weldVertices(exchange::ModelMesh& mesh);

}  // namespace osgserial::assimp
