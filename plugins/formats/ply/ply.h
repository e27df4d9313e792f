#pragma once

#include <exchange/model.h>
#include <osgserial/core/format.h>
#include <osgserial/core/losses.h>

namespace osgserial::ply {

/// The comment that names a texture.
constexpr std::string_view textureKeyword = "TextureFile";

/// Our comment for a file with both faces and points. In other files, the vertices that no face uses are left-overs.
constexpr std::string_view pointsHint = "osgserial loose vertices are points";

/// Lines of the header that are kept as comments are, under this name.
constexpr std::string_view infoKeyword = "obj_info";

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses);
void writeModel(exchange::Model model, bool asText, Destination& destination, const Limits& limits, Losses& losses);

/// Smooth across gentle edges and sharp at the others, where it adds vertices. So a scan stays in one piece, and a box
/// looks like a box.
void addCreasedNormals(exchange::ModelMesh& mesh);

}  // namespace osgserial::ply
