#include "headless_context.h"

#include <epoxy/egl.h>
#include <osgserial/core/error.h>

#include <array>

namespace osgserial::gl {
namespace {

[[noreturn]] void failToStart(const std::string& cause) {
    throw Error(ErrorCode::Unsupported,
                "cannot start OpenGL: " + cause + "; on Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri");
}

/// Mesa's platform without surfaces, or else the first device of a vendor's driver.
EGLDisplay openDisplay() {
    const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    const auto open = [](EGLenum platform, void* device) {
        EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
        return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) ? display : EGL_NO_DISPLAY;
    };
    if (!epoxy_has_egl()) failToStart("there is no EGL library");
    EGLDisplay display = EGL_NO_DISPLAY;
    if (has("EGL_MESA_platform_surfaceless")) display = open(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
    if (display == EGL_NO_DISPLAY && has("EGL_EXT_platform_device")) {
        EGLDeviceEXT device = nullptr;
        if (EGLint count = 0; eglQueryDevicesEXT(1, &device, &count) && count > 0)
            display = open(EGL_PLATFORM_DEVICE_EXT, device);
    }
    if (display == EGL_NO_DISPLAY) failToStart("no EGL driver can draw without a display");
    return display;
}

}  // namespace

HeadlessContext::HeadlessContext() : display_(openDisplay()) {
    constexpr std::array<EGLint, 5> wishes{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                           EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display_, wishes.data(), &config, 1, &count) && count > 0)
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, nullptr);
    if (context_ == EGL_NO_CONTEXT) failToStart("the EGL driver has no desktop OpenGL");
}

// The display stays open: all contexts of the program share it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

bool HeadlessContext::makeCurrent() const {
    return eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

}  // namespace osgserial::gl
