#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shadow.h>
#include <osgserial/scene/texture.h>
#include <osgserial/spatial/transforms.h>

#include "passes/helpers.h"

namespace osgserial::test {
namespace {

constexpr Vec4f halfGreen{0, 0.5F, 0, 1};

/// A red square hangs over green ground. Light from the left lays its shadow between x = 0.5 and 1.5.
struct Yard {
    Yard() {
        lamp->light = make<Light>();
        lamp->light->position = {-1, 0, 1, 0};
        lamp->light->ambient = {0.3F, 0.3F, 0.3F, 1};
        lamp->light->diffuse = {0.4F, 0.4F, 0.4F, 1};
        use<shadow::ShadowMap>();
    }

    template <class Technique>
    Technique& use() {
        scene->shadowTechnique = make<Technique>();
        return static_cast<Technique&>(*scene->shadowTechnique);
    }

    Ref<Geometry> lawn = square(green);
    Ref<MatrixTransform> ground = movedBy(scalingMatrix({4, 4, 4}), lawn);
    Ref<Geometry> caster = square(red, {0, 0, 1});
    Ref<LightSource> lamp = make<LightSource>();
    Ref<shadow::ShadowedScene> scene = holding<shadow::ShadowedScene>({ground, caster, lamp});
};

int pixelsOf(const Shot& shot, const Vec4f& color) {
    int count = 0;
    for (int row = 0; row < shot.picture.image->height; ++row) {
        for (int column = 0; column < shot.picture.image->width; ++column)
            count += shot.pixel(column, row) == color ? 1 : 0;
    }
    return count;
}

void checkHasShadow(const Ref<Node>& scene) {
    const Shot shot = shoot(scene);
    CHECK(shot.at(1, 0) == halfGreen);
    CHECK(shot.at(1, 1) == green);
    CHECK(shot.at(-1, 0) == green);
    CHECK(shot.at(0, 0) == red);
    CHECK(shot.warnings.empty());
}

}  // namespace

TEST_CASE("Every shadow technique darkens the ground behind a caster") {
    Yard yard;
    checkHasShadow(yard.scene);
    yard.use<shadow::SoftShadowMap>();
    checkHasShadow(yard.scene);
    yard.use<shadow::ParallelSplitShadowMap>().ambientBias = {0.1F, 0.5F};
    checkHasShadow(yard.scene);
    yard.use<shadow::ShadowTexture>();
    checkHasShadow(yard.scene);
    yard.use<shadow::ShadowVolume>();
    checkHasShadow(yard.scene);
    yard.use<shadow::LightSpacePerspectiveShadowMapDB>();
    checkHasShadow(yard.scene);
    yard.scene->shadowTechnique = nullptr;
    CHECK(shoot(yard.scene).at(1, 0) == green);
}

TEST_CASE("A shadow map leaves the colour of lit surfaces as it is") {
    const Yard yard;
    yard.scene->children = {yard.ground, yard.lamp};
    yard.lawn->stateSet = nullptr;
    yard.lawn->colorArray = make<Vec4Array>(std::vector{white}, Array::Binding::Overall);
    setMode(*yard.lawn, GlEnum::Normalize);
    const Seen withMap = shoot(yard.scene).at(1, 1);
    yard.scene->shadowTechnique = nullptr;
    CHECK(shoot(yard.scene).at(1, 1) == withMap.color);
}

TEST_CASE("Only the nodes that the masks name cast and receive shadows") {
    const Yard yard;
    yard.scene->receivesShadowTraversalMask = yard.ground->nodeMask = 1;
    yard.scene->castsShadowTraversalMask = yard.caster->nodeMask = 2;
    checkHasShadow(yard.scene);
    yard.caster->nodeMask = 4;
    CHECK(shoot(yard.scene).at(1, 0) == green);
    CHECK(shoot(yard.scene).at(0, 0) == red);
    yard.caster->nodeMask = yard.ground->nodeMask = 2;
    CHECK(shoot(yard.scene).at(1, 0) == green);
}

TEST_CASE("Point and spot lights cast shadows from outside the scene and from within") {
    const Yard yard;
    Light& light = *yard.lamp->light;
    light.position = {-20, 0, 21, 1};
    checkHasShadow(yard.scene);
    light.position = {-1, 0, 2, 1};
    checkHasShadow(yard.scene);
    light.direction = {1, 0, -1};
    light.spotCutoff = 40;
    checkHasShadow(yard.scene);
    light.direction = {-1, 0, -1};
    CHECK(shoot(yard.scene).at(1, 0) == green);
}

TEST_CASE("A surface does not shadow itself under a low light") {
    Yard yard;
    yard.scene->children = {yard.ground, yard.lamp};
    for (const Vec4f& position : {Vec4f{-1, 0.3F, 0.05F, 0}, Vec4f{0.5F, 0.3F, 0.1F, 1}}) {
        yard.lamp->light->position = position;
        yard.use<shadow::ShadowMap>();
        CHECK(pixelsOf(shoot(yard.scene), green) == 64 * 64);
        yard.use<shadow::SoftShadowMap>();
        CHECK(pixelsOf(shoot(yard.scene), green) == 64 * 64);
    }
}

TEST_CASE("A shadow starts at the foot of a wall") {
    const Yard yard;
    yard.scene->children[1] =
        unlitMesh(PrimitiveSet::Mode::TriangleFan, {{0, -1, 0}, {0, 1, 0}, {0, 1, 1}, {0, -1, 1}});
    const Shot shot = shoot(yard.scene);
    CHECK(shot.pixel(31, 32) == green);
    CHECK(shot.pixel(32, 32) == halfGreen);
}

TEST_CASE("A soft shadow has a wider edge than a hard one") {
    Yard yard;
    const auto edgePixels = [&] {
        const Shot shot = shoot(yard.scene);
        return 64 * 64 - pixelsOf(shot, green) - pixelsOf(shot, halfGreen) - pixelsOf(shot, red);
    };
    const int hard = edgePixels();
    yard.use<shadow::SoftShadowMap>().softnessWidth = 0.01F;
    CHECK(edgePixels() > hard + 50);
}

TEST_CASE("Parallel splits keep a near shadow sharp in a large scene") {
    Yard yard;
    yard.ground->matrix = scalingMatrix({4000, 4000, 1});
    Studio studio;
    studio.view = {.eye = {1, -6, 1.5}, .center = {1, 0, 0}, .fieldOfView = 40};
    CHECK(pixelsOf(studio.shoot(yard.scene), halfGreen) == 0);
    yard.use<shadow::ParallelSplitShadowMap>().ambientBias = {0.5F, 0.5F};
    CHECK(studio.shoot(yard.scene).at(0, 0) == halfGreen);
}

TEST_CASE("A receiver keeps its own shaders and its fog") {
    const Yard yard;
    SECTION("shaders") {
        useShaders(*yard.lawn,
                   "void main() { gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(0, 0, 0.125, 0)); }",
                   "void main() { gl_FragColor = vec4(0, 0, 1, 1); }");
        const Shot shot = shoot(yard.scene);
        CHECK(shot.at(0.8, 0) == Vec4f{0, 0, 0.5F, 1});
        CHECK(shot.at(1.3, 0) == blue);
        CHECK(shot.warnings.empty());
    }
    SECTION("fog") {
        auto& fog = attach<Fog>(*yard.lawn);
        fog.mode = Fog::Mode::Linear;
        fog.end = 20;
        fog.color = blue;
        setMode(*yard.lawn, GlEnum::Fog);
        CHECK(shoot(yard.scene).at(1, 0) == Vec4f{0, 0.25F, 0.5F, 1});
    }
}

TEST_CASE("Two surfaces in the same place are darkened once") {
    const Yard yard;
    yard.ground->children.push_back(square(green));
    checkHasShadow(yard.scene);
}

TEST_CASE("Shadows fall on small meshes that are joined") {
    const Yard yard;
    for (int i = 0; i < 1000; ++i) yard.scene->children.push_back(square(blue, {-1.5F, -1.5F, 0.1F}));
    checkHasShadow(yard.scene);
}

TEST_CASE("The transparent part of a caster lets light through") {
    const Yard yard;
    auto& texture = attachToUnit<Texture2D>(*yard.caster, 0, {GlEnum::Texture2D});
    texture.image = stripes({white, {1, 1, 1, 0}});
    texture.minFilter = texture.magFilter = GlEnum::Nearest;
    SECTION("by the alpha test") {
        attach<AlphaFunc>(*yard.caster).function = CompareFunction::Equal;
        setMode(*yard.caster, GlEnum::AlphaTest);
    }
    SECTION("by blending") { setMode(*yard.caster, GlEnum::Blend); }
    const Shot shot = shoot(yard.scene);
    CHECK(shot.at(0.8, 0) == halfGreen);
    CHECK(shot.at(1.25, 0) == green);
}

TEST_CASE("A caster behind the eye casts the level of detail that the eye would see") {
    const Yard yard;
    const auto levels = holding<LOD>({square(red, {-19, 0, 20})});
    levels->ranges = {{21, 22}};
    yard.scene->children.push_back(levels);
    yard.caster->nodeMask = 0;
    CHECK(shoot(yard.scene).at(1, 0) == halfGreen);
}

TEST_CASE("A survey hears of casters and receivers once") { CHECK(surveyedItems(Yard().scene) == 2); }

TEST_CASE("Absurd shadow settings leave the scene drawn") {
    Yard yard;
    auto& splits = yard.use<shadow::ParallelSplitShadowMap>();
    splits.textureResolution = 0;
    splits.maximumFarDistance = splits.ambientBias.y = std::nanf("");
    CHECK(shoot(yard.scene).at(-1, 0) == green);
    yard.lamp->light->position = {0, 0, 0, std::nanf("")};
    CHECK(shoot(yard.scene).at(1, 0) == green);
}

}  // namespace osgserial::test
