#pragma once

// MTL files.

#include <map>

#include <exchange/hints.h>

namespace osgserial::obj {

struct LibraryMaterial {
    exchange::ModelMaterial material;  ///< Its texture, if it has one, still lacks the picture.
    std::string pictureName = {};
    Vec2f textureScale{1, 1};
    Vec2f textureOffset = {};
    exchange::Hints hints = {};
};

/// The directions in which the texture coordinates of a material's meshes leave the picture.
struct Overhang {
    bool s = false;
    bool t = false;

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

struct ColorMap {
    std::string fileName;
    bool hasAlpha = false;
    Overhang overhang = {};
};

/// `map` counts only if the material has a texture.
void appendMaterial(std::string& text, const exchange::ModelMaterial& material, const std::string& name,
                    const ColorMap& map);

}  // namespace osgserial::obj
