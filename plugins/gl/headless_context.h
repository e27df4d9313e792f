#pragma once

#include <osgserial/rendering/gl_module.h>

namespace osgserial::gl {

/// A compatibility context from EGL.
class HeadlessContext final : public GlContext {
public:
    /// Throws Error.
    HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext() override;

    bool makeCurrent() const override;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace osgserial::gl
