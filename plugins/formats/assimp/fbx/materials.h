#pragma once

#include "fbx/objects.h"
#include "model_assembler.h"

namespace osgserial::assimp::fbx {

class MaterialReader {
public:
    /// The names of a mesh's sets of texture coordinates.
    using Sets = std::vector<std::string_view>;

    MaterialReader(const Objects& objects, ModelAssembler& assembler, Losses& losses);

    /// Null gives a plain one. The result stays at its address.
    const exchange::ModelMaterial& materialOf(const Record* material, const Sets& sets);

private:
    /// A texture that names a file, and the property of the material that it leads to.
    using Maps = std::vector<Objects::Link>;

    const Maps& mapsOf(const Record& material);
    void readMaps(const Record& given, const Sets& sets, exchange::ModelMaterial& material);
    void readColors(const Record& given, exchange::ModelMaterial& material);
    exchange::ModelTexture textureOf(const Record& given, const Sets& sets);
    std::size_t setOf(const Record& texture, const Sets& sets) const;
    std::size_t pictureOf(const Record& texture);

    const Objects& objects_;
    ModelAssembler& assembler_;
    Losses& losses_;
    std::map<std::string_view, const Record*> embedded_;  ///< The videos that hold their file, by its names.
    std::map<const Record*, std::size_t> pictures_;       ///< By those videos.
    std::map<const Record*, Maps> maps_;
    std::map<std::pair<const Record*, std::vector<std::size_t>>, exchange::ModelMaterial> materials_;
};

}  // namespace osgserial::assimp::fbx
