#pragma once

// OpenGL, and the scene's values as it takes them.

#include <epoxy/gl.h>
#include <osgserial/core/math.h>

#include <array>
#include <bit>

namespace osgserial::gl {

/// The scene's enums have OpenGL's values.
template <class Enum>
constexpr GLenum glEnum(Enum value) {
    return static_cast<GLenum>(value);
}

template <class Enum>
constexpr GLint glInt(Enum value) {
    return static_cast<GLint>(value);
}

inline std::array<float, 4> numbersOf(const Vec4f& v) { return {v.x, v.y, v.z, v.w}; }
inline std::array<double, 4> numbersOf(const Vec4d& v) { return {v.x, v.y, v.z, v.w}; }
inline std::array<double, 4> numbersOf(const Plane& p) { return {p.a, p.b, p.c, p.d}; }
inline std::array<double, 16> numbersOf(const Matrix& matrix) { return std::bit_cast<std::array<double, 16>>(matrix); }

inline void setEnabled(GLenum mode, bool isOn) { isOn ? glEnable(mode) : glDisable(mode); }

/// The model-view matrix is the current one before and after.
inline void loadMatrix(GLenum mode, const Matrix& matrix) {
    glMatrixMode(mode);
    glLoadMatrixd(numbersOf(matrix).data());
    glMatrixMode(GL_MODELVIEW);
}

/// Whether any call has failed since this was last asked.
inline bool takeErrors() {
    constexpr int mostErrors = 16;  // A lost context never runs out of them.
    int count = 0;
    while (count < mostErrors && glGetError() != GL_NO_ERROR) ++count;
    return count > 0;
}

/// Whether the driver has a feature that became part of OpenGL in a version such as 31.
inline bool hasVersion(int version) { return epoxy_gl_version() >= version; }

}  // namespace osgserial::gl
