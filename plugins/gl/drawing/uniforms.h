#pragma once

#include <span>
#include <string>
#include <vector>

#include "collecting/state_tree.h"
#include "drawing/opengl.h"

namespace osgserial::gl {

/// What OpenSceneGraph's own uniforms, such as osg_ViewMatrix, are made from.
struct BuiltInValues {
    double time = 0;
    Matrix view;
    Matrix modelView;
    Matrix projection;
};

/// A variable that a linked program reads.
struct ActiveUniform {
    std::string name;
    GLint location = -1;
    GLint length = 1;
    GLenum type = GL_FLOAT;
    std::vector<double> initialValue;
    std::vector<double> (*builtIn)(const BuiltInValues&) = nullptr;
};

std::vector<ActiveUniform> activeUniformsOf(GLuint program);

// These set the uniforms of the program in use. What the state says takes precedence over what is built in.
void setUniform(const ActiveUniform& uniform, const std::vector<double>& numbers);
void setUniforms(std::span<const ActiveUniform> uniforms, const State& state);
void setBuiltInUniforms(std::span<const ActiveUniform> uniforms, const State& state, const BuiltInValues& values);

}  // namespace osgserial::gl
