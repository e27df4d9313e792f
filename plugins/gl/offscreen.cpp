#include "offscreen.h"

#include <algorithm>
#include <future>

#include "framebuffer.h"
#include "headless_context.h"
#include "renderer.h"

namespace osgserial::gl {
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

class HeadlessCanvas final : public Canvas {
public:
    HeadlessCanvas() = default;
    HeadlessCanvas(const HeadlessCanvas&) = delete;
    HeadlessCanvas& operator=(const HeadlessCanvas&) = delete;
    ~HeadlessCanvas() override { dropScene(); }

    void show(SceneSource source) override {
        dropScene();
        renderer_.emplace(std::move(source));
    }

    BoundingBoxd bounds() const override { return renderer_ ? renderer_->bounds() : BoundingBoxd(); }

    Picture draw(const View& view, const FrameSettings& settings, int samples) override {
        if (!renderer_) throw Error(ErrorCode::Misuse, "the canvas has no scene to draw");
        started_ = context_.get().get();
        if (!started_->makeCurrent())
            throw Error(ErrorCode::Unsupported, "the EGL driver cannot draw without a surface");
        if (settings.background.w > 0) return drawOnce(view, settings, samples);

        FrameSettings each = settings;
        each.background = {0, 0, 0, 0};
        Picture picture = drawOnce(view, each, samples);
        each.background = {1, 1, 1, 0};
        takeAlphaFrom(*drawOnce(view, each, samples).image, *picture.image);
        return picture;
    }

private:
    Picture drawOnce(const View& view, const FrameSettings& settings, int samples) {
        const std::array format{settings.width, settings.height, samples};
        if (!target_ || format != targetFormat_) target_.emplace(settings.width, settings.height, samples);
        targetFormat_ = format;
        target_->bind();
        const FrameStatistics statistics = renderer_->draw(view, settings);
        return {target_->read(), statistics};
    }

    /// What the renderer keeps in OpenGL is freed through the current context.
    void dropScene() {
        if (started_ != nullptr) started_->makeCurrent();
        renderer_.reset();
    }

    const std::shared_future<std::unique_ptr<HeadlessContext>> context_ =
        std::async(std::launch::async, [] { return std::make_unique<HeadlessContext>(); });
    const HeadlessContext* started_ = nullptr;
    std::optional<Framebuffer> target_;
    std::array<int, 3> targetFormat_{};
    std::optional<Renderer> renderer_;
};

class HeadlessCanvasMaker final : public CanvasMaker {
public:
    std::unique_ptr<Canvas> makeCanvas() const override { return std::make_unique<HeadlessCanvas>(); }
};

}  // namespace
}  // namespace osgserial::gl

OSGSERIAL_MODULE(osgserial::gl::CanvasMaker, osgserial::gl::HeadlessCanvasMaker)
