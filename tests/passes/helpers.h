#pragma once

#include <osgserial/scene/shader.h>

#include "gl/renderer.h"
#include "rendering/studio.h"

namespace osgserial::test {

/// An empty source leaves that stage to the fixed-function pipeline.
inline void useShaders(Node& node, const std::string& vertices, const std::string& fragments) {
    auto& program = attach<Program>(node);
    for (const auto& [type, source] :
         {std::pair(Shader::Type::Vertex, vertices), {Shader::Type::Fragment, fragments}}) {
        if (source.empty()) continue;
        program.shaders.push_back(make<Shader>());
        program.shaders.back()->type = type;
        setSource(*program.shaders.back(), source);
    }
}

inline int surveyedItems(const Ref<Node>& scene) {
    const Studio studio;
    int count = 0;
    gl::GlRenderer({.root = scene, .registry = &standardRegistry()})
        .collect(studio.view, studio.settings, [&](const auto&...) { ++count; });
    return count;
}

}  // namespace osgserial::test
