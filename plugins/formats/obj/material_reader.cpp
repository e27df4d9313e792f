#include <osgserial/assets/file_finder.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "material_statements.h"
#include "statements.h"

namespace osgserial::obj {
namespace {

using Channel = exchange::ModelTexture::Channel;
using exchange::MapKind;

exchange::Hints hintsIn(std::string_view comment) {
    exchange::Hints hints;
    StatementReader line(comment.substr(hintsStart().size()));
    for (line.next(); !line.peek().empty();) {
        std::vector<double>& numbers = hints[std::string(line.word())];
        while (const std::optional<double> number = line.optionalNumber()) numbers.push_back(*number);
    }
    return hints;
}

float fractionIn(StatementReader& line) { return static_cast<float>(std::clamp(line.number(), 0.0, 1.0)); }

float boundedFloat(double number) {
    return std::isnan(number) ? 0 : static_cast<float>(std::clamp(number, -1e30, 1e30));
}

/// The file name and the options of a map.
class MapLine {
public:
    MapLine(StatementReader& line, Losses& losses) : losses_(losses) {
        readOptions(line);
        std::string_view rest = line.rest();
        // Maya writes options after the name.
        for (std::size_t at = rest.find(" -"); at != std::string_view::npos; at = rest.find(" -", at + 1)) {
            StatementReader after(rest.substr(at));
            if (!after.next() || !isOption(after.peek())) continue;
            readOptions(after);
            rest = rest.substr(0, rest.find_last_not_of(" \t", at) + 1);
        }
        const bool isQuoted = rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"');
        name = isQuoted ? rest.substr(1, rest.size() - 2) : rest;
    }

    std::string name;
    exchange::ModelTexture texture;
    float strength = 1;

private:
    static bool hasWord(std::string_view option) {
        constexpr std::array<std::string_view, 8> options{"-blendu",  "-blendv", "-cc",     "-clamp",
                                                          "-imfchan", "-type",   "-texres", "-colorspace"};
        return std::ranges::count(options, option) > 0;
    }

    static bool isOption(std::string_view word) {
        constexpr std::array<std::string_view, 6> withNumbers{"-s", "-o", "-t", "-mm", "-bm", "-boost"};
        return hasWord(word) || std::ranges::count(withNumbers, word) > 0;
    }

    void readOptions(StatementReader& line) {
        while (isOption(line.peek())) {
            const std::string_view option = line.word();
            const bool isKept = hasWord(option) ? takeWord(option, lowerCase(line.word())) : takeNumbers(option, line);
            losses_.add("options of maps", !isKept, option);
        }
    }

    /// Returns whether the option is kept, or says only what is usual.
    bool takeWord(std::string_view option, const std::string& value) {
        if (option == "-imfchan") {
            const std::size_t position = value.size() == 1 ? std::string_view("rgbml").find(value) : std::string::npos;
            if (position != std::string::npos) texture.channel = static_cast<Channel>(position + 1);
            return position != std::string::npos;
        }
        if (option == "-clamp" && value == "on") texture.wrapS = texture.wrapT = GlEnum::ClampToEdge;
        return option == "-clamp" || value == (option == "-cc" ? "off" : option == "-type" ? "sphere" : "on");
    }

    bool takeNumbers(std::string_view option, StatementReader& line) {
        const float first = boundedFloat(line.number());
        if (option == "-bm") strength = first;
        if (option == "-bm" || option == "-boost") return option == "-bm" || first == 0;
        const float second = boundedFloat(line.optionalNumber().value_or(option == "-s" || option == "-mm" ? 1 : 0));
        if (option == "-mm") return first == 0 && second == 1;
        line.optionalNumber();
        exchange::TexCoordTransform& transform = texture.transform;
        if (option == "-s") std::tie(transform.u[0], transform.v[1]) = std::pair(first, second);
        if (option == "-o") std::tie(transform.u[2], transform.v[2]) = std::pair(first, second);
        return option != "-t" || (first == 0 && second == 0);
    }

    Losses& losses_;
};

class MaterialReader {
public:
    MaterialReader(LibraryMaterial& entry, bool isFromBlender, Losses& losses)
        : entry_(entry), material_(entry.material), isFromBlender_(isFromBlender), losses_(losses) {}

    void read(const std::string& keyword, StatementReader& line) {
        const auto isIt = [&](const auto& statement) { return lowerCase(statement.keyword) == keyword; };
        if (keyword == "kd") {
            const Vec3f rgb = colorIn(line).value_or(Vec3f{1, 1, 1});
            diffuse_ = Vec4f{rgb.x, rgb.y, rgb.z};
        } else if (keyword == "ka") {
            material_.ambient = colorIn(line);
        } else if (keyword == "ks" || keyword == "ke") {
            (keyword == "ks" ? material_.specular : material_.emission) = colorIn(line).value_or(Vec3f());
        } else if (keyword == "ns") {
            shininess_ = std::clamp(boundedFloat(line.number()), 0.0F, 1000.0F) / shininessScale;
        } else if (keyword == "d" || keyword == "tr") {
            if (line.peek() == "-halo") losses_.add("halos of materials", !line.word().empty(), material_.name);
            (keyword == "d" ? opacity_ : transparency_) = fractionIn(line);
        } else if (keyword == "illum") {
            illumination_ = boundedFloat(line.number());
        } else if (keyword == "map_kd") {
            if (const MapLine map(line, losses_); !map.name.empty()) material_.texture = textureOf(map);
        } else if (keyword.empty()) {
            if (const std::string_view comment = line.rest(); comment.starts_with(hintsStart()))
                entry_.hints = hintsIn(comment);
        } else if (const auto* map = std::ranges::find_if(mapStatements, isIt); map != std::end(mapStatements)) {
            readMap(map->kind, MapLine(line, losses_));
        } else if (const auto* factor = std::ranges::find_if(factorStatements, isIt);
                   factor != std::end(factorStatements)) {
            readFactor(*factor, line);
        } else {
            losses_.add("statements of materials", 1, keyword);
        }
    }

    void finish(std::string_view folder) {
        // Beside a texture, a missing or black colour is meant as no colour.
        if (material_.texture && diffuse_.value_or(Vec4f()) == Vec4f()) diffuse_ = Vec4f{1, 1, 1};
        if (material_.maps.contains(MapKind::Emission) && material_.emission == Vec3f()) material_.emission = {1, 1, 1};
        material_.color = diffuse_.value_or(material_.color);
        // Programs disagree on which end of Tr is opaque, but none means to write what cannot be seen.
        material_.color.w = opacity_.value_or(transparency_.value_or(1) == 1 ? 1 : 1 - *transparency_);
        material_.isBlended = material_.color.w < 1 || material_.maps.contains(MapKind::Opacity);
        material_.shininess =
            shininess_.value_or(exchange::shininessOf(material_.factor(exchange::roughnessFactor, 1)));
        material_.isUnlit = illumination_ == 0;
        if (illumination_ == 1) material_.specular = {};
        if (illumination_ > 2) material_.factors[illuminationFactor] = {illumination_};
        if (material_.texture) finishWithTexture(*material_.texture);
        for (std::string& name : entry_.pictureNames) {
            if (!isAbsoluteName(name)) name.insert(0, folder);
        }
    }

private:
    /// Empty for a colour that is given as a spectrum or in CIE's coordinates.
    std::optional<Vec3f> colorIn(StatementReader& line) {
        if (line.peek() == "spectral" || line.peek() == "xyz") {
            losses_.add("colours that are not RGB", 1, material_.name);
            return std::nullopt;
        }
        const float red = fractionIn(line);
        if (line.peek().empty()) return Vec3f{red, red, red};
        return Vec3f{red, fractionIn(line), fractionIn(line)};
    }

    exchange::ModelTexture textureOf(const MapLine& map) {
        std::vector<std::string>& names = entry_.pictureNames;
        exchange::ModelTexture texture = map.texture;
        texture.picture = static_cast<std::size_t>(std::ranges::find(names, map.name) - names.begin());
        if (texture.picture == names.size()) names.push_back(map.name);
        return texture;
    }

    void readMap(MapKind kind, const MapLine& map) {
        if (map.name.empty()) return;
        if (isFromBlender_ && kind == MapKind::Shininess) kind = MapKind::Roughness;
        if (isFromBlender_ && kind == MapKind::Reflection) kind = MapKind::Metallic;
        const exchange::ModelTexture texture = textureOf(map);
        const auto [entry, isNew] = material_.maps.emplace(kind, texture);
        losses_.add("second maps of one kind", !isNew && entry->second.picture != texture.picture, map.name);
        const Channel usual = kind == MapKind::Decal ? Channel::Alpha : Channel::Luminance;
        const bool keepsChannel =
            kind >= MapKind::Opacity || texture.channel == Channel::Usual || texture.channel == usual;
        losses_.add("options of maps", !keepsChannel, "-imfchan");
        if (map.strength != 1 && (kind == MapKind::Normal || kind == MapKind::Height))
            material_.factors[kind == MapKind::Normal ? exchange::normalScale : exchange::heightScale] = {map.strength};
    }

    void readFactor(const FactorStatement& statement, StatementReader& line) {
        std::vector<float> numbers;
        while (const std::optional<double> number = numbers.size() < 3 ? line.optionalNumber() : std::nullopt)
            numbers.push_back(boundedFloat(*number));
        losses_.add("statements of materials", numbers.empty(), statement.keyword);
        // No material has an index of refraction of 0; programs write that for none.
        const auto isUsual = [&](float each) {
            return each == statement.usual || (statement.keyword == "Ni" && each == 0);
        };
        if (!std::ranges::all_of(numbers, isUsual)) material_.factors[statement.key] = numbers;
    }

    void finishWithTexture(const exchange::ModelTexture& texture) {
        // OpenGL multiplies the ambient colour by the texture anyway.
        const exchange::ModelTexture* ambient = material_.map(MapKind::Ambient);
        if (ambient != nullptr && ambient->picture == texture.picture) material_.maps.erase(MapKind::Ambient);
        // Exporters give the options only once if the picture's alpha is the opacity.
        const auto opacity = material_.maps.find(MapKind::Opacity);
        if (opacity != material_.maps.end() && opacity->second.transform == exchange::TexCoordTransform() &&
            opacity->second.picture == texture.picture)
            opacity->second.transform = texture.transform;
        // Before version 3 of the hints, Ke was OpenGL's emission, which the texture multiplies.
        if (!entry_.hints.empty() && !entry_.hints.contains(exchange::versionHint) && material_.emission != Vec3f())
            material_.maps.emplace(MapKind::Emission, texture);
    }

    LibraryMaterial& entry_;
    exchange::ModelMaterial& material_;
    bool isFromBlender_;  ///< It writes roughness as map_Ns, and metalness as map_refl.
    Losses& losses_;
    std::optional<Vec4f> diffuse_;
    std::optional<float> shininess_;
    std::optional<float> opacity_;
    std::optional<float> transparency_;
    float illumination_ = 2;
};

}  // namespace

void applyHints(LibraryMaterial& entry, const Overhang& overhang, Losses& losses) {
    const auto roundTrip = [&](exchange::ModelMaterial material) {
        std::string text;
        Losses none;
        // Any picture may have alpha, so that a deleted map_d shows as an edit.
        material.maps.erase(MapKind::Opacity);
        appendMaterial(text, material, "material",
                       {[](std::size_t picture) { return std::to_string(picture) + ".png"; }, true, overhang}, none);
        std::map<std::string, LibraryMaterial> back;
        readMaterials(text, {}, back, none);
        return back["material"].material;
    };
    entry.material = withHints(entry.material, entry.hints, roundTrip, losses);
}

LibraryMaterial plainMaterial(std::string name) {
    LibraryMaterial plain;
    plain.material.name = std::move(name);
    plain.material.color = {0.8F, 0.8F, 0.8F, 1};
    return plain;
}

void readMaterials(std::string_view text, std::string_view libraryName,
                   std::map<std::string, LibraryMaterial>& materials, Losses& losses) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    std::string_view folder = libraryName.substr(0, libraryName.find_last_of("/\\") + 1);
    if (folder.size() == 2 && folder.front() == '.') folder = {};
    std::optional<MaterialReader> current;
    for (StatementReader line(text); line.next();) {
        const std::string keyword = lowerCase(line.word());
        if (keyword == "newmtl") {
            if (current) current->finish(folder);
            const std::string name(line.rest());
            current.emplace(materials[name] = plainMaterial(name), text.starts_with("# Blender"), losses);
        } else if (current) {
            current->read(keyword, line);
        }
    }
    if (current) current->finish(folder);
}

}  // namespace osgserial::obj
