#include <exchange/hints.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::exchange {
namespace {

/// `material` is const for writing.
void forEachHint(auto& material, const auto& visit) {
    visit(diffuseHint, material.color.x, material.color.y, material.color.z);
    visit(alphaHint, material.color.w);
    if (material.ambient) visit("ambient", material.ambient->x, material.ambient->y, material.ambient->z);
    if (material.alphaCutoff) visit("alphaCutoff", *material.alphaCutoff);
    visit("specular", material.specular.x, material.specular.y, material.specular.z, material.shininess);
    visit("lighting", material.isUnlit, material.isLitWithoutNormals, material.normalizes);
    visit("blended", material.isBlended);
    visit("doubleSided", material.isDoubleSided);
    if (material.bin) visit("bin", material.bin->number, material.bin->isDepthSorted);
    if (material.lightsBothSides) visit("lightsBothSides", material.lightsBothSides);
    const auto visitSampling = [&](auto& texture, const char* wrap, const char* filter, const char* border) {
        visit(wrap, texture.wrapS, texture.wrapT);
        visit(filter, texture.minFilter, texture.magFilter, texture.maxAnisotropy, texture.resizesToPowerOfTwo);
        visit(border, texture.border[0], texture.border[1], texture.border[2], texture.border[3]);
    };
    for (auto& [kind, map] : material.maps) {
        if (kind == MapKind::Emission && !material.emitsItsTexture())
            visitSampling(map, "emissionWrap", "emissionFilter", "emissionBorder");
        if (kind != MapKind::Occlusion) continue;
        visit("lightMap", material.hasLightMap);
        visitSampling(map, "occlusionWrap", "occlusionFilter", "occlusionBorder");
    }
    if (material.texture) visitSampling(*material.texture, "wrap", "filter", "border");
}

template <class T>
void setFromHint(T& member, double number) {
    const double bounded = std::isnan(number) ? 0 : std::clamp(number, -1e9, 1e9);
    if constexpr (std::is_floating_point_v<T>) {
        member = static_cast<T>(bounded);
    } else {
        member = static_cast<T>(static_cast<std::int32_t>(bounded));
    }
}

/// The material that was written, as far as the hints tell.
ModelMaterial withAllHints(ModelMaterial material, const Hints& hints) {
    if (hints.contains("ambient")) material.ambient.emplace();
    if (hints.contains("alphaCutoff")) material.alphaCutoff.emplace();
    material.lightsBothSides = hints.contains("lightsBothSides");
    if (hints.contains("bin")) material.bin = ModelMaterial::RenderBin();
    forEachHint(material, [&](const char* name, auto&... members) {
        const auto found = hints.find(name);
        if (found == hints.end() || found->second.size() != sizeof...(members)) return;
        auto next = found->second.begin();
        (setFromHint(members, *next++), ...);
    });
    return material;
}

bool colorsAgree(const Vec3f& a, const Vec3f& b) { return agree(a.x, b.x) && agree(a.y, b.y) && agree(a.z, b.z); }

Vec3f diffuseOf(const ModelMaterial& material) { return {material.color.x, material.color.y, material.color.z}; }

/// Zero for grey. Its direction is the hue.
Vec3d chromaOf(const Vec3f& color) {
    const float grey = (color.x + color.y + color.z) / 3;
    return inDoubles(color - Vec3f{grey, grey, grey});
}

/// Whether the tint is neither grey nor within about 35 degrees of the colour's hue.
bool hasOtherHue(const Vec3f& tint, const Vec3f& color) {
    const Vec3d a = chromaOf(tint);
    const Vec3d b = chromaOf(color);
    return lengthOf(a) > 0.04 && dot(a, b) <= 0.8 * lengthOf(a) * std::max(lengthOf(b), 0.01);
}

/// Starts from all the hints. Wherever the file differs from what they would have written, it takes the file's values.
class HintMerger {
public:
    HintMerger(const ModelMaterial& given, const Hints& hints, const RoundTrip& roundTrip, Losses& losses)
        : given_(given),
          hints_(hints),
          losses_(losses),
          merged_(withAllHints(given, hints)),
          expected_(roundTrip(merged_)) {}

    ModelMaterial merge() {
        merged_.color = given_.color;
        if (takeIfEdited(merged_.isDoubleSided, given_.isDoubleSided, expected_.isDoubleSided))
            merged_.lightsBothSides = given_.lightsBothSides;
        mergeLighting();
        mergeColors();
        mergeAlpha();
        if (merged_.texture && given_.texture && expected_.texture)
            mergeSampling(*merged_.texture, *given_.texture, *expected_.texture);
        for (auto& [kind, map] : merged_.maps) {
            if (const ModelTexture* expected = expected_.map(kind)) mergeSampling(map, given_.maps.at(kind), *expected);
        }
        if (given_.emitsItsTexture()) merged_.maps[MapKind::Emission] = *merged_.texture;
        return merged_;
    }

private:
    template <class T>
    static bool takeIfEdited(T& merged, const T& given, const T& expected) {
        if (given != expected) merged = given;
        return given != expected;
    }

    /// Hints of version 1 leave some edits to be inferred, which the user must hear of.
    bool infer(bool isEdited, const char* what) {
        losses_.add(std::string(what) + " in hints, which seem to predate an edit", isEdited, given_.name);
        return isEdited;
    }

    void mergeLighting() {
        takeIfEdited(merged_.isUnlit, given_.isUnlit, expected_.isUnlit);
        // A photograph is shown at full brightness, which would undo a new colour.
        if (merged_.isUnlit && isRecolored()) merged_.isLitWithoutNormals = false;
        if (given_.isUnlit == expected_.isUnlit) return;
        merged_.isLitWithoutNormals = given_.isLitWithoutNormals;
        merged_.normalizes = given_.normalizes;
    }

    /// Whether an ambient or specular colour would tint a new diffuse colour with the old one.
    bool isStaleTint(const Vec3f& tint) {
        const Vec3f diffuse = diffuseOf(given_);
        if (!hasOtherHue(tint, diffuse)) return false;
        if (hints_.contains(diffuseHint)) return isRecolored();
        // White goes with any tint, except that an editor sets it when it adds a texture.
        return infer(diffuse != Vec3f{1, 1, 1} || (given_.texture && !hints_.contains("wrap")), "colours");
    }

    bool isRecolored() const { return !colorsAgree(diffuseOf(given_), diffuseOf(expected_)); }

    void mergeColors() {
        takeIfEdited(merged_.ambient, given_.ambient, expected_.ambient);
        if (merged_.ambient && !given_.ambient && (isRecolored() || isStaleTint(*merged_.ambient)))
            merged_.ambient.reset();
        if (!colorsAgree(given_.specular, expected_.specular) || !agree(given_.shininess, expected_.shininess)) {
            merged_.specular = given_.specular;
            merged_.shininess = given_.shininess;
        } else if (!colorsAgree(merged_.specular, given_.specular) && isStaleTint(merged_.specular)) {
            const float strength = std::max({merged_.specular.x, merged_.specular.y, merged_.specular.z});
            merged_.specular = {strength, strength, strength};
        }
    }

    bool isAlphaEdited() {
        const float alpha = given_.color.w;
        if (given_.isBlended != expected_.isBlended || !agree(alpha, expected_.color.w) ||
            !agree(given_.alphaCutoff.value_or(-1), expected_.alphaCutoff.value_or(-1)))
            return true;
        if (hints_.contains(alphaHint) || !given_.isBlended || !merged_.alphaCutoff || alpha == 0) return false;
        // The test would hide the whole surface, or show a faded cut-out as solid.
        return infer(alpha < *merged_.alphaCutoff || (alpha < 1 && given_.texture && !merged_.isBlended),
                     "alpha tests");
    }

    void mergeAlpha() {
        if (!isAlphaEdited()) return;
        // A sorted bin suits blending, and has an alpha test of its own.
        if (merged_.isBlended != given_.isBlended || (!given_.isBlended && !given_.alphaCutoff)) merged_.bin.reset();
        merged_.isBlended = given_.isBlended;
        merged_.alphaCutoff = given_.alphaCutoff;
    }

    static void mergeSampling(ModelTexture& merged, const ModelTexture& given, const ModelTexture& expected) {
        takeIfEdited(merged.wrapS, given.wrapS, expected.wrapS);
        takeIfEdited(merged.wrapT, given.wrapT, expected.wrapT);
        const bool hasNewMinFilter = takeIfEdited(merged.minFilter, given.minFilter, expected.minFilter);
        const bool hasNewMagFilter = takeIfEdited(merged.magFilter, given.magFilter, expected.magFilter);
        // Both would blur the texels that an edit asks to see.
        if ((hasNewMinFilter && given.minFilter == GlEnum::Nearest) ||
            (hasNewMagFilter && given.magFilter == GlEnum::Nearest)) {
            merged.maxAnisotropy = given.maxAnisotropy;
            merged.resizesToPowerOfTwo = given.resizesToPowerOfTwo;
        }
    }

    const ModelMaterial& given_;
    const Hints& hints_;
    Losses& losses_;
    ModelMaterial merged_;
    const ModelMaterial expected_;  ///< What `given_` is if nothing was edited.
};

}  // namespace

std::vector<double> scalingsOf(const Model& model) {
    std::vector<double> scalings(model.materials.size());
    const std::vector<Matrix> world = model.worldMatrices();
    for (std::size_t i = 0; i < world.size(); ++i) {
        double scaling = 0;
        for (const Vec4d& axis : std::span(world[i].rows).first(3))
            scaling += std::abs(lengthOf(Vec3d{axis.x, axis.y, axis.z}) - 1);
        std::set<std::size_t> materials;
        for (const Part& part : model.nodes[i].parts) materials.insert(part.material);
        for (const std::size_t material : materials) scalings[material] += scaling;
    }
    return scalings;
}

bool agree(double a, double b) { return std::abs(a - b) <= 1e-4 * std::max(1.0, std::abs(a)); }

Hints hintsOf(const ModelMaterial& material) {
    Hints hints{{versionHint, {3}}};
    forEachHint(material,
                [&](const char* name, const auto&... members) { hints[name] = {static_cast<double>(members)...}; });
    return hints;
}

ModelMaterial withHints(const ModelMaterial& given, const Hints& hints, const RoundTrip& roundTrip, Losses& losses) {
    return hints.empty() ? given : HintMerger(given, hints, roundTrip, losses).merge();
}

}  // namespace osgserial::exchange
