#include "material_writer.h"

#include <sstream>

#include <exchange/neighbours.h>
#include "conventions.h"
#include "materials.h"

namespace osgserial::gltf {
namespace {

/// tinygltf writes only whole files.
Json jsonOf(tinygltf::Material material) {
    tinygltf::Model file;
    file.materials.push_back(std::move(material));
    std::stringstream stream;
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&file, stream, false, false);
    return Json::parse(stream)["materials"][0];
}

class TextureWriter {
public:
    explicit TextureWriter(JsonDocument& json) : json_(json) {}

    int textureFor(const exchange::ModelTexture& given) {
        const auto [texture, isNew] = textures_.try_emplace(given);
        if (isNew) texture->second = json_.add("textures", {{"sampler", samplerFor(given)}, {"source", given.picture}});
        return texture->second;
    }

private:
    int samplerFor(const exchange::ModelTexture& given) {
        const auto [sampler, isNew] =
            samplers_.try_emplace({given.magFilter, given.minFilter, given.wrapS, given.wrapT});
        if (isNew) {
            sampler->second = json_.add("samplers", {{"magFilter", static_cast<int>(given.magFilter)},
                                                     {"minFilter", static_cast<int>(given.minFilter)},
                                                     {"wrapS", static_cast<int>(given.wrapS)},
                                                     {"wrapT", static_cast<int>(given.wrapT)}});
        }
        return sampler->second;
    }

    JsonDocument& json_;
    std::map<exchange::ModelTexture, int> textures_;
    std::map<std::array<GlEnum, 4>, int> samplers_;
};

void addImage(exchange::ModelPicture& picture, Destination* beside, GltfOutput& output) {
    Json image;
    if (const std::string name = picture.name.substr(picture.name.find_last_of("/\\") + 1); !name.empty())
        image["name"] = name;
    if (beside != nullptr) {
        image["uri"] = uriOf(exchange::addNeighbour(*beside, picture));
    } else {
        image["mimeType"] = exchange::isPng(picture.file) ? "image/png" : "image/jpeg";
        image["bufferView"] = output.addView(std::exchange(picture.file, {}));
    }
    output.json.add("images", image);
}

}  // namespace

void addMaterials(exchange::Model& model, Destination* beside, GltfOutput& output) {
    TextureWriter textures(output.json);
    const std::vector<double> scalings = exchange::scalingsOf(model);
    for (std::size_t i = 0; i < scalings.size(); ++i) {
        const exchange::ModelMaterial& material = model.materials[i];
        const int texture = material.texture ? textures.textureFor(material.texture->portable()) : -1;
        output.json.add("materials", jsonOf(physicalMaterialOf(material, texture, scalings[i])));
        if (material.isUnlit) output.json.useExtension(unlitExtension);
    }
    for (exchange::ModelPicture& picture : model.pictures) addImage(picture, beside, output);
}

}  // namespace osgserial::gltf
