#include <exchange/flattening.h>
#include <algorithm>

#include <exchange/neighbours.h>
#include "material_statements.h"
#include "statements.h"

namespace osgserial::obj {
namespace {

using exchange::MapKind;

void appendHints(std::string& text, const exchange::Hints& hints) {
    text += hintsStart();
    for (const auto& [name, numbers] : hints) {
        text += name;
        for (const double number : numbers) appendNumber(text, number);
        text += ' ';
    }
    text.back() = '\n';
}

class MaterialWriter {
public:
    MaterialWriter(std::string& text, const exchange::ModelMaterial& material, const MapFiles& files, Losses& losses)
        : text_(text), material_(material), files_(files), losses_(losses) {}

    void write() {
        appendHints(text_, hintsOf(material_));
        appendColors();
        appendFactors();
        if (material_.texture) appendMap("map_Kd", *material_.texture);
        // Without the option, the specification takes the luminance.
        if (material_.texture && usesAlpha() && files_.hasAlpha) appendMap("map_d -imfchan m", *material_.texture);
        for (const auto& [kind, map] : material_.maps) {
            if (map.texCoordSet == 0 && appendOtherMap(kind, map)) keptMaps_.push_back(kind);
        }
        addLossesOfMaterial(material_, keptMaps_, losses_, keptFactors_);
        losses_.add("materials' culling of back faces", !material_.isDoubleSided);
        losses_.add("alpha tests", material_.alphaCutoff && (!material_.isBlended || *material_.alphaCutoff > 1));
        losses_.add("unfiltered textures", material_.texture && material_.texture->magFilter == GlEnum::Nearest);
    }

private:
    bool usesAlpha() const { return material_.isBlended || material_.alphaCutoff; }

    void appendColors() {
        const auto appendColor = [&](std::string_view keyword, const auto& color) {
            appendStatement(text_, keyword, {color.x, color.y, color.z});
        };
        if (material_.ambient) appendColor("Ka", *material_.ambient);
        appendColor("Kd", material_.color);
        appendColor("Ks", material_.specular);
        if (material_.emission != Vec3f()) appendColor("Ke", material_.emission);
        appendStatement(text_, "Ns", {material_.shininess * shininessScale});
        appendStatement(text_, "d", {usesAlpha() ? material_.color.w : 1});
        const bool isUnlit = material_.isUnlit && material_.specular == Vec3f();
        appendStatement(text_, "illum", {isUnlit ? 0 : material_.factor(illuminationFactor, 2)});
    }

    void appendFactors() {
        for (const FactorStatement& statement : factorStatements) {
            const auto found = material_.factors.find(statement.key);
            if (found == material_.factors.end()) continue;
            text_ += statement.keyword;
            for (const float number : found->second) appendNumber(text_, number, true);
            text_ += '\n';
            keptFactors_.emplace_back(statement.key);
        }
    }

    void appendMap(std::string_view start, const exchange::ModelTexture& map, const char* strength = nullptr) {
        const std::set<GlEnum> modes = files_.overhang.wrapModesOf(map);
        losses_.add("mirrored or mixed ways of wrapping a texture",
                    modes.size() > 1 || modes.contains(GlEnum::MirroredRepeat));
        text_ += start;
        if (strength != nullptr && material_.factors.contains(strength)) {
            appendNumber(text_ += " -bm", material_.factor(strength, 1), true);
            keptFactors_.emplace_back(strength);
        }
        // Few programs read the option to clamp, so it is used only where the way of wrapping shows.
        text_ += (modes == std::set{GlEnum::ClampToEdge} ? " -clamp on " : " ") + files_.nameOf(map.picture) + "\n";
    }

    /// Returns whether MTL has a place for it.
    bool appendOtherMap(MapKind kind, const exchange::ModelTexture& map) {
        if (kind == MapKind::MetallicRoughness) {
            if (!material_.factors.contains(exchange::roughnessFactor))
                appendStatement(text_, "Pr", {material_.roughness()});
            if (material_.roughness() > 0) appendMap("map_Pr -imfchan g", map);
            if (material_.factor(exchange::metallicFactor, 0) > 0) appendMap("map_Pm -imfchan b", map);
            return true;
        }
        const auto* statement = std::ranges::find(mapStatements, kind, &MapStatement::kind);
        // Readers take a black emission beside a map for white.
        if (statement == std::end(mapStatements) || (kind == MapKind::Emission && material_.emission == Vec3f()))
            return false;
        const char* strength = kind == MapKind::Normal   ? exchange::normalScale
                               : kind == MapKind::Height ? exchange::heightScale
                                                         : nullptr;
        appendMap(kind == MapKind::Reflection ? "refl -type sphere" : statement->keyword, map, strength);
        // Blender reads a normal map only from there.
        if (kind == MapKind::Normal && !material_.maps.contains(MapKind::Height)) appendMap("map_Bump", map, strength);
        return true;
    }

    std::string& text_;
    const exchange::ModelMaterial& material_;
    const MapFiles& files_;
    Losses& losses_;
    std::vector<MapKind> keptMaps_;
    std::vector<std::string_view> keptFactors_{illuminationFactor};
};

/// For each material.
std::vector<Overhang> overhangsOf(const exchange::Model& model) {
    std::vector<Overhang> overhangs(model.materials.size());
    std::set<exchange::Part> parts;
    for (const exchange::ModelNode& node : model.nodes) parts.insert(node.parts.begin(), node.parts.end());
    for (const exchange::Part& part : parts) overhangs[part.material].add(model.meshes[part.mesh].texCoords());
    return overhangs;
}

}  // namespace

void Overhang::add(std::span<const Vec2f> texCoords) {
    for (const Vec2f& each : texCoords) {
        const auto [low, high] = corners.value_or(std::array{each, each});
        corners = {Vec2f{std::min(low.x, each.x), std::min(low.y, each.y)},
                   Vec2f{std::max(high.x, each.x), std::max(high.y, each.y)}};
    }
}

std::set<GlEnum> Overhang::wrapModesOf(const exchange::ModelTexture& texture) const {
    std::set<GlEnum> modes;
    if (!corners) return modes;
    for (const Vec2f& corner : *corners) {
        const Vec2f place = texture.transform.of(corner);
        if (exchange::showsWrapping(place.x)) modes.insert(texture.portable().wrapS);
        if (exchange::showsWrapping(place.y)) modes.insert(texture.portable().wrapT);
    }
    return modes;
}

void appendMaterial(std::string& text, const exchange::ModelMaterial& material, const std::string& name,
                    const MapFiles& files, Losses& losses) {
    text += "newmtl " + name + "\n";
    MaterialWriter(text, material, files, losses).write();
    text += "\n";
}

WrittenLibrary writeMaterials(exchange::Model& model, Destination& destination, Losses& losses) {
    std::vector<std::string> pictureNames(model.pictures.size());
    const auto nameOf = [&](std::size_t picture) {
        std::string& name = pictureNames[picture];
        return name.empty() ? name = exchange::addNeighbour(destination, model.pictures[picture]) : name;
    };
    const std::vector<Overhang> overhangs = overhangsOf(model);
    std::string text;
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (std::size_t i = 0; i < overhangs.size(); ++i) {
        const exchange::ModelMaterial& material = model.materials[i];
        names.push_back(exchange::takeFreeName(material.name.empty() ? "material" : asOneWord(material.name), taken));
        const bool hasAlpha = material.texture && model.pictures[material.texture->picture].isTranslucent;
        appendMaterial(text, material, names.back(), {nameOf, hasAlpha, overhangs[i]}, losses);
    }
    return {exchange::addNeighbour(destination, ".mtl", {text.begin(), text.end()}), std::move(names)};
}

}  // namespace osgserial::obj
