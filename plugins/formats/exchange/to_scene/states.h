#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/scene/texture.h>

#include <map>

#include <exchange/model.h>

namespace osgserial::exchange {

/// A set of a mesh's texture coordinates, as a texture unit needs it.
struct UnitCoordinates {
    std::size_t set = 0;
    TexCoordTransform transform = {};
    auto operator<=>(const UnitCoordinates&) const = default;
};

/// Makes the StateSets of a model's materials. They share their textures and images as the materials do.
class StateMaker {
public:
    struct State {
        Ref<StateSet> set;
        std::vector<std::optional<UnitCoordinates>> coordinates;  ///< By unit. The other units are free for other sets.
    };

    /// Takes the files of the model's pictures.
    StateMaker(Model& model, const Registry& registry);

    const State& stateOf(std::size_t material, bool hasColors);

private:
    void addTextures(const ModelMaterial& material, State& state);
    void show(const ModelTexture& map, std::size_t unit, State& state, bool isRedOnly = false);
    void carry(MapKind kind, const ModelTexture& map, std::size_t unit, State& state);
    Ref<Texture2D> textureOf(ModelTexture sampling, bool isRedOnly = false);

    const Model& model_;
    std::vector<Ref<Image>> images_;
    std::map<std::pair<ModelTexture, bool>, Ref<Texture2D>> textures_;
    std::map<std::pair<std::size_t, bool>, State> states_;
    Ref<StateAttribute> twoSided_;
};

/// A mesh then needs a colour of its own.
bool switchesLightingOff(const ModelMaterial& material);

}  // namespace osgserial::exchange
