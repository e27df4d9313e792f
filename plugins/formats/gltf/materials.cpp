#include "materials.h"

#include <algorithm>

#include "conventions.h"
#include "json_values.h"

namespace osgserial::gltf {
namespace {

using exchange::ModelMaterial;
using tinygltf::Value;

float withinUnit(double number) { return static_cast<float>(std::clamp(number, 0.0, 1.0)); }

Vec4f shownColor(const std::vector<double>& linear, const Vec4f& fallback) {
    if (linear.size() < 3) return fallback;
    return {toShown(linear[0]), toShown(linear[1]), toShown(linear[2]), linear.size() > 3 ? withinUnit(linear[3]) : 1};
}

Value extrasOfHints(const exchange::Hints& hints) {
    Value::Object members;
    for (const auto& [name, numbers] : hints) members[name] = valueOfNumbers(numbers);
    return objectWith(exchange::hintsKey, Value(std::move(members)));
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

void takeTexture(int texture, int texCoordSet, const Value& transform, ReadMaterial& read) {
    const std::vector<double> offset = numbersOr(memberOf(transform, "offset"), {0, 0});
    const std::vector<double> scale = numbersOr(memberOf(transform, "scale"), {1, 1});
    read.texture = texture;
    read.texCoordSet = indexOr(memberOf(transform, "texCoord"), texCoordSet);
    read.offset = {offset[0], offset[1]};
    read.rotation = numberOr(memberOf(transform, "rotation"), 0);
    read.scale = {scale[0], scale[1]};
}

constexpr const char* transformExtension = "KHR_texture_transform";

void takeTexture(const tinygltf::TextureInfo& info, ReadMaterial& read) {
    takeTexture(info.index, info.texCoord, extensionIn(info.extensions, transformExtension), read);
}

void takeBaseColor(const tinygltf::Material& given, ReadMaterial& read) {
    const Value& older = extensionIn(given.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (!older.IsObject()) {
        read.material.color = shownColor(given.pbrMetallicRoughness.baseColorFactor, read.material.color);
        return takeTexture(given.pbrMetallicRoughness.baseColorTexture, read);
    }
    const Value& info = memberOf(older, "diffuseTexture");
    read.material.color = shownColor(numbersOr(memberOf(older, "diffuseFactor"), {1, 1, 1, 1}), {});
    takeTexture(indexOr(memberOf(info, "index"), -1), indexOr(memberOf(info, "texCoord"), 0),
                memberOf(memberOf(info, "extensions"), transformExtension), read);
}

void takeEmission(const tinygltf::Material& given, ReadMaterial& read, Losses& losses) {
    const Vec4f emission = shownColor(given.emissiveFactor, {});
    ModelMaterial& material = read.material;
    if (given.emissiveTexture.index < 0 || given.emissiveTexture.index == read.texture) {
        material.emission = {emission.x, emission.y, emission.z};
    } else if (read.texture < 0 && material.color == Vec4f{0, 0, 0, material.color.w}) {
        // The way to be unlit without the extension.
        material.color = {emission.x, emission.y, emission.z, material.color.w};
        material.isUnlit = true;
        takeTexture(given.emissiveTexture, read);
    } else {
        losses.add("emissive maps");
    }
}

}  // namespace

tinygltf::Material physicalMaterialOf(const ModelMaterial& material, int texture, double scaling) {
    const auto& [red, green, blue, alpha] = material.color;
    tinygltf::Material written;
    written.name = material.name;
    tinygltf::PbrMetallicRoughness& surface = written.pbrMetallicRoughness;
    surface.baseColorFactor = {toLinear(red), toLinear(green), toLinear(blue), alpha};
    surface.baseColorTexture.index = texture;
    surface.metallicFactor = 0;
    if (material.specular != Vec3f()) surface.roughnessFactor = std::pow(2.0 / (material.shininess + 2), 0.25);
    written.emissiveFactor = {toLinear(material.emission.x), toLinear(material.emission.y),
                              toLinear(material.emission.z)};
    if (material.emission != Vec3f()) written.emissiveTexture.index = texture;
    written.doubleSided = material.isDoubleSided;
    written.alphaMode = material.isBlended ? "BLEND" : material.alphaCutoff ? "MASK" : "OPAQUE";
    if (written.alphaMode == "MASK") written.alphaCutoff = *material.alphaCutoff;
    if (material.isUnlit) written.extensions[unlitExtension] = Value(Value::Object());
    exchange::Hints hints = hintsOf(material);
    if (!material.normalizes && std::isfinite(scaling)) hints[exchange::scalingHint] = {scaling};
    written.extras = extrasOfHints(hints);
    return written;
}

ReadMaterial fixedFunctionMaterialOf(const tinygltf::Material& given, Losses& losses) {
    ReadMaterial read;
    ModelMaterial& material = read.material;
    material.name = given.name;
    material.isUnlit = given.extensions.contains(unlitExtension);
    material.isDoubleSided = given.doubleSided;
    material.isBlended = given.alphaMode == "BLEND";
    if (given.alphaMode == "MASK") material.alphaCutoff = withinUnit(given.alphaCutoff);
    takeBaseColor(given, read);
    takeEmission(given, read, losses);

    const float roughness = std::max(withinUnit(given.pbrMetallicRoughness.roughnessFactor), 0.01F);
    const float gloss = (1 - roughness) / 2;
    material.specular = {gloss, gloss, gloss};
    material.shininess = std::min(2 / std::pow(roughness, 4.0F) - 2, 128.0F);
    read.hints = hintsIn(given.extras);
    if (!read.hints.empty() && isOurColor(given.pbrMetallicRoughness.baseColorFactor))
        read.hints.insert({exchange::diffuseHint, {material.color.x, material.color.y, material.color.z}});

    losses.add("normal maps", given.normalTexture.index >= 0);
    losses.add("occlusion maps", given.occlusionTexture.index >= 0);
    losses.add("metallic and roughness maps", given.pbrMetallicRoughness.metallicRoughnessTexture.index >= 0);
    losses.add("extras of materials", given.extras.Keys().size() > (read.hints.empty() ? 0U : 1U));
    return read;
}

void applyHints(ReadMaterial& read, Losses& losses) {
    const auto roundTrip = [&](const ModelMaterial& material) {
        Losses none;
        ModelMaterial back = fixedFunctionMaterialOf(physicalMaterialOf(material, -1, 0), none).material;
        if (material.texture) back.texture = material.texture->portable();
        // Roughness means nothing without light, and Blender writes its own there.
        if (back.isUnlit && read.material.isUnlit) {
            back.specular = read.material.specular;
            back.shininess = read.material.shininess;
        }
        return back;
    };
    read.material = withHints(read.material, read.hints, roundTrip, losses);
}

}  // namespace osgserial::gltf
