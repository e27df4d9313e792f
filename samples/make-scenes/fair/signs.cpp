#include <osgserial/scene/camera.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/texturing.h>

#include "attractions.h"
#include "meshes.h"

namespace samples {
namespace {

constexpr float boardBottom = 3, boardFront = -0.2F;

Ref<text::Text> lettering(std::u32string_view words, float height, text::Text::Backdrop backdrop) {
    auto label = make<text::Text>();
    text::setCodePoints(*label, words);
    label->fontFileName = "DejaVuSans-Bold.ttf";  // What it lacks comes from another installed font.
    label->characterSize.height = height;
    label->backdrop = backdrop;
    return label;
}

Ref<Camera> absoluteCamera(const std::string& name, Nodes children) {
    auto camera = named<Camera>(name);
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->children = std::move(children);
    return camera;
}

Matrix roundedMatrix(Matrix matrix) {
    for (Vec4d& row : matrix.rows) row = {rounded(row.x, 4), rounded(row.y, 4), rounded(row.z, 4), rounded(row.w, 4)};
    return matrix;
}

}  // namespace

Ref<Node> hoarding(const FairPaints& paints, double width, double height) {
    const auto post = cylinder("post", {width / 2 + 0.2, 0, 0}, 0.18, boardBottom + height + 0.5);
    return group("hoarding",
                 {painted(paints.navy, box("board", {0, 0, boardBottom - 0.2}, {width + 0.4, 0.2, height + 0.4})),
                  painted(paints.red, ringOf("posts", post, 2))});
}

Ref<Node> banner(const FairPaints& paints) {
    const auto title = lettering(U"Summer Fair\n夏日游园会", 1, text::Text::Backdrop::Outline);
    title->lineSpacing = 0.2F;
    title->alignment = text::Text::Alignment::CenterCenter;
    title->position = {0, boardFront, boardBottom + 1.25F};
    title->axisAlignment = text::Text::AxisAlignment::XzPlane;
    title->rotation = turn(90, {1, 0, 0});
    title->backdropColor = {0.5F, 0.05F, 0.1F, 1};
    title->gradientMode = text::Text::GradientMode::PerCharacter;
    const Vec4d top{1, 1, 0.8, 1}, bottom{1, 0.6, 0.1, 1};
    title->gradientCorners = {top, bottom, bottom, top};
    return group("banner", {hoarding(paints, 7.6, 2.5), title});
}

// The camera's matrices are the identity, so the picture spans -1 to 1.
Ref<Node> headUpDisplay(std::u32string_view words, float pixels) {
    const auto caption = lettering(words, pixels, text::Text::Backdrop::ShadowBottomRight);
    caption->characterSizeMode = text::Text::SizeMode::Screen;
    caption->position = {-0.95F, -0.9F, -1};  // On the near plane.

    auto camera = absoluteCamera("head-up display", {caption});
    camera->renderOrder.stage = Camera::RenderOrder::Stage::NestedRender;  // So it also serves inside a texture.

    return camera;
}

Ref<Node> liveScreen(Nodes subject, const View& view, float width, float height) {
    auto texture = named<Texture2D>("live picture");
    texture->width = 384;
    texture->height = 216;
    texture->minFilter = GlEnum::Linear;
    texture->internalFormatMode = Texture::InternalFormatMode::UserDefined;
    texture->internalFormat = GlEnum::Rgba;
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;

    auto camera = absoluteCamera("live camera", std::move(subject));
    camera->renderOrder.stage = Camera::RenderOrder::Stage::PreRender;
    camera->renderTarget = Camera::RenderTarget::FrameBufferObject;
    camera->attachments = {{.kind = Camera::Attachment::Kind::Texture, .image = {}, .texture = texture}};
    camera->viewport = make<Viewport>();
    camera->viewport->area = {0, 0, 1.0 * texture->width, 1.0 * texture->height};
    camera->viewMatrix = roundedMatrix(viewMatrixOf(view));
    camera->projectionMatrix = roundedMatrix(projectionMatrixOf(view, width / height, 1, 100));

    const double x = width / 2, top = boardBottom + height;
    auto glass = faceted(
        "glass",
        {{{-x, boardFront, boardBottom}, {x, boardFront, boardBottom}, {x, boardFront, top}, {-x, boardFront, top}}});
    glass->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}})};
    glass->stateSet = paint("screen", {1, 1, 1, 1}, Finish::Glowing);
    setTexture(*glass->stateSet, texture);
    return group("screen", {camera, glass});
}

}  // namespace samples
