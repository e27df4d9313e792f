#include <osgserial/scene/camera.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>

#include "passes/helpers.h"

namespace osgserial::test {
namespace {

using Component = Camera::BufferComponent;
using RenderStage = Camera::RenderOrder::Stage;

/// Fills 16 by 16 pixels with blue, and their lower left quarter with the colour.
Ref<Camera> filming(const Vec4f& color, std::vector<Camera::Attachment> attachments) {
    auto camera = holding<Camera>({square(color, {-0.5F, -0.5F, -1})});
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->renderOrder.stage = RenderStage::PreRender;
    camera->renderTarget = Camera::RenderTarget::FrameBufferObject;
    camera->viewport = make<Viewport>();
    camera->viewport->area = {0, 0, 16, 16};
    camera->clearColor = blue;
    camera->attachments = std::move(attachments);
    return camera;
}

Camera::Attachment into(Ref<Texture> texture, Component component = Component::Color, std::uint32_t face = 0) {
    return {.component = component, .image = {}, .texture = std::move(texture), .face = face};
}

template <class Kind>
Ref<Kind> shownOn(Node& screen, std::size_t unit = 0) {
    attachToUnit<Kind>(screen, unit, {GlEnum::Texture2D});
    return as<Kind>(screen.stateSet->textureAttributes[unit].back().attribute);
}

void checkShowsFilm(const Shot& shot, const Vec4f& color = red) {
    CHECK(shot.at(-0.25, -0.25) == color);
    CHECK(shot.at(0.25, 0.25) == blue);
    CHECK(shot.at(-1, -1) == backdrop);
    CHECK(shot.warnings.empty());
}

}  // namespace

TEST_CASE("A texture shows what a camera draws into it before or after the view") {
    for (const RenderStage stage : {RenderStage::PreRender, RenderStage::PostRender}) {
        const auto screen = square(white);
        const auto camera = filming(red, {into(shownOn<Texture2D>(*screen))});
        camera->renderOrder.stage = stage;
        checkShowsFilm(shoot(holding({screen, camera})));
    }
}

TEST_CASE("A nested camera draws into the view whatever is attached to it") {
    const auto camera = filming(red, {into(make<Texture2D>())});
    camera->renderOrder.stage = RenderStage::NestedRender;
    CHECK(shoot(camera).pixel(4, 4) == red);
}

TEST_CASE("A camera can film the texture of a camera inside it") {
    const auto screen = square(white);
    const auto outer = filming(white, {into(shownOn<Texture2D>(*screen))});
    const auto inner = filming(red, {into(shownOn<Texture2D>(*outer->children.front()))});
    inner->clearColor = green;
    outer->children.push_back(inner);
    const Shot shot = shoot(holding({screen, outer}));
    CHECK(shot.at(-0.38, -0.38) == red);
    CHECK(shot.at(-0.12, -0.12) == green);
    CHECK(shot.at(0.25, 0.25) == blue);
}

TEST_CASE("An attached image is shown by its textures and stays as it is in the scene") {
    const auto screen = square(white);
    const auto image = make<Image>();
    shownOn<Texture2D>(*screen)->image = image;
    checkShowsFilm(shoot(holding({screen, filming(red, {{.image = image, .texture = {}}})})));
    CHECK(image->data.empty());
    CHECK(image->width == 0);
}

TEST_CASE("Cameras draw into rectangles and into the faces and layers of textures") {
    const auto screen = square(white);
    const auto check = [&](const Ref<Texture>& texture, std::uint32_t face, const std::string& sampler,
                           const std::string& place) {
        useShaders(*screen, "",
                   "#version 130\n#extension GL_ARB_texture_rectangle : enable\nuniform " + sampler + " film;\n" +
                       "void main() { vec2 at = gl_TexCoord[0].xy; gl_FragColor = texture(film, " + place + "); }");
        checkShowsFilm(shoot(
            holding({screen, filming(green, {into(texture)}), filming(red, {into(texture, Component::Color, face)})})));
        screen->stateSet->attributes.clear();
        screen->stateSet->textureAttributes.clear();
    };
    check(shownOn<TextureRectangle>(*screen), 0, "sampler2DRect", "at * 16.0");
    check(shownOn<TextureCubeMap>(*screen), 2, "samplerCube", "vec3(at.x - 0.5, 0.5, at.y - 0.5)");
    const auto layers = shownOn<Texture2DArray>(*screen);
    layers->depth = 3;
    check(layers, 2, "sampler2DArray", "vec3(at, 2)");
}

TEST_CASE("The mipmaps of a texture follow what is drawn into it") {
    const auto screen = square(white);
    const auto texture = shownOn<Texture2D>(*screen);
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->minLod = texture->maxLod = 4;
    CHECK(shoot(holding({screen, filming(red, {into(texture)})})).at(0, 0) == Vec4f{0.25F, 0, 0.75F, 1});
}

TEST_CASE("One camera fills several colour textures and a depth texture") {
    const auto left = square(white, {-1.2F, 0, 0}), middle = square(white), right = square(white, {1.2F, 0, 0});
    const auto camera = filming(white, {into(shownOn<Texture2D>(*left), Component::Color0),
                                        into(shownOn<Texture2D>(*middle), Component::Color1),
                                        into(shownOn<Texture2D>(*right), Component::Depth)});
    useShaders(*camera, "", "void main() { gl_FragData[0] = vec4(1, 0, 0, 1); gl_FragData[1] = vec4(0, 1, 0, 1); }");
    const Shot shot = shoot(holding({left, middle, right, camera}));
    checkShowsFilm(shot, green);
    CHECK(shot.at(-1.45, -0.25) == red);
    CHECK(shot.at(0.95, -0.25) == Vec4f{0.5F, 0.5F, 0.5F, 1});
    CHECK(shot.at(1.45, 0.25) == white);
}

TEST_CASE("A target that is absurd is a warning and the rest is drawn") {
    const auto huge = make<Texture2D>();
    huge->width = huge->height = 1'000'000;
    const auto deep = make<Texture3D>();
    deep->depth = INT32_MAX;
    for (const Camera::Attachment& attachment :
         {into(huge), into(deep), into(make<TextureBuffer>()), into(make<TextureCubeMap>(), Component::Color, 99),
          into(make<Texture2D>(), Component{77})}) {
        const Shot shot = shoot(holding({square(green), filming(red, {attachment})}));
        CHECK(shot.at(0, 0) == green);
        CHECK(shot.warnings.size() == 1);
    }
}

TEST_CASE("A multisampled view is drawn after a camera has drawn into a texture") {
    const auto screen = square(white);
    const auto canvas = std::make_unique<Canvas>();
    canvas->show({.root = holding({screen, filming(red, {into(shownOn<Texture2D>(*screen))})}),
                  .registry = &standardRegistry()});
    const Studio studio;
    checkShowsFilm({canvas->draw(studio.view, studio.settings, 4)});
}

TEST_CASE("A survey does not hear of what a camera draws into a texture") {
    CHECK(surveyedItems(holding({square(white), filming(red, {into(make<Texture2D>())})})) == 1);
}

}  // namespace osgserial::test
