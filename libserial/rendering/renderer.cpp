#include <osgserial/core/module.h>
#include <osgserial/math/boxes.h>
#include <osgserial/rendering/gl_module.h>
#include <osgserial/spatial/bounds.h>

namespace osgserial {

const GlModule& glModule() {
    static const auto& module = loadModule<GlModule>("gl", "rendering");
    return module;
}

std::unique_ptr<Renderer> makeRenderer(SceneSource source) { return glModule().makeRenderer(std::move(source)); }

std::unique_ptr<Framebuffer> makeFramebuffer(int width, int height, int samples) {
    return glModule().makeFramebuffer(width, height, samples);
}

BoundingBoxd OrientedBox::inWorld() const { return isEmpty(box) ? box : transformBox(box, toWorld); }

}  // namespace osgserial
