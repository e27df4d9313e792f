#include "collada/materials.h"

#include <exchange/uris.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>
#include <numbers>

#include "collada/sampler_words.h"
#include "imported_material.h"

namespace osgserial::assimp::collada {
namespace {

/// The `newparam` of that name in the element or in one around it.
Element parameterFor(Element element, const char* name) {
    for (; element; element = element.parent()) {
        if (const Element found = element.find_child_by_attribute("newparam", "sid", name)) return found;
    }
    return {};
}

/// The colour or number of a slot such as `diffuse`, which can also be a parameter's.
Element valueOf(Element slot) {
    const Element reference = slot.child("param");
    const Element holder = reference ? parameterFor(slot, reference.attribute("ref").value()) : slot;
    return holder.find_child([](Element each) { return tagOf(each) == "color" || tagOf(each).starts_with("float"); });
}

std::optional<Vec4f> colorOf(Element slot) {
    const std::vector<double> n = numbersIn(valueOf(slot));
    if (n.size() < 3) return std::nullopt;
    return vectorCast<Vec4f>(Vec4d{n[0], n[1], n[2], n.size() > 3 ? n[3] : 1});
}

Vec3f rgbOf(Element slot, float grey) { return vectorCast<Vec3f>(colorOf(slot).value_or(Vec4f{grey, grey, grey, 1})); }

void readSamplerWord(Element element, GlEnum& setting) {
    for (const auto& [word, value] : samplerWords) {
        if (word == element.child_value()) setting = value;
    }
}

/// Maya's extras, which 3ds Max and Cinema 4D write too.
void readPlacement(Element given, exchange::ModelTexture& texture) {
    const auto isWord = [&](const char* tag, std::string_view word, std::string_view digit) {
        const std::string text = lowerCase(extraOf(given, tag).child_value());
        return text == word || text == digit;
    };
    if (isWord("wrapU", "false", "0")) texture.wrapS = GlEnum::ClampToEdge;
    if (isWord("wrapV", "false", "0")) texture.wrapT = GlEnum::ClampToEdge;
    if (isWord("mirrorU", "true", "1")) texture.wrapS = GlEnum::MirroredRepeat;
    if (isWord("mirrorV", "true", "1")) texture.wrapT = GlEnum::MirroredRepeat;
    const auto number = [&](const char* tag, double otherwise) { return numberIn(extraOf(given, tag), otherwise); };
    setTransform(texture, {number("repeatU", 1), number("repeatV", 1)}, number("rotateUV", 0) * std::numbers::pi / 180,
                 {0.5, 0.5}, {number("offsetU", 0), number("offsetV", 0)});
}

Bytes bytesOfHex(Element element) {
    Bytes bytes;
    for (const std::string_view word : split(element.child_value(), " \t\r\n")) {
        for (std::size_t i = 0; i + 1 < word.size(); i += 2)
            std::from_chars(&word[i], &word[i] + 2, bytes.emplace_back(), 16);
    }
    return bytes;
}

}  // namespace

MaterialReader::MaterialReader(const Document& document, ModelAssembler& assembler, Losses& losses)
    : document_(document), assembler_(assembler), losses_(losses) {
    const std::string_view tool = document.root().child("asset").child("contributor").child_value("authoring_tool");
    invertsTransparency_ = tool.starts_with("Google SketchUp 6") || tool.starts_with("Google SketchUp 7.0");
    isFromFbx_ = tool.starts_with("FBX COLLADA");
}

const exchange::ModelMaterial& MaterialReader::materialOf(Element instance, const std::vector<unsigned>& sets,
                                                          bool hasBackFaces) {
    Bindings bindings;
    for (const Element each : instance.children("bind_vertex_input")) {
        const auto set = std::ranges::find(sets, each.attribute("input_set").as_uint());
        if (set != sets.end()) bindings[attributeOf(each, "semantic")] = static_cast<std::size_t>(set - sets.begin());
    }
    const Element material = document_.find("material", attributeOf(instance, "target"));
    losses_.add("materials that are missing", instance && !material, attributeOf(instance, "target"));
    const auto [known, isNew] = materials_.try_emplace({material, bindings, hasBackFaces});
    if (isNew) known->second = read(material, bindings, hasBackFaces);
    return known->second;
}

exchange::ModelMaterial MaterialReader::read(Element material, const Bindings& bindings, bool hasBackFaces) {
    const Element effect = document_.find("effect", attributeOf(material.child("instance_effect"), "url"));
    const Element profile = effect.child("profile_COMMON");
    const Element technique = profile.child("technique");
    const Element shading = technique.find_child([](Element each) {
        return tagOf(each) == "constant" || tagOf(each) == "lambert" || tagOf(each) == "phong" ||
               tagOf(each) == "blinn";
    });
    losses_.add("shaders", effect.child("profile_GLSL") || effect.child("profile_CG"), nameOf(material));

    exchange::ModelMaterial result;
    result.name = nameOf(material);
    result.isUnlit = tagOf(shading) == "constant";
    // Some programs give `constant` a diffuse texture, and a black emission.
    const bool emits = result.isUnlit && shading.child("emission") && !shading.child("diffuse").child("texture");
    const Element base = shading.child(emits ? "emission" : "diffuse");
    result.texture = textureOf(base, bindings);
    const Vec3f color = rgbOf(base, result.texture || result.isUnlit ? 1 : 0.8F);
    result.color = {color.x, color.y, color.z, 1};
    readTransparency(shading, bindings, result);
    result.isDoubleSided = !hasBackFaces;
    for (const Element holder : {effect, profile, technique}) {
        if (const Element flag = extraOf(holder, "double_sided")) result.isDoubleSided = flag.text().as_bool();
    }
    if (result.isUnlit) return result;

    using enum exchange::MapKind;
    const auto addMap = [&](exchange::MapKind kind, Element slot) {
        const auto map = textureOf(slot, bindings);
        if (map && (kind != Ambient || map != result.texture)) result.maps[kind] = *map;
        return map.has_value();
    };
    result.emission = rgbOf(shading.child("emission"), addMap(Emission, shading.child("emission")) ? 1 : 0);
    if (colorOf(shading.child("ambient")) && rgbOf(shading.child("ambient"), 0) != color)
        result.ambient = rgbOf(shading.child("ambient"), 0);
    const double shininess = numberIn(valueOf(shading.child("shininess")), 0);
    // Below 1, Blinn's is a share.
    result.shininess = static_cast<float>(
        std::clamp(tagOf(shading) == "blinn" && shininess < 1 ? 128 * shininess : shininess, 0.0, 128.0));
    if (result.shininess > 0) result.specular = rgbOf(shading.child("specular"), 0);
    addMap(Ambient, shading.child("ambient"));
    addMap(SpecularColor, shading.child("specular"));
    addMap(Reflection, shading.child("reflective"));
    for (const Element holder : {effect, profile, technique}) {
        const Element bump = extraOf(holder, "bump");
        addMap(attributeOf(bump, "bumptype") == "HEIGHTFIELD" ? Height : Normal, bump);
    }
    losses_.add(
        "the reflection of materials",
        rgbOf(shading.child("reflective"), 0) != Vec3f() && numberIn(valueOf(shading.child("reflectivity")), 0) > 0,
        result.name);
    return result;
}

void MaterialReader::readTransparency(Element shading, const Bindings& bindings, exchange::ModelMaterial& material) {
    const Element slot = shading.child("transparent");
    const std::string_view mode = slot.attribute("opaque").as_string("A_ONE");
    const bool isByColor = mode.starts_with("RGB");
    const bool isZeroOpaque = mode.ends_with("ZERO");
    const double factor = numberIn(valueOf(shading.child("transparency")), invertsTransparency_ ? 0 : 1);
    const Vec4f color = colorOf(slot).value_or(Vec4f{1, 1, 1, 1});
    const double amount = factor * (isByColor ? 0.212671 * color.x + 0.715160 * color.y + 0.072169 * color.z : color.w);
    double opacity = isZeroOpaque || invertsTransparency_ ? 1 - amount : amount;
    // Many programs write a transparency of 0 for a solid surface, whatever the mode. Those that name no mode, and
    // Autodesk's converter, also write the opposite of what they mean.
    if (factor == 0 || (opacity < 1e-4 && (isFromFbx_ || !slot.attribute("opaque")))) opacity = 1;
    if (auto map = textureOf(slot, bindings)) {
        const bool isOwnAlpha = material.texture && material.texture->picture == map->picture;
        using Channel = exchange::ModelTexture::Channel;
        if (isByColor) map->channel = Channel::Luminance;
        losses_.add("maps of transparency in which 0 is opaque", isZeroOpaque && !isOwnAlpha, material.name);
        if (!isZeroOpaque || isOwnAlpha) setOpacityMap(material, *map);
        if (isZeroOpaque) opacity = 1;
    }
    material.color.w = opacity < 0.9999 ? static_cast<float>(std::max(opacity, 0.0)) : 1;
    material.isBlended |= material.color.w < 1;
}

std::optional<exchange::ModelTexture> MaterialReader::textureOf(Element slot, const Bindings& bindings) {
    const Element given = slot.child("texture");
    if (!given) return std::nullopt;
    const Element scope = slot.parent().parent();
    const char* name = given.attribute("texture").value();
    const Element sampler = parameterFor(scope, name).child("sampler2D");
    // COLLADA 1.4 goes through a surface and 1.5 does not, and some programs name the image at once.
    Element image = document_.find(
        "image", parameterFor(scope, sampler.child_value("source")).child("surface").child_value("init_from"));
    if (!image) image = document_.find("image", sampler.child("instance_image").attribute("url").as_string(name));
    losses_.add("textures whose image is missing", !image, name);
    if (!image) return std::nullopt;
    losses_.add("layers of textures beyond the first", !given.next_sibling("texture").empty(), name);

    exchange::ModelTexture texture{pictureOf(image)};
    readSamplerWord(sampler.child("wrap_s"), texture.wrapS);
    readSamplerWord(sampler.child("wrap_t"), texture.wrapT);
    // In 1.5, mipmaps have a filter of their own.
    if (std::string_view(sampler.child_value("mipfilter")) != "LINEAR")
        readSamplerWord(sampler.child("minfilter"), texture.minFilter);
    if (std::string_view(sampler.child_value("magfilter")) == "NEAREST") texture.magFilter = GlEnum::Nearest;
    const std::vector<double> border = numbersIn(sampler.child("border_color"));
    for (std::size_t i = 0; i < std::min(border.size(), texture.border.size()); ++i)
        texture.border[i] = static_cast<float>(border[i]);
    readPlacement(given, texture);
    if (const auto set = bindings.find(attributeOf(given, "texcoord")); set != bindings.end())
        texture.texCoordSet = set->second;
    return texture;
}

std::size_t MaterialReader::pictureOf(Element image) {
    const Element source = image.child("init_from");
    const Bytes embedded = bytesOfHex(source ? source.child("hex") : image.child("data"));
    if (!embedded.empty()) return assembler_.addPicture(std::string(attributeOf(image, "id")), embedded);
    std::string_view uri = source.child("ref") ? source.child_value("ref") : source.child_value();
    if (uri.starts_with("file:")) uri.remove_prefix(uri.starts_with("file://") ? 7 : 5);
    if (uri.size() > 2 && uri[0] == '/' && uri[2] == ':') uri.remove_prefix(1);  // Before a drive's letter.
    return assembler_.addPicture(exchange::fileNameOfUri(uri, assembler_.neighbours()));
}

}  // namespace osgserial::assimp::collada
