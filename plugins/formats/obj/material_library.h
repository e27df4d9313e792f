#pragma once

// MTL files.

#include <map>
#include <set>

#include <exchange/hints.h>
#include <osgserial/core/format.h>

namespace osgserial::obj {

struct LibraryMaterial {
    exchange::ModelMaterial material;  ///< The pictures of its textures count among `pictureNames`.
    std::vector<std::string> pictureNames = {};
    exchange::Hints hints = {};
};

/// How far the texture coordinates of a material's meshes reach, which tells where they leave a picture.
struct Overhang {
    std::optional<std::array<Vec2f, 2>> corners = {};

    void add(std::span<const Vec2f> texCoords);
    /// The texture's ways of wrapping that show, in their portable form.
    std::set<GlEnum> wrapModesOf(const exchange::ModelTexture& texture) const;
};

/// Once the meshes are known, since they decide whether an MTL says to clamp.
void applyHints(LibraryMaterial& entry, const Overhang& overhang, Losses& losses);

/// What a face without a material looks like.
LibraryMaterial plainMaterial(std::string name);

/// `libraryName` is as the model gives it. The names of pictures are made to start from the model's folder too.
void readMaterials(std::string_view text, std::string_view libraryName,
                   std::map<std::string, LibraryMaterial>& materials, Losses& losses);

struct WrittenLibrary {
    std::string fileName;
    std::vector<std::string> materialNames;
};

/// Adds the MTL and its pictures as side files. It takes the pictures' files.
WrittenLibrary writeMaterials(exchange::Model& model, Destination& destination, Losses& losses);

}  // namespace osgserial::obj
