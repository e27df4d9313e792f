#pragma once

#include "elements.h"

namespace osgserial::ply {

struct TexturedMesh {
    exchange::ModelMesh mesh;
    std::size_t texture = 0;  ///< Among those of the header, if it has that many.
};

constexpr std::size_t noTexture = SIZE_MAX;

/// The faces, strips or edges of an element, as a mesh for each texture. Values of a row or of a corner go to the
/// vertices, which are split where they differ. Marks in `isUsed` the vertices that the rows name.
std::vector<TexturedMesh> meshesOf(Element& element, const exchange::ModelMesh& vertices, bool hasTextures,
                                   std::vector<bool>& isUsed, Losses& losses);

}  // namespace osgserial::ply
