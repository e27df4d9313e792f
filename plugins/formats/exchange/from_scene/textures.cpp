#include "from_scene/textures.h"

#include <osgserial/core/text.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "material_state.h"

namespace osgserial::exchange {
namespace {

/// Empty for a texture of another class.
template <class... Classes>
std::optional<const Image*> flatImageOf(const Texture& texture) {
    std::optional<const Image*> image;
    const auto take = [&](const auto* flat) {
        if (flat != nullptr) image = flat->image.get();
    };
    (take(dynamic_cast<const Classes*>(&texture)), ...);
    return image;
}

ModelTexture sampling(const Texture& texture, std::size_t picture) {
    const Vec4d& border = texture.borderColor;
    const bool isRectangle = dynamic_cast<const TextureRectangle*>(&texture) != nullptr;
    return {picture,
            texture.wrapS,
            texture.wrapT,
            texture.minFilter,
            texture.magFilter,
            texture.maxAnisotropy > 1 ? std::min(texture.maxAnisotropy, 256.0F) : 1,
            texture.resizeNonPowerOfTwoHint && !isRectangle,
            {clampedToUnit(border.x), clampedToUnit(border.y), clampedToUnit(border.z), clampedToUnit(border.w)}};
}

Matrix matrixOfPlanes(const TexGen& planes) {
    const Plane& s = planes.planeS;
    const Plane& t = planes.planeT;
    return {{{{s.a, t.a, 0, 0}, {s.b, t.b, 0, 0}, {s.c, t.c, 0, 0}, {s.d, t.d, 0, 1}}}};
}

std::optional<std::uint32_t> unitIn(const UniformBase* uniform) {
    const auto* typed = dynamic_cast<const Uniform*>(uniform);
    const auto numbers = typed != nullptr ? as<IntArray>(typed->elements) : nullptr;
    if (!numbers || numbers->elements.size() != 1) return std::nullopt;
    return static_cast<std::uint32_t>(numbers->elements.front());
}

/// What shaders usually call their samplers.
std::optional<MapKind> kindOfSampler(std::string_view sampler) {
    using enum MapKind;
    constexpr std::array<std::pair<std::string_view, MapKind>, 7> words{{{"normal", Normal},
                                                                         {"bump", Normal},
                                                                         {"lightmap", Occlusion},
                                                                         {"light_map", Occlusion},
                                                                         {"occlusion", Occlusion},
                                                                         {"emiss", Emission},
                                                                         {"specular", SpecularColor}}};
    const std::string name = lowerCase(sampler);
    for (const auto& [word, kind] : words) {
        if (name.find(word) != std::string::npos) return kind;
    }
    return std::nullopt;
}

class UnitReader {
public:
    UnitReader(const Geometry& geometry, const InheritedState& state, PictureCollector& pictures,
               const std::vector<ModelPicture>& added, Losses& losses, ModelMaterial& material, MeshRecipe& recipe)
        : geometry_(geometry),
          state_(state),
          pictures_(pictures),
          added_(added),
          losses_(losses),
          material_(material),
          recipe_(recipe) {}

    void read() {
        for (const auto& [key, attribute, overrides] : state_.attributes) {
            const auto* texture = key.unit != StateKey::noUnit ? dynamic_cast<const Texture*>(attribute) : nullptr;
            if (texture != nullptr && key.unit != takenUnit_) readUnit(key.unit, *texture);
        }
        numberSets();
        if (material_.texture && material_.emission != Vec3f() && !addsEmission_)
            material_.maps.emplace(MapKind::Emission, *material_.texture);
    }

private:
    struct Unit {
        std::uint32_t number;
        const Texture& texture;
        const Image* image;
    };

    bool hasShaders() const {
        const auto* program = state_.attribute<Program>();
        return program != nullptr && !program->shaders.empty();
    }

    /// What a sampler uniform says that the unit is for.
    std::optional<MapKind> namedKindOf(std::uint32_t unit) const {
        for (const auto& [name, uniform, overrides] : state_.uniforms) {
            if (unitIn(uniform) != unit) continue;
            for (std::size_t kind = 0; kind < static_cast<std::size_t>(MapKind::Opacity); ++kind) {
                if (name == samplerNameOf(static_cast<MapKind>(kind))) return static_cast<MapKind>(kind);
            }
            const UniformType type = static_cast<const Uniform*>(uniform)->type;
            const bool isForeign =
                !name.starts_with(uniformPrefix) && (type == UniformType::Sampler2D || type == UniformType::Int);
            if (const std::optional<MapKind> kind = isForeign && hasShaders() ? kindOfSampler(name) : std::nullopt)
                return kind;
        }
        return std::nullopt;
    }

    Mixing mixingAt(std::uint32_t unit) const {
        using enum Mixing::Kind;
        if (const auto* stage = state_.attribute<TexEnvCombine>(unit))
            return mixingOf(*stage, state_.attribute<TexEnvCombine>(unit + 1));
        const auto* environment = state_.attribute<TexEnv>(unit);
        switch (environment != nullptr ? environment->mode : TexEnv::Mode::Modulate) {
            case TexEnv::Mode::Modulate: return {Multiplies};
            case TexEnv::Mode::Replace: return {Replaces};
            case TexEnv::Mode::Decal: return {Decal};
            case TexEnv::Mode::Add: return {AddsTexture};
            default: return {Other};
        }
    }

    void readUnit(std::uint32_t unit, const Texture& texture) {
        using enum Mixing::Kind;
        const std::optional<const Image*> flat = flatImageOf<Texture2D, TextureRectangle, Texture1D>(texture);
        if (!flat) return;  // Its class is listed.
        const Unit given{unit, texture, *flat};
        if (const std::optional<MapKind> kind = namedKindOf(unit)) return readNamedMap(given, *kind);
        if (!state_.isOn(modeOf(texture), unit))
            return lose(given, "textures that are switched off or only for shaders");

        const Mixing mixing = mixingAt(unit);
        const bool isFirst = !material_.texture && !addsEmission_;
        if ((mixing.kind == AddsTexture || mixing.kind == AddsColor) && !material_.isUnlit &&
            material_.emission == Vec3f()) {
            if (mixing.takesNextUnit) takenUnit_ = unit + 1;
            addsEmission_ = mixing.kind == AddsColor || take(given, MapKind::Emission, unit);
            if (addsEmission_) material_.emission = mixing.emission;
        } else if (mixing.kind == LightsNormals) {
            if (take(given, MapKind::Normal, unit)) lose(given, "ways of mixing a texture other than multiplying");
        } else if (isFirst) {
            if (take(given, std::nullopt, unit) && mixing.kind != Multiplies) replaceColors(given, mixing.kind);
        } else if (mixing.kind == Multiplies && !hasShaders() && !addsEmission_) {
            material_.hasLightMap |= take(given, MapKind::Occlusion, unit);
        } else {
            lose(given, "textures on top of another");
        }
    }

    void lose(const Unit& unit, const std::string& kind) {
        losses_.add(unit.texture, kind, unit.image != nullptr ? unit.image->fileName : "");
    }

    void readNamedMap(const Unit& unit, MapKind kind) {
        const std::string name = texCoordNameOf(kind);
        const std::uint32_t usual = hasTexCoords(geometry_, unit.number) ? unit.number : 0;
        if (!take(unit, kind, unitIn(valueIn(state_.uniforms, std::string_view(name))).value_or(usual)) ||
            kind != MapKind::Emission)
            return;
        const Vec4f& emission = state_.material().emission.front;
        material_.emission = {clampedToUnit(emission.x), clampedToUnit(emission.y), clampedToUnit(emission.z)};
        if (hasShaders() && material_.emission == Vec3f()) material_.emission = {1, 1, 1};
    }

    /// As that map, or without a kind as the base colour's texture. Returns whether it could.
    bool take(const Unit& unit, std::optional<MapKind> kind, std::uint32_t coordinates) {
        const auto* generator =
            state_.isOn(GlEnum::TextureGenS, coordinates) ? state_.attribute<TexGen>(coordinates) : nullptr;
        const char* obstacle =
            unit.image == nullptr                                                   ? "textures without an image"
            : kind && material_.maps.contains(*kind)                                ? "textures on top of another"
            : generator != nullptr && generator->mode != TexGen::Mode::ObjectLinear ? "textures that follow the viewer"
            : generator == nullptr && !hasTexCoords(geometry_, coordinates)         ? "textures without coordinates"
                                                                                    : nullptr;
        if (obstacle != nullptr) lose(unit, obstacle);
        const std::optional<std::size_t> picture = obstacle == nullptr ? pictures_.add(*unit.image) : std::nullopt;
        if (!picture) return false;
        if (unit.texture.swizzle != "RGBA" && kind != MapKind::Occlusion) lose(unit, "textures' swizzles");

        TexCoordSource source{coordinates, generator != nullptr ? matrixOfPlanes(*generator) : Matrix(),
                              generator != nullptr};
        const auto* transform = state_.attribute<TexMat>(coordinates);
        if (transform != nullptr) source.matrix = source.matrix * transform->matrix;
        const bool isInPixels = dynamic_cast<const TextureRectangle*>(&unit.texture) != nullptr &&
                                (transform == nullptr || !transform->scaleByTextureRectangleSize);
        if (const std::optional<Vec2d> size = isInPixels ? pictures_.sizeOf(*picture) : std::nullopt)
            source.matrix = source.matrix * scalingMatrix({1 / size->x, 1 / size->y, 1});
        (kind ? material_.maps[*kind] : material_.texture.emplace()) = sampling(unit.texture, *picture);
        sources_.emplace_back(kind, source);
        return true;
    }

    /// For a first texture that does not multiply.
    void replaceColors(const Unit& unit, Mixing::Kind mixing) {
        const bool isTranslucent = added_[material_.texture->picture].isTranslucent;
        if (mixing != Mixing::Kind::Replaces && (mixing != Mixing::Kind::Decal || isTranslucent))
            return lose(unit, "ways of mixing a texture other than multiplying");
        ModelMaterial plain;
        plain.name = material_.name;
        plain.color.w = isTranslucent ? 1 : material_.color.w;
        plain.texture = material_.texture;
        plain.maps = material_.maps;
        plain.isUnlit = true;
        material_ = plain;
        recipe_.usesColors = false;
    }

    const Array* arrayOf(const TexCoordSource& source) const {
        return source.isGenerated ? nullptr : geometry_.texCoordArrays[source.unit].get();
    }

    /// Units that share an array share a set.
    std::size_t setOf(const TexCoordSource& source) {
        std::vector<TexCoordSource>& sets = recipe_.texCoordSets;
        const auto found = std::ranges::find_if(sets, [&](const TexCoordSource& each) {
            return arrayOf(each) == arrayOf(source) && each.matrix == source.matrix;
        });
        if (found != sets.end()) return static_cast<std::size_t>(found - sets.begin());
        sets.push_back(source);
        return sets.size() - 1;
    }

    /// The base colour's comes first, and the rest in the order of their units, also those that no texture uses.
    void numberSets() {
        for (std::uint32_t unit = 0; unit < geometry_.texCoordArrays.size(); ++unit) {
            const auto usesIt = [&](const auto& each) { return arrayOf(each.second) == arrayOf({unit}); };
            if (hasTexCoords(geometry_, unit) && std::ranges::none_of(sources_, usesIt))
                sources_.emplace_back(unused, TexCoordSource{unit});
        }
        std::ranges::stable_sort(sources_, {},
                                 [](const auto& each) { return std::pair(each.first.has_value(), each.second.unit); });
        for (const auto& [kind, source] : sources_) {
            const std::size_t set = setOf(source);
            if (kind && kind != unused) material_.maps.at(*kind).texCoordSet = set;
        }
    }

    static constexpr auto unused = static_cast<MapKind>(mapKindCount);

    const Geometry& geometry_;
    const InheritedState& state_;
    PictureCollector& pictures_;
    const std::vector<ModelPicture>& added_;
    Losses& losses_;
    ModelMaterial& material_;
    MeshRecipe& recipe_;
    std::vector<std::pair<std::optional<MapKind>, TexCoordSource>> sources_;
    std::optional<std::uint32_t> takenUnit_;  ///< The second stage of an emission map.
    bool addsEmission_ = false;
};

}  // namespace

void takeTextures(const Geometry& geometry, const InheritedState& state, PictureCollector& pictures,
                  const std::vector<ModelPicture>& added, Losses& losses, ModelMaterial& material, MeshRecipe& recipe) {
    UnitReader(geometry, state, pictures, added, losses, material, recipe).read();
}

}  // namespace osgserial::exchange
