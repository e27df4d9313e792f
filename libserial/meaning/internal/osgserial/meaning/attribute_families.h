#pragma once

#include <osgserial/scene/buffer.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>

#include <array>

#pragma GCC visibility push(default)
namespace osgserial {

/// An array of `describe.operator()<T>()` for each standard attribute. A StateKey's family is a position in it. Of
/// two classes that replace each other, the second has the family of the first. Other classes lie beyond its end.
constexpr auto describeAttributeClasses(const auto& describe) {
    const auto each = [&]<class... Classes>() { return std::array{describe.template operator()<Classes>()...}; };
    return each.template
    operator()<Texture, Material, TexEnv, TexEnvCombine, TexEnvFilter, TexGen, TexMat, PointSprite, AlphaFunc,
               BlendColor, BlendEquation, BlendFunc, ColorMask, Depth, Stencil, StencilTwoSided, LogicOp, Viewport,
               Scissor, ClipPlane, CullFace, FrontFace, PolygonMode, PolygonOffset, PolygonStipple, LineWidth,
               LineStipple, Point, Multisample, Hint, PatchParameter, PrimitiveRestartIndex, VertexAttribDivisor, Light,
               LightModel, ShadeModel, Fog, ClampColor, Program, VertexProgram, FragmentProgram, BufferIndexBinding>();
}

template <class T, class... Candidates>
constexpr bool isOneOf = (... || std::is_same_v<T, Candidates>);

}  // namespace osgserial
#pragma GCC visibility pop
