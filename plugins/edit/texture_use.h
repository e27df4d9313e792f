#pragma once

#include <osgserial/scene/texture.h>

#include "atlas_layout.h"
#include "edited_scene.h"

namespace osgserial::edit {

/// A texture that is seen only through the texture coordinates of plain meshes, which have no other texture. So it can
/// move if they move with it.
struct TextureUse {
    struct Mesh {
        Ref<Geometry> geometry;
        std::uint32_t unit = 0;
    };

    Ref<Texture2D> texture;
    std::vector<Mesh> meshes = {};
    std::array<CoordinateRange, 2> ranges = {};
};

/// In the order of the scene. The other textures go to `skipped`.
std::vector<TextureUse> movableTexturesOf(const EditedScene& work, Skipped& skipped);

/// The elements of the array of texture coordinates that the mesh draws, each once. Empty if any is missing.
std::vector<std::size_t> drawnTexCoordsOf(const TextureUse::Mesh& mesh);

}  // namespace osgserial::edit
