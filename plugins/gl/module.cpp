#include <osgserial/core/module.h>
#include <osgserial/rendering/gl_module.h>

#include "framebuffer.h"
#include "headless_context.h"
#include "renderer.h"

namespace osgserial::gl {
namespace {

class Module final : public GlModule {
public:
    std::unique_ptr<GlContext> makeContext() const override { return std::make_unique<HeadlessContext>(); }

    std::unique_ptr<Renderer> makeRenderer(SceneSource source) const override {
        return std::make_unique<GlRenderer>(std::move(source));
    }

    std::unique_ptr<Framebuffer> makeFramebuffer(int width, int height, int samples) const override {
        return std::make_unique<GlFramebuffer>(width, height, samples);
    }
};

}  // namespace
}  // namespace osgserial::gl

OSGSERIAL_MODULE(osgserial::GlModule, osgserial::gl::Module)
