#include "material_writer.h"

#include <osgserial/assets/image_files.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include <exchange/hints.h>
#include <exchange/neighbours.h>
#include <exchange/uris.h>
#include "conventions.h"
#include "lighting.h"
#include "materials.h"

namespace osgserial::gltf {
namespace {

using exchange::ModelMaterial;

/// With the few digits of the float that it was.
Json shortNumber(double number) {
    if (number == std::round(number) && std::abs(number) < 1e15) return static_cast<std::int64_t>(number);
    char text[32];
    std::from_chars(text, std::to_chars(text, std::end(text), static_cast<float>(number)).ptr, number);
    return number;
}

/// Only those that say more than the standard values, since a survey has thousands of materials.
Json hintsBeside(const ModelMaterial& held, ModelMaterial material, double scaling) {
    if (material.bin == material.usualBin()) material.bin.reset();
    exchange::Hints hints = hintsOf(material), plain = hintsOf(held);
    const auto saysMore = [&](const char* name) { return hints.contains(name) && hints[name] != plain[name]; };
    // These tell whether the others have been overtaken by an edit.
    if (saysMore("ambient") || saysMore("specular") || saysMore("lighting")) plain.erase(exchange::diffuseHint);
    if (saysMore("alphaCutoff") || saysMore("bin") || saysMore("blended")) {
        for (const char* name : {exchange::alphaHint, "alphaCutoff", "blended"}) plain.erase(name);
    }
    for (const char* name : {exchange::versionHint, "lightsBothSides"}) plain.erase(name);
    if (!material.normalizes && std::isfinite(scaling)) hints[exchange::scalingHint] = {scaling};
    Json members;
    for (const auto& [name, numbers] : hints) {
        if (numbers != plain[name]) members[name] = exchange::mapped(numbers, shortNumber);
    }
    return members;
}

class MaterialWriter {
public:
    MaterialWriter(std::vector<exchange::ModelPicture>& pictures, Destination* beside, GltfOutput& output,
                   Losses& losses)
        : pictures_(pictures), beside_(beside), output_(output), losses_(losses) {}

    /// `scaling` is from scalingsOf().
    void add(const ModelMaterial& material, double scaling) {
        const ModelMaterial held = asGltfHolds(material);
        entry_ = Json::object();
        if (!material.name.empty()) entry_["name"] = material.name;
        addColors(held, material.roughness());
        if (held.isBlended || held.alphaCutoff) entry_["alphaMode"] = held.isBlended ? "BLEND" : "MASK";
        if (held.alphaCutoff) entry_["alphaCutoff"] = shortNumber(*held.alphaCutoff);
        if (held.isDoubleSided) entry_["doubleSided"] = true;
        if (held.isUnlit) ownerCalled(unlitExtension);
        addMapsAndFactors(held);
        entry_["extras"][exchange::hintsKey] = hintsBeside(held, material, scaling);
        output_.json.add("materials", entry_);
    }

private:
    Json& ownerCalled(std::string_view name) {
        if (name.empty()) return entry_;
        if (name == surfaceMember) return entry_[surfaceMember];
        output_.json.useExtension(std::string(name));
        Json& extension = entry_["extensions"][std::string(name)];
        return extension.is_null() ? extension = Json::object() : extension;
    }

    void addColors(const ModelMaterial& material, float roughness) {
        const auto& [red, green, blue, alpha] = material.color;
        const Json color{toLinear(red), toLinear(green), toLinear(blue), alpha};
        Json surface;
        if (material.color != Vec4f{1, 1, 1, 1}) surface["baseColorFactor"] = color;
        if (material.texture) surface["baseColorTexture"] = referenceTo(*material.texture);
        surface["metallicFactor"] = shortNumber(std::clamp(material.factor(exchange::metallicFactor, 0), 0.0F, 1.0F));
        if (roughness < 1) surface["roughnessFactor"] = shortNumber(std::max(roughness, 0.0F));
        entry_[surfaceMember] = surface;
        if (const Vec3f& light = material.emission; light != Vec3f())
            entry_["emissiveFactor"] = {toLinear(light.x), toLinear(light.y), toLinear(light.z)};
        if (!material.factors.contains("glossinessFactor")) return;
        ownerCalled(glossinessExtension)["diffuseFactor"] = color;
        if (material.texture) ownerCalled(glossinessExtension)["diffuseTexture"] = surface["baseColorTexture"];
    }

    void addMapsAndFactors(const ModelMaterial& material) {
        std::vector<exchange::MapKind> maps;
        std::vector<std::string_view> factors{exchange::metallicFactor, exchange::roughnessFactor};
        for (const MapPlace& place : mapPlaces()) {
            const exchange::ModelTexture* map = material.map(place.kind);
            if (map == nullptr) continue;
            Json reference = referenceTo(*map);
            if (place.strengthKey != nullptr && material.factors.contains(place.strengthKey)) {
                const float strength = material.factor(place.strengthKey, 1);
                reference[place.strengthMember] = shortNumber(
                    place.kind == exchange::MapKind::Occlusion ? std::clamp(strength, 0.0F, 1.0F) : strength);
                factors.emplace_back(place.strengthKey);
            }
            ownerCalled(place.owner)[place.member] = reference;
            maps.push_back(place.kind);
        }
        for (const FactorPlace& place : material.factors.empty() ? std::span<const FactorPlace>() : factorPlaces()) {
            const auto found = material.factors.find(place.key);
            if (found == material.factors.end() || !place.admits(found->second)) continue;
            const Json numbers = exchange::mapped(found->second, shortNumber);
            ownerCalled(place.extension)[place.member()] = place.width == 1 ? numbers.front() : numbers;
            factors.emplace_back(place.key);
        }
        addLossesOfMaterial(material, maps, losses_, factors);
    }

    Json referenceTo(const exchange::ModelTexture& given) {
        Json reference{{"index", textureFor(given)}};
        if (given.texCoordSet != 0) reference["texCoord"] = given.texCoordSet;
        return reference;
    }

    int textureFor(const exchange::ModelTexture& given) {
        const int sampler = samplerFor(given);
        const auto [image, format] = imageFor(given.picture);
        const auto [known, isNew] = textures_.try_emplace({sampler, image});
        if (!isNew) return known->second;
        Json texture{{"sampler", sampler}};
        if (format == ImageFormat::Webp) output_.json.useExtension(webpExtension, true);
        (format == ImageFormat::Webp ? texture["extensions"][webpExtension] : texture)["source"] = image;
        return known->second = output_.json.add("textures", texture);
    }

    int samplerFor(const exchange::ModelTexture& given) {
        const auto [sampler, isNew] =
            samplers_.try_emplace({given.magFilter, given.minFilter, given.wrapS, given.wrapT});
        if (isNew) {
            sampler->second = output_.json.add("samplers", {{"magFilter", static_cast<int>(given.magFilter)},
                                                            {"minFilter", static_cast<int>(given.minFilter)},
                                                            {"wrapS", static_cast<int>(given.wrapS)},
                                                            {"wrapT", static_cast<int>(given.wrapT)}});
        }
        return sampler->second;
    }

    std::pair<int, ImageFormat> imageFor(std::size_t position) {
        const auto [known, isNew] = images_.try_emplace(position);
        if (!isNew) return known->second;
        exchange::ModelPicture& picture = pictures_[position];
        const ImageFormat format = imageFormatOf(picture.file).value();
        Json image;
        if (const std::string name = picture.name.substr(picture.name.find_last_of("/\\") + 1); !name.empty())
            image["name"] = name;
        if (beside_ != nullptr) {
            image["uri"] = exchange::uriOf(exchange::addNeighbour(*beside_, picture));
        } else {
            image["mimeType"] = std::string(mimeTypeOf(format));
            image["bufferView"] = output_.addView(std::exchange(picture.file, {}));
        }
        return known->second = {output_.json.add("images", image), format};
    }

    std::vector<exchange::ModelPicture>& pictures_;
    Destination* beside_;
    GltfOutput& output_;
    Losses& losses_;
    Json entry_;
    std::map<std::pair<int, int>, int> textures_;
    std::map<std::array<GlEnum, 4>, int> samplers_;
    std::map<std::size_t, std::pair<int, ImageFormat>> images_;
};

}  // namespace

void addMaterials(exchange::Model& model, Destination* beside, GltfOutput& output, const Registry& registry,
                  const WriteOptions& options, Losses& losses) {
    fitLightMaps(model, registry, options.limits, losses);
    windForTwoSidedLighting(model);
    MaterialWriter writer(model.pictures, beside, output, losses);
    const std::vector<double> scalings = exchange::scalingsOf(model);
    for (std::size_t i = 0; i < scalings.size(); ++i) writer.add(model.materials[i], scalings[i]);
}

}  // namespace osgserial::gltf
