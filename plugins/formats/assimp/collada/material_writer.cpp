#include <exchange/neighbours.h>
#include <exchange/uris.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "collada/output.h"
#include "collada/sampler_words.h"
#include "export_model.h"

namespace osgserial::assimp::collada {
namespace {

using exchange::MapKind;

std::string samplerWordFor(GlEnum setting) {
    const auto* found = std::ranges::find(samplerWords, setting, [](const auto& each) { return each.second; });
    return std::string(found != std::end(samplerWords) ? found->first : "CLAMP");
}

class EffectWriter {
public:
    EffectWriter(exchange::Model& model, Element images, Destination& destination, Losses& losses)
        : model_(model), images_(images), destination_(destination), losses_(losses) {}

    void write(const exchange::ModelMaterial& given, Element effect) {
        const Element profile = addElement(effect, "profile_COMMON");
        technique_ = addElement(profile, "technique", {{"sid", "common"}});
        samplers_.clear();
        const Element shading = addElement(technique_, given.isUnlit ? "constant" : "phong");
        const auto color = vectorCast<Vec3f>(given.color);
        const exchange::ModelTexture* base = given.texture ? &*given.texture : nullptr;
        if (given.isUnlit) {
            addSlot(shading, "emission", base, color);
        } else {
            addSlot(shading, "emission", given.map(MapKind::Emission), given.emission);
            addSlot(shading, "ambient", given.map(MapKind::Ambient), given.ambient.value_or(color));
            addSlot(shading, "diffuse", base, color);
            addSlot(shading, "specular", given.map(MapKind::SpecularColor), given.specular);
            addNumber(shading, "shininess", given.shininess);
        }
        const bool hasAlphaMap =
            base != nullptr && model_.pictures[base->picture].isTranslucent && !destination_.path.empty();
        if (given.isBlended || given.alphaCutoff) {
            addSlot(shading, "transparent", hasAlphaMap ? base : nullptr, {1, 1, 1}, given.color.w)
                .append_attribute("opaque") = "A_ONE";
            addNumber(shading, "transparency", hasAlphaMap ? given.color.w : 1);
        }
        if (const auto* normals = given.map(MapKind::Normal); normals != nullptr && !given.isUnlit)
            addSlot(extraFor(technique_, "FCOLLADA"), "bump", normals, {}).append_attribute("bumptype") = "NORMALMAP";
        addElement(extraFor(profile, "GOOGLEEARTH"), "double_sided", {}, given.isDoubleSided ? "1" : "0");

        const std::vector kept{MapKind::Emission, MapKind::Ambient, MapKind::SpecularColor, MapKind::Normal};
        addLossesOfMaterial(given, given.isUnlit ? std::vector<MapKind>() : kept, losses_);
        addCommonLossesOf(given, losses_);
    }

private:
    static Element extraFor(Element parent, const char* profile) {
        return addElement(addElement(parent, "extra"), "technique", {{"profile", profile}});
    }

    static void addNumber(Element shading, const char* tag, float number) {
        addElement(addElement(shading, tag), "float", {}, textOfNumbers(std::array{number}));
    }

    /// It holds a texture or a colour.
    Element addSlot(Element shading, const char* tag, const exchange::ModelTexture* texture, const Vec3f& color,
                    float alpha = 1) {
        const Element slot = addElement(shading, tag);
        if (texture != nullptr && addImage(texture->picture)) {
            addElement(slot, "texture",
                       {{"texture", samplerFor(*texture)}, {"texcoord", nameOfTexCoords(texture->texCoordSet)}});
        } else {
            addElement(slot, "color", {}, textOfNumbers(std::array{color.x, color.y, color.z, alpha}));
        }
        return slot;
    }

    /// False if the output can have no files beside it.
    bool addImage(std::size_t position) {
        exchange::ModelPicture& picture = model_.pictures[position];
        const bool hasFolder = !destination_.path.empty();
        if (!written_.insert(position).second) return hasFolder;
        losses_.add("textures, which need files beside the output", !hasFolder, picture.name);
        if (hasFolder) {
            addElement(addElement(images_, "image", {{"id", idOf("image", position)}}), "init_from", {},
                       exchange::uriOf(addNeighbour(destination_, picture)));
        }
        return hasFolder;
    }

    std::string samplerFor(const exchange::ModelTexture& texture) {
        const auto [known, isNew] = samplers_.try_emplace(texture, idOf("sampler", samplerCount_));
        if (!isNew) return known->second;
        const auto addParameter = [&](const std::string& sid) {
            return technique_.parent().insert_move_before(addElement(technique_.parent(), "newparam", {{"sid", sid}}),
                                                          technique_);
        };
        const std::string surface = idOf("surface", samplerCount_++);
        addElement(addElement(addParameter(surface), "surface", {{"type", "2D"}}), "init_from", {},
                   idOf("image", texture.picture));
        const Element sampler = addElement(addParameter(known->second), "sampler2D");
        addElement(sampler, "source", {}, surface);
        for (const auto& [tag, setting] : {std::pair("wrap_s", texture.wrapS),
                                           {"wrap_t", texture.wrapT},
                                           {"minfilter", texture.minFilter},
                                           {"magfilter", texture.magFilter}})
            addElement(sampler, tag, {}, samplerWordFor(setting));
        if (texture.border != std::array<float, 4>())
            addElement(sampler, "border_color", {}, textOfNumbers(texture.border));
        return known->second;
    }

    exchange::Model& model_;
    Element images_;
    Destination& destination_;
    Losses& losses_;
    std::set<std::size_t> written_;
    std::size_t samplerCount_ = 0;
    Element technique_;
    std::map<exchange::ModelTexture, std::string> samplers_;  ///< Those of the effect in hand.
};

}  // namespace

void addMaterials(exchange::Model& model, Element root, Destination& destination, Losses& losses) {
    EffectWriter writer(model, addElement(root, "library_images"), destination, losses);
    const Element effects = addElement(root, "library_effects");
    const Element materials = addElement(root, "library_materials");
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        const exchange::ModelMaterial& given = model.materials[i];
        writer.write(given, addElement(effects, "effect", {{"id", idOf("effect", i)}}));
        const Element material =
            addElement(materials, "material",
                       {{"id", idOf("material", i)}, {"name", given.name.empty() ? idOf("material", i) : given.name}});
        addElement(material, "instance_effect", {{"url", "#" + idOf("effect", i)}});
    }
}

}  // namespace osgserial::assimp::collada
