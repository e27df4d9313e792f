#include "appearance.h"

#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/vectors.h>

#include "shaders.h"
#include "surface.h"
#include "texels.h"

namespace osgserial::land {
namespace {

enum TextureUnit : int {
    NormalsUnit,
    BlendUnit,
    CompositeUnit,
    ColorUnit,
    LightUnit,
    FirstLayerUnit,
    FirstBumpUnit = FirstLayerUnit + World::mostLayers
};

constexpr GlEnum depthClamp{0x864F};

template <class T>
void addUniform(StateSet& state, const std::string& name, std::vector<T> values) {
    const auto uniform = make<ArrayUniformOf<T>>();
    uniform->name = name;
    uniform->elements = std::move(values);
    state.uniforms.push_back({uniform});
}

void addSampler(StateSet& state, const std::string& name, int unit, Ref<Image> image, GlEnum wrap) {
    const auto texture = make<Texture2D>();
    texture->image = std::move(image);
    texture->wrapS = texture->wrapT = wrap;
    texture->resizeNonPowerOfTwoHint = false;
    const auto position = static_cast<std::size_t>(unit);
    state.textureAttributes.resize(std::max(state.textureAttributes.size(), position + 1));
    state.textureAttributes[position] = {{texture}};
    addUniform(state, name, std::vector{unit});
}

Ref<Image> orPlain(const Ref<Image>& image, const Vec3f& color) {
    return image ? image : makeMap(1, GlEnum::Rgb, [&](int, int) { return texelOf(color); });
}

/// Two to a pixel, which is more than mipmaps would let show.
int mostTexelsAcross(const Layout& layout, double pixelSize) {
    return static_cast<int>(std::clamp(2 * layout.width() / pixelSize, 2.0, 1e9)) + 1;
}

Ref<Image> normalMapOf(const Surface& surface, int mostTexels) {
    const auto encodedNormal = [&](int column, int row) {
        return texelOf(inFloats(surface.normalAt(column, row) * 0.5 + Vec3d{0.5, 0.5, 0.5}));
    };
    const Layout& layout = surface.tile.layout;
    if (layout.size <= mostTexels) return makeMap(layout.size, GlEnum::Rgb, encodedNormal);
    const auto sampleAt = [&](double share) { return static_cast<int>(std::lround(share * layout.cells())); };
    return makeAveragedMap(mostTexels, GlEnum::Rgb,
                           [&](double x, double y) { return encodedNormal(sampleAt(x), sampleAt(y)); });
}

Ref<Program> makeGroundProgram() {
    auto program = make<Program>();
    program->name = "terrain";
    for (const bool isVertex : {true, false}) {
        Shader& shader = *program->shaders.emplace_back(make<Shader>());
        shader.type = isVertex ? Shader::Type::Vertex : Shader::Type::Fragment;
        setSource(shader, isVertex ? groundVertexShader : groundFragmentShader);
    }
    return program;
}

}  // namespace

Ref<StateSet> sharedStateOf(const World& world) {
    auto state = make<StateSet>();
    // The near plane is fitted to the horizon, and would cut away the ground at one's feet.
    state->modes = {{GlEnum::CullFace}, {depthClamp}};
    state->attributes = {{makeGroundProgram()}};
    state->defines = {{"LAYERS", std::to_string(world.layers.size())}};

    const bool hasBumps = std::ranges::any_of(world.layers, [](const Ref<Layer>& layer) { return !!layer->normalMap; });
    if (hasBumps) state->defines.push_back({"BUMPS", ""});
    std::vector<float> repeats;
    for (const Ref<Layer>& layer : world.layers) {
        const auto number = static_cast<int>(repeats.size());
        addSampler(*state, "layer" + std::to_string(number), FirstLayerUnit + number,
                   orPlain(layer->texture, layer->color), GlEnum::Repeat);
        if (hasBumps) {
            addSampler(*state, "bumps" + std::to_string(number), FirstBumpUnit + number,
                       orPlain(layer->normalMap, {0.5F, 0.5F, 1}), GlEnum::Repeat);
        }
        repeats.push_back(static_cast<float>(world.layout.width() / layer->size));
    }
    addUniform(*state, "layerRepeats", std::move(repeats));
    addUniform(*state, "compositeDistance", std::vector{static_cast<float>(world.compositeDistance)});
    return state;
}

Ref<StateSet> ownStateOf(const Tile& tile, const World& world, double pixelSize) {
    auto state = make<StateSet>();
    const Surface surface{tile};
    const int mostTexels = mostTexelsAcross(tile.layout, pixelSize);
    addSampler(*state, "normals", NormalsUnit, normalMapOf(surface, mostTexels), GlEnum::ClampToEdge);
    const auto addMap = [&](const std::string& name, const std::string& define, int unit, const Ref<Image>& map) {
        if (!map) return;
        addSampler(*state, name, unit, shrunkTo(mostTexels, map), GlEnum::ClampToEdge);
        state->defines.push_back({define, ""});
    };
    addMap("blendMap", "BLEND_MAP", BlendUnit, tile.blendMap);
    addMap("compositeMap", "COMPOSITE_MAP", CompositeUnit, tile.compositeMap);
    addMap("colorMap", "COLOR_MAP", ColorUnit, tile.colorMap);
    addMap("lightMap", "LIGHT_MAP", LightUnit, tile.lightMap);

    // Worked out here, in doubles, so that textures stay sharp and seamless far from the origin.
    std::vector<Vec2f> shifts;
    for (const Ref<Layer>& layer : world.layers) {
        const Vec3d repeats = surface.origin() * (1 / layer->size);
        shifts.push_back({static_cast<float>(std::fmod(repeats.x, 1)), static_cast<float>(std::fmod(repeats.y, 1))});
    }
    addUniform(*state, "layerShifts", std::move(shifts));
    addUniform(*state, "tileWidth", std::vector{static_cast<float>(tile.layout.width())});
    return state;
}

Ref<Image> compositeMapOf(const Tile& tile, const World& world) {
    if (world.layers.empty()) return nullptr;
    if (!tile.blendMap) return orPlain(nullptr, world.layers.front()->color);
    const Texels blends(tile.blendMap);
    const int last = tile.layout.cells() / 2;
    return makeMap(last + 1, GlEnum::Rgb, [&](int column, int row) {
        const Vec4f blend = blends.between(1.0 * column / last, 1.0 * row / last);
        const std::array weights{blend.x + leastBaseWeight, blend.y, blend.z, blend.w};
        Vec3f color;
        float total = 0;
        for (std::size_t i = 0; i < world.layers.size(); ++i) {
            color = color + world.layers[i]->color * weights[i];
            total += weights[i];
        }
        return texelOf(color * (1 / total));
    });
}

}  // namespace osgserial::land
