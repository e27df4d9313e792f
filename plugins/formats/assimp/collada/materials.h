#pragma once

#include "collada/document.h"
#include "model_assembler.h"

namespace osgserial::assimp::collada {

class MaterialReader {
public:
    MaterialReader(const Document& document, ModelAssembler& assembler, Losses& losses);

    /// What an `instance_material` gives a primitive that has these sets of texture coordinates. It is two-sided if
    /// the file does not say, unless `hasBackFaces`. The result stays at its address.
    const exchange::ModelMaterial& materialOf(Element instance, const std::vector<unsigned>& sets, bool hasBackFaces);

private:
    /// The mesh's set for each name that an effect can use.
    using Bindings = std::map<std::string_view, std::size_t>;

    exchange::ModelMaterial read(Element material, const Bindings& bindings, bool hasBackFaces);
    std::optional<exchange::ModelTexture> textureOf(Element slot, const Bindings& bindings);
    std::size_t pictureOf(Element image);
    void readTransparency(Element shading, const Bindings& bindings, exchange::ModelMaterial& material);

    const Document& document_;
    ModelAssembler& assembler_;
    Losses& losses_;
    bool invertsTransparency_;
    bool isFromFbx_;
    std::map<std::tuple<Element, Bindings, bool>, exchange::ModelMaterial> materials_;
};

}  // namespace osgserial::assimp::collada
