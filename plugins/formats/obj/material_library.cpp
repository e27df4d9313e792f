#include "material_library.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "statements.h"

namespace osgserial::obj {
namespace {

/// Hints are a comment: `# osgserial blended 1 bin 10 1`.
const std::string& hintsStart() {
    static const std::string start = std::string("# ") + exchange::hintsKey + " ";
    return start;
}

exchange::Hints hintsIn(std::string_view comment) {
    exchange::Hints hints;
    StatementReader line(comment.substr(hintsStart().size()));
    for (line.next(); !line.peek().empty();) {
        std::vector<double>& numbers = hints[std::string(line.word())];
        while (const std::optional<double> number = line.optionalNumber()) numbers.push_back(*number);
    }
    return hints;
}

void appendHints(std::string& text, const exchange::Hints& hints) {
    text += hintsStart();
    for (const auto& [name, numbers] : hints) {
        text += name;
        for (const double number : numbers) appendNumber(text, number);
        text += ' ';
    }
    text.back() = '\n';
}

/// MTL's exponents go up to 1000, and OpenGL's to 128.
constexpr float shininessScale = 1000.0F / 128;

float fractionIn(StatementReader& line) { return static_cast<float>(std::clamp(line.number(), 0.0, 1.0)); }

/// Empty for a colour that is given as a spectrum.
std::optional<Vec3f> colorIn(StatementReader& line) {
    if (line.peek() == "spectral" || line.peek() == "xyz") return std::nullopt;
    const float red = fractionIn(line);
    if (line.peek().empty()) return Vec3f{red, red, red};
    return Vec3f{red, fractionIn(line), fractionIn(line)};
}

void readColorMap(StatementReader& line, LibraryMaterial& entry) {
    exchange::ModelTexture texture;
    constexpr std::array<std::string_view, 8> withWord{"-blendu",  "-blendv", "-cc",     "-clamp",
                                                       "-imfchan", "-type",   "-texres", "-colorspace"};
    constexpr std::array<std::string_view, 6> withNumbers{"-s", "-o", "-t", "-mm", "-bm", "-boost"};
    while (std::ranges::count(withWord, line.peek()) + std::ranges::count(withNumbers, line.peek()) > 0) {
        const std::string_view option = line.word();
        if (std::ranges::count(withWord, option) > 0) {
            if (line.word() == "on" && option == "-clamp") texture.wrapS = texture.wrapT = GlEnum::ClampToEdge;
            continue;
        }
        const auto first = static_cast<float>(line.number());
        const Vec2f pair{first, static_cast<float>(line.optionalNumber().value_or(option == "-s" ? 1 : 0))};
        line.optionalNumber();
        if (option == "-s") entry.textureScale = pair;
        if (option == "-o") entry.textureOffset = pair;
    }
    std::string_view name = line.rest();
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    entry.pictureName = name;
    if (!name.empty()) entry.material.texture = texture;
}

class MaterialReader {
public:
    MaterialReader(LibraryMaterial& entry, Losses& losses)
        : entry_(entry), material_(entry.material), losses_(losses) {}

    void read(const std::string& keyword, StatementReader& line) {
        if (keyword == "kd") {
            const Vec3f rgb = colorIn(line).value_or(Vec3f{1, 1, 1});
            diffuse_ = Vec4f{rgb.x, rgb.y, rgb.z};
        } else if (keyword == "ka") {
            material_.ambient = colorIn(line);
        } else if (keyword == "ks" || keyword == "ke") {
            (keyword == "ks" ? material_.specular : material_.emission) = colorIn(line).value_or(Vec3f());
        } else if (keyword == "ns") {
            material_.shininess = static_cast<float>(std::clamp(line.number(), 0.0, 1000.0)) / shininessScale;
        } else if (keyword == "d" || keyword == "tr") {
            if (line.peek() == "-halo") line.word();
            (keyword == "d" ? opacity_ : transparency_) = fractionIn(line);
        } else if (keyword == "illum") {
            illumination_ = line.number();
        } else if (keyword == "map_kd") {
            readColorMap(line, entry_);
        } else if (keyword == "map_d") {
            LibraryMaterial alpha;
            readColorMap(line, alpha);
            alphaPictureName_ = alpha.pictureName;
        } else if (keyword.empty()) {
            if (const std::string_view comment = line.rest(); comment.starts_with(hintsStart()))
                entry_.hints = hintsIn(comment);
        } else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm" || keyword == "disp" ||
                   keyword == "refl") {
            losses_.add("maps other than the diffuse one", 1, keyword);
        }
    }

    void finish(std::string_view folder) {
        // Beside a texture, a missing or black colour is meant as no colour.
        if (material_.texture && diffuse_.value_or(Vec4f()) == Vec4f()) diffuse_ = Vec4f{1, 1, 1};
        material_.color = diffuse_.value_or(material_.color);
        // Programs disagree on which end of Tr is opaque, but none means to write what cannot be seen.
        material_.color.w = opacity_.value_or(transparency_.value_or(1) == 1 ? 1 : 1 - *transparency_);
        const bool hasOwnAlpha = !alphaPictureName_.empty() && alphaPictureName_ == entry_.pictureName;
        losses_.add("maps other than the diffuse one", !alphaPictureName_.empty() && !hasOwnAlpha, "map_d");
        material_.isBlended = material_.color.w < 1 || !alphaPictureName_.empty();
        material_.isUnlit = illumination_ == 0;
        if (illumination_ == 1) material_.specular = {};
        if (!isAbsoluteName(entry_.pictureName)) entry_.pictureName.insert(0, folder);
    }

private:
    LibraryMaterial& entry_;
    exchange::ModelMaterial& material_;
    Losses& losses_;
    std::optional<Vec4f> diffuse_;
    std::optional<float> opacity_;
    std::optional<float> transparency_;
    double illumination_ = 2;
    std::string alphaPictureName_;
};

}  // namespace

void Overhang::add(std::span<const Vec2f> texCoords) {
    for (const Vec2f& each : texCoords) {
        s |= std::abs(each.x - 0.5F) > 0.51F;
        t |= std::abs(each.y - 0.5F) > 0.51F;
    }
}

std::set<GlEnum> Overhang::wrapModesOf(const exchange::ModelTexture& texture) const {
    std::set<GlEnum> modes;
    if (s) modes.insert(texture.portable().wrapS);
    if (t) modes.insert(texture.portable().wrapT);
    return modes;
}

void applyHints(LibraryMaterial& entry, const Overhang& overhang, Losses& losses) {
    const auto roundTrip = [&](const exchange::ModelMaterial& material) {
        std::string text;
        // Any picture may have alpha, so that a deleted map_d shows as an edit.
        appendMaterial(text, material, "material", {"picture", true, overhang});
        std::map<std::string, LibraryMaterial> back;
        Losses none;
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
            current.emplace(materials[name] = plainMaterial(name), losses);
        } else if (current) {
            current->read(keyword, line);
        }
    }
    if (current) current->finish(folder);
}

void appendMaterial(std::string& text, const exchange::ModelMaterial& material, const std::string& name,
                    const ColorMap& map) {
    const auto appendColor = [&](std::string_view keyword, const auto& color) {
        appendStatement(text, keyword, {color.x, color.y, color.z});
    };
    text += "newmtl " + name + "\n";
    appendHints(text, hintsOf(material));
    if (material.ambient) appendColor("Ka", *material.ambient);
    appendColor("Kd", material.color);
    appendColor("Ks", material.specular);
    if (material.emission != Vec3f()) appendColor("Ke", material.emission);
    appendStatement(text, "Ns", {material.shininess * shininessScale});
    const bool usesAlpha = material.isBlended || material.alphaCutoff;
    appendStatement(text, "d", {usesAlpha ? material.color.w : 1});
    text += material.isUnlit && material.specular == Vec3f() ? "illum 0\n" : "illum 2\n";
    if (material.texture) {
        // Few programs read the option to clamp, so it is used only where the way of wrapping shows.
        const bool isClamped = map.overhang.wrapModesOf(*material.texture) == std::set{GlEnum::ClampToEdge};
        const std::string rest = (isClamped ? " -clamp on " : " ") + map.fileName + "\n";
        text += "map_Kd" + rest;
        if (usesAlpha && map.hasAlpha) text += "map_d" + rest;
    }
    text += "\n";
}

}  // namespace osgserial::obj
