#include "material_reader.h"

#include <osgserial/assets/image_metadata.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cmath>
#include <set>

#include <exchange/uris.h>
#include "conventions.h"
#include "data_uris.h"
#include "json_values.h"
#include "materials.h"

namespace osgserial::gltf {
namespace {

using exchange::ModelMaterial;
using tinygltf::Value;

float withinUnit(double number) { return static_cast<float>(std::clamp(number, 0.0, 1.0)); }

Vec4f shownColor(const std::vector<double>& linear, const Vec4f& fallback) {
    if (linear.size() < 3) return fallback;
    return {toShown(linear[0]), toShown(linear[1]), toShown(linear[2]), linear.size() > 3 ? withinUnit(linear[3]) : 1};
}

exchange::Hints hintsIn(const Value& extras) {
    exchange::Hints hints;
    for (const auto& [name, value] : memberOf(extras, exchange::hintsKey).Get<Value::Object>())
        hints[name] = numbersOr(value, std::vector<double>(value.ArrayLen()));
    return hints;
}

/// Whether the factor has the 17 digits that only our conversion of a float gives. Anyone may have written 0 and 1.
bool isOurColor(const std::vector<double>& factor) {
    const auto rgb = std::span(factor).first(std::min<std::size_t>(factor.size(), 3));
    return std::ranges::all_of(rgb,
                               [](double each) { return std::abs(toLinear(toShown(each)) - each) <= each * 1e-15; }) &&
           std::ranges::any_of(rgb, [](double each) { return each > 0 && each < 1; });
}

int indexOr(const Value& value, int fallback) { return value.IsInt() ? value.Get<int>() : fallback; }

int webpImageOf(const tinygltf::Texture& texture) {
    return indexOr(memberOf(extensionIn(texture.extensions, webpExtension), "source"), -1);
}

float finiteFloat(double number) { return static_cast<float>(std::clamp(number, -1e38, 1e38)); }

/// As an extension has it, since tinygltf has a type for each.
template <class Info>
Value referenceOf(const Info& info) {
    Value::Object members{{"index", Value(info.index)},
                          {"texCoord", Value(info.texCoord)},
                          {"extensions", Value(info.extensions)},
                          {"extras", info.extras}};
    if constexpr (requires { info.scale; }) members["scale"] = Value(info.scale);
    if constexpr (requires { info.strength; }) members["strength"] = Value(info.strength);
    return info.index < 0 ? Value() : Value(std::move(members));
}

Value referenceAt(const MapPlace& place, const tinygltf::Material& given) {
    switch (place.kind) {
        case exchange::MapKind::Emission: return referenceOf(given.emissiveTexture);
        case exchange::MapKind::Normal: return referenceOf(given.normalTexture);
        case exchange::MapKind::Occlusion: return referenceOf(given.occlusionTexture);
        case exchange::MapKind::MetallicRoughness:
            return referenceOf(given.pbrMetallicRoughness.metallicRoughnessTexture);
        default: return memberOf(extensionIn(given.extensions, place.owner), place.member);
    }
}

/// glTF's applies to coordinates that count v from the top.
exchange::TexCoordTransform transformIn(const Value& given) {
    const std::vector<double> offset = numbersOr(memberOf(given, "offset"), {0, 0});
    const std::vector<double> scale = numbersOr(memberOf(given, "scale"), {1, 1});
    const double angle = numberOr(memberOf(given, "rotation"), 0), sine = std::sin(angle), cosine = std::cos(angle);
    return {{scale[0] * cosine, -scale[1] * sine, offset[0] + scale[1] * sine},
            {scale[0] * sine, scale[1] * cosine, 1 - offset[1] - scale[1] * cosine}};
}

bool isKnownMember(const std::string& extension, const std::string& member) {
    const auto isMap = [&](const MapPlace& place) { return extension == place.owner && member == place.member; };
    const auto isFactor = [&](const FactorPlace& place) {
        return extension == place.extension && member == place.member();
    };
    return std::ranges::any_of(mapPlaces(), isMap) || std::ranges::any_of(factorPlaces(), isFactor) ||
           (extension == glossinessExtension && (member == "diffuseFactor" || member == "diffuseTexture"));
}

/// Returns the hints.
exchange::Hints applyHints(const tinygltf::Material& given, ModelMaterial& material, Losses& losses) {
    exchange::Hints hints = hintsIn(given.extras);
    losses.add("extras of materials", given.pbrMetallicRoughness.extras.Size() > 0);
    if (!hints.empty() && isOurColor(given.pbrMetallicRoughness.baseColorFactor))
        hints.insert({exchange::diffuseHint, {material.color.x, material.color.y, material.color.z}});
    material = withHints(material, hints, asGltfHolds, losses);
    return hints;
}

}  // namespace

std::size_t MaterialReader::materialFor(int position, exchange::ModelMesh& mesh) {
    const auto [entry, isUnread] = materials_.try_emplace(position);
    if (isUnread)
        entry->second = read(position < 0 ? tinygltf::Material() : entryOf(file_.materials, position, "materials"));
    ModelMaterial& given = entry->second.material;
    if (position < 0) given.factors.clear();

    // Without normals, glTF's triangles are flat and its lines and points unlit.
    const bool hasNormals = !mesh.normals.empty();
    const bool needsNormals = !hasNormals && !given.isUnlit && !given.isLitWithoutNormals;
    if (needsNormals && !mesh.triangles.empty()) addFlatNormals(mesh);
    const bool turnsUnlit = needsNormals && mesh.triangles.empty();
    const bool gainedNormals = hasNormals && given.isLitWithoutNormals;
    const auto [variant, isNew] = variants_.try_emplace({position, turnsUnlit, gainedNormals}, model_.materials.size());
    if (isNew) {
        model_.materials.emplace_back(given).isUnlit |= turnsUnlit;
        model_.materials.back().isLitWithoutNormals &= !gainedNormals;
    }
    return variant->second;
}

void MaterialReader::finish() {
    std::set<int> alternatives;  // The same pictures in WebP.
    for (const tinygltf::Texture& texture : file_.textures) {
        if (pictures_.contains(texture.source)) alternatives.insert(webpImageOf(texture));
    }
    for (int i = 0; const tinygltf::Image& image : file_.images) {
        const bool isUnused = !pictures_.contains(i) && !alternatives.contains(i);
        losses_.add("unused images", isUnused, image.name.empty() && !isDataUri(image.uri) ? image.uri : image.name);
        ++i;
    }
    // A hint to leave normals as they are would turn a new scale into a new brightness.
    const std::vector<double> scalings = exchange::scalingsOf(model_);
    const bool isOurs = file_.asset.generator.starts_with(generatorName);
    for (const auto& [variant, material] : variants_) {
        const std::vector<double>& recorded = materials_[std::get<0>(variant)].scaling;
        if (recorded.empty() && isOurs) continue;
        model_.materials[material].normalizes |=
            !exchange::agree(scalings[material], recorded.empty() ? 0 : recorded.front());
    }
}

MaterialReader::Entry MaterialReader::read(const tinygltf::Material& given) {
    ModelMaterial material;
    material.name = given.name;
    material.isUnlit = given.extensions.contains(unlitExtension);
    material.isDoubleSided = material.lightsBothSides = given.doubleSided;
    material.isBlended = given.alphaMode == "BLEND";
    if (given.alphaMode == "MASK") material.alphaCutoff = std::max(finiteFloat(given.alphaCutoff), 0.0F);
    const Vec4f emission = shownColor(given.emissiveFactor, {});
    material.emission = {emission.x, emission.y, emission.z};
    const tinygltf::PbrMetallicRoughness& surface = given.pbrMetallicRoughness;
    setRoughness(material, surface.roughnessFactor);
    readBaseColor(given, material);
    readMaps(given, material);
    readExtensions(given, material);
    exchange::Hints hints = applyHints(given, material, losses_);

    // Beside the older extension, glTF's default of 1 would make a metal for the viewers that lack it.
    const bool isFallback = given.extensions.contains(glossinessExtension) && surface.metallicFactor == 1;
    const float metallic = isFallback ? 0 : withinUnit(surface.metallicFactor),
                roughness = withinUnit(surface.roughnessFactor);
    // Without light they have no effect.
    if (!material.isUnlit && metallic != 0) material.factors[exchange::metallicFactor] = {metallic};
    if (!material.isUnlit && !exchange::agree(material.roughness(), roughness))
        material.factors[exchange::roughnessFactor] = {roughness};
    return {std::move(material), hints[exchange::scalingHint]};
}

void MaterialReader::readBaseColor(const tinygltf::Material& given, ModelMaterial& material) {
    const Value& older = extensionIn(given.extensions, glossinessExtension);
    if (!older.IsObject()) {
        material.color = shownColor(given.pbrMetallicRoughness.baseColorFactor, material.color);
        material.texture = readTexture(referenceOf(given.pbrMetallicRoughness.baseColorTexture));
        return;
    }
    material.color = shownColor(numbersOr(memberOf(older, "diffuseFactor"), {1, 1, 1, 1}), {});
    material.texture = readTexture(memberOf(older, "diffuseTexture"));
    material.factors["glossinessFactor"] = {1};
}

void MaterialReader::readMaps(const tinygltf::Material& given, ModelMaterial& material) {
    for (const MapPlace& place : mapPlaces()) {
        const Value reference = referenceAt(place, given);
        const std::optional<exchange::ModelTexture> map = readTexture(reference);
        if (!map) continue;
        material.maps[place.kind] = *map;
        const double strength =
            place.strengthKey != nullptr ? numberOr(memberOf(reference, place.strengthMember), 1) : 1;
        if (strength != 1) material.factors[place.strengthKey] = {finiteFloat(strength)};
    }
}

void MaterialReader::readExtensions(const tinygltf::Material& given, ModelMaterial& material) {
    if (given.extensions.empty()) return;
    for (const FactorPlace& place : factorPlaces()) {
        const Value& value = memberOf(extensionIn(given.extensions, place.extension), place.member());
        if (value.Type() == tinygltf::NULL_TYPE) continue;
        const std::vector<float> numbers =
            exchange::mapped(value.IsNumber() ? std::vector{value.GetNumberAsDouble()}
                                              : numbersOr(value, std::vector<double>(value.ArrayLen())),
                             finiteFloat);
        if (place.admits(numbers)) material.factors[place.key] = numbers;
        losses_.add("factors that are out of range", !place.admits(numbers), place.member());
    }
    for (const auto& [name, members] : given.extensions) {
        if (!isMaterialExtension(name)) {  // Loading has listed those that the file declares.
            losses_.add("the extension " + inQuotes(name), std::ranges::count(file_.extensionsUsed, name) == 0);
            continue;
        }
        for (const std::string& member : members.Keys())
            losses_.add("members of material extensions", !isKnownMember(name, member), member);
    }
    // A screen cannot show more than white, but it can show less.
    if (const float strength = material.factor("emissiveStrength", 1); strength < 1) {
        const auto dimmed = [&](float shown) { return toShown(toLinear(shown) * strength); };
        material.emission = {dimmed(material.emission.x), dimmed(material.emission.y), dimmed(material.emission.z)};
        material.factors.erase("emissiveStrength");
    }
}

std::optional<exchange::ModelTexture> MaterialReader::readTexture(const Value& reference) {
    const int position = indexOr(memberOf(reference, "index"), -1);
    if (position < 0) return std::nullopt;
    const tinygltf::Texture& given = entryOf(file_.textures, position, "textures");
    const int image = given.source >= 0 ? given.source : webpImageOf(given);
    if (image < 0) {
        losses_.add("textures without an image");
        return std::nullopt;
    }
    const auto [picture, isNew] = pictures_.try_emplace(image, model_.pictures.size());
    // glTF ignores Exif.
    if (isNew) resetJpegOrientation(model_.pictures.emplace_back(readPicture(image)).file);
    const tinygltf::Sampler sampler =
        given.sampler < 0 ? tinygltf::Sampler() : entryOf(file_.samplers, given.sampler, "samplers");
    losses_.add("extras of textures", memberOf(reference, "extras").Size() > 0);
    const Value& transform = memberOf(memberOf(reference, "extensions"), transformExtension);
    const int set = indexOr(memberOf(transform, "texCoord"), indexOr(memberOf(reference, "texCoord"), 0));
    return exchange::ModelTexture{
        .picture = picture->second,
        .wrapS = static_cast<GlEnum>(sampler.wrapS),
        .wrapT = static_cast<GlEnum>(sampler.wrapT),
        .minFilter = sampler.minFilter < 0 ? GlEnum::LinearMipmapLinear : static_cast<GlEnum>(sampler.minFilter),
        .magFilter = static_cast<GlEnum>(sampler.magFilter),
        .texCoordSet = static_cast<std::size_t>(std::max(set, 0)),
        .transform = transformIn(transform)}
        .portable();
}

exchange::ModelPicture MaterialReader::readPicture(int position) {
    const tinygltf::Image& image = entryOf(file_.images, position, "images");
    if (!image.uri.empty() && !isDataUri(image.uri)) {
        const std::string name = exchange::fileNameOfUri(image.uri, neighbours_);
        return {name, neighbours_.readOrReport(name, "textures", losses_)};
    }
    const Bytes decoded = image.uri.empty() ? Bytes() : contentOfDataUri(image.uri, "images", position);
    const ByteView file = image.uri.empty() ? buffers_.view(image.bufferView) : decoded;
    buffers_.allow(file.size(), 1, "images", position);
    return {image.name.empty() ? "image" + std::to_string(position) : image.name, {file.begin(), file.end()}};
}

}  // namespace osgserial::gltf
