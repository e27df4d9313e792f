#pragma once

// MTL files.

#include <map>

#include "exchange/losses.h"
#include "exchange/model.h"

namespace osgserial::obj {

struct LibraryMaterial {
    exchange::ModelMaterial material;  ///< Its texture, if it has one, still lacks the picture.
    std::string pictureName = {};
    Vec2f textureScale{1, 1};
    Vec2f textureOffset = {};
};

/// What a face without a material looks like.
LibraryMaterial plainMaterial(std::string name);

/// `libraryName` is as the model gives it. The names of pictures are made to start from the model's folder too.
void readMaterials(std::string_view text, std::string_view libraryName,
                   std::map<std::string, LibraryMaterial>& materials, exchange::Losses& losses);

struct ColorMap {
    std::string fileName;
    bool hasAlpha = false;
    bool isClamped = false;
};

/// `map` counts only if the material has a texture.
void appendMaterial(std::string& text, const exchange::ModelMaterial& material, const std::string& name,
                    const ColorMap& map);

}  // namespace osgserial::obj
