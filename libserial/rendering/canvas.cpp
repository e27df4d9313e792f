#include <osgserial/core/sources.h>
#include <osgserial/rendering/canvas.h>
#include <osgserial/rendering/gl_module.h>

#include <algorithm>

namespace osgserial {
namespace {

/// A framebuffer's own alpha is not coverage: scenes write anything there. How much a white background shows through
/// is right for every way of blending.
void takeAlphaFrom(const Image& onWhite, Image& onBlack) {
    for (std::size_t start = 0; start < onBlack.data.size(); start += 4) {
        const std::span<std::uint8_t, 3> color(&onBlack.data[start], 3);
        int alpha = 0;
        for (std::size_t i = 0; i < 3; ++i)
            alpha = std::max(alpha, 255 - std::max(onWhite.data[start + i] - color[i], 0));
        for (std::uint8_t& part : color)
            part = static_cast<std::uint8_t>(alpha > 0 ? std::min(part * 255 / alpha, 255) : 0);
        onBlack.data[start + 3] = static_cast<std::uint8_t>(alpha);
    }
}

}  // namespace

Canvas::Canvas() : startingContext_(std::async(std::launch::async, &GlModule::makeContext, &glModule())) {}

Canvas::~Canvas() { dropScene(); }

// What the renderer keeps in OpenGL is freed through the current context.
void Canvas::dropScene() {
    if (context_ != nullptr) context_->makeCurrent();
    renderer_.reset();
}

void Canvas::show(SceneSource source) {
    dropScene();
    sources_ = source.sources;
    onWarning_ = source.onWarning;
    hasDrawn_ = hasLeftOutSmallNodes_ = false;
    renderer_ = makeRenderer(std::move(source));
}

Renderer& Canvas::renderer() const {
    if (!renderer_) throw Error(ErrorCode::Misuse, "the canvas has no scene; call show() first");
    return *renderer_;
}

Picture Canvas::render(const RenderOptions& options) {
    FrameSettings frame = options.frame;
    if (frame.width <= 0 || frame.height <= 0) throw Error(ErrorCode::Misuse, "a picture needs a width and a height");
    const View view = options.camera.viewOf(bounds(), 1.0 * frame.width / frame.height, frame.time);
    Picture picture = draw(view, frame, options.samples);
    // A fitted camera may stand further away than any level of detail reaches.
    while (options.camera.isFitted() && picture.statistics.drawables == 0 && picture.statistics.outOfRange > 0 &&
           frame.lodScale > 1e-4) {
        frame.lodScale /= 4;
        picture = draw(view, frame, options.samples);
    }
    return picture;
}

Picture Canvas::draw(const View& view, const FrameSettings& settings, int samples) {
    if (settings.background.w > 0) return drawOpaque(view, settings, samples);
    FrameSettings each = settings;
    each.background = {0, 0, 0, 0};
    Picture picture = drawOpaque(view, each, samples);
    each.background = {1, 1, 1, 0};
    takeAlphaFrom(*drawOpaque(view, each, samples).image, *picture.image);
    return picture;
}

Picture Canvas::drawOpaque(const View& view, const FrameSettings& settings, int samples) {
    context_ = startingContext_.get().get();
    if (!context_->makeCurrent()) throw Error(ErrorCode::Unsupported, "the EGL driver cannot draw without a surface");
    if (const std::array format{settings.width, settings.height, samples}; !target_ || format != targetFormat_) {
        target_.reset();
        target_ = makeFramebuffer(settings.width, settings.height, samples);
        targetFormat_ = format;
    }
    target_->bind();
    const FrameStatistics statistics = renderer().draw(view, settings);
    if (const auto refusal = sources_ ? sources_->refusal() : std::nullopt) throw Error(*refusal);
    hasDrawn_ |= statistics.drawCalls > 0;
    hasLeftOutSmallNodes_ |= statistics.tooSmall > 0;
    return {target_->read(), statistics};
}

void Canvas::warnIfBlank() const {
    if (hasDrawn_ || !onWarning_) return;
    const std::string cause = hasLeftOutSmallNodes_ ? "all that is in view is too small; --smallest 0 draws it"
                                                    : "nothing that can be drawn is in view";
    onWarning_({"the picture is blank: " + cause});
}

}  // namespace osgserial
