// The tests and merges that a fragment goes through on its way to the framebuffer.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/fragment_state.h>

#include "osg/compare_functions.h"
#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto blendEquations = names<BlendEquation::Equation>({
    {"LOGIC_OP", BlendEquation::Equation::LogicOp},
    {"FUNC_ADD", BlendEquation::Equation::Add},
    {"RGBA_MIN", BlendEquation::Equation::RgbaMin},
    {"RGBA_MAX", BlendEquation::Equation::RgbaMax},
    {"FUNC_SUBTRACT", BlendEquation::Equation::Subtract},
    {"FUNC_REVERSE_SUBTRACT", BlendEquation::Equation::ReverseSubtract},
    {"ALPHA_MIN", BlendEquation::Equation::AlphaMin},
    {"ALPHA_MAX", BlendEquation::Equation::AlphaMax},
});

constexpr auto stencilOperations = names<StencilOperation>({
    {"ZERO", StencilOperation::Zero},
    {"INVERT", StencilOperation::Invert},
    {"KEEP", StencilOperation::Keep},
    {"REPLACE", StencilOperation::Replace},
    {"INCR", StencilOperation::Increment},
    {"DECR", StencilOperation::Decrement},
    {"INCR_WRAP", StencilOperation::IncrementWrap},
    {"DECR_WRAP", StencilOperation::DecrementWrap},
});

constexpr auto opcodes = names<LogicOp::Opcode>({
    {"CLEAR", LogicOp::Opcode::Clear},
    {"AND", LogicOp::Opcode::And},
    {"AND_REVERSE", LogicOp::Opcode::AndReverse},
    {"COPY", LogicOp::Opcode::Copy},
    {"AND_INVERTED", LogicOp::Opcode::AndInverted},
    {"NOOP", LogicOp::Opcode::NoOp},
    {"XOR", LogicOp::Opcode::Xor},
    {"OR", LogicOp::Opcode::Or},
    {"NOR", LogicOp::Opcode::Nor},
    {"EQUIV", LogicOp::Opcode::Equivalent},
    {"INVERT", LogicOp::Opcode::Invert},
    {"OR_REVERSE", LogicOp::Opcode::OrReverse},
    {"COPY_INVERTED", LogicOp::Opcode::CopyInverted},
    {"OR_INVERTED", LogicOp::Opcode::OrInverted},
    {"NAND", LogicOp::Opcode::Nand},
    {"SET", LogicOp::Opcode::Set},
});

constexpr auto numberPerSide = [](auto& io, auto& sides) { io.line("Front", sides.front, "Back", sides.back); };

template <const auto& table>
constexpr auto namePerSide =
    [](auto& io, auto& sides) { io.line("Front", named(sides.front, table), "Back", named(sides.back, table)); };

OSGSERIAL_WRAPPER(alphaFuncWrapper, AlphaFunc, "osg::AlphaFunc", "osg::Object osg::StateAttribute osg::AlphaFunc",
    OSGSERIAL_ENUM(Function, function, compareFunctions),
    OSGSERIAL_FLOAT(ReferenceValue, referenceValue));

OSGSERIAL_WRAPPER(blendColorWrapper, BlendColor, "osg::BlendColor", "osg::Object osg::StateAttribute osg::BlendColor",
    OSGSERIAL_VEC4F(ConstantColor, constantColor));

OSGSERIAL_WRAPPER(blendEquationWrapper, BlendEquation, "osg::BlendEquation",
    "osg::Object osg::StateAttribute osg::BlendEquation",
    OSGSERIAL_ENUM(EquationRGB, equationRgb, blendEquations),
    OSGSERIAL_ENUM(EquationAlpha, equationAlpha, blendEquations));

OSGSERIAL_WRAPPER(blendEquationiWrapper, BlendEquationi, "osg::BlendEquationi",
    "osg::Object osg::StateAttribute osg::BlendEquation osg::BlendEquationi",
    OSGSERIAL_UINT(Index, drawBuffer));

OSGSERIAL_WRAPPER(blendFuncWrapper, BlendFunc, "osg::BlendFunc", "osg::Object osg::StateAttribute osg::BlendFunc",
    OSGSERIAL_GLENUM(SourceRGB, sourceRgb),
    OSGSERIAL_GLENUM(SourceAlpha, sourceAlpha),
    OSGSERIAL_GLENUM(DestinationRGB, destinationRgb),
    OSGSERIAL_GLENUM(DestinationAlpha, destinationAlpha));

OSGSERIAL_WRAPPER(blendFunciWrapper, BlendFunci, "osg::BlendFunci",
    "osg::Object osg::StateAttribute osg::BlendFunc osg::BlendFunci",
    OSGSERIAL_UINT(Index, drawBuffer));

OSGSERIAL_WRAPPER(colorMaskWrapper, ColorMask, "osg::ColorMask", "osg::Object osg::StateAttribute osg::ColorMask",
    OSGSERIAL_BOOL(RedMask, red),
    OSGSERIAL_BOOL(GreenMask, green),
    OSGSERIAL_BOOL(BlueMask, blue),
    OSGSERIAL_BOOL(AlphaMask, alpha));

OSGSERIAL_WRAPPER(colorMaskiWrapper, ColorMaski, "osg::ColorMaski",
    "osg::Object osg::StateAttribute osg::ColorMask osg::ColorMaski",
    OSGSERIAL_UINT(Index, drawBuffer));

OSGSERIAL_WRAPPER(depthWrapper, Depth, "osg::Depth", "osg::Object osg::StateAttribute osg::Depth",
    OSGSERIAL_ENUM(Function, function, compareFunctions),
    OSGSERIAL_DOUBLE(ZNear, zNear),
    OSGSERIAL_DOUBLE(ZFar, zFar),
    OSGSERIAL_BOOL(WriteMask, writeMask));

OSGSERIAL_WRAPPER(stencilWrapper, Stencil, "osg::Stencil", "osg::Object osg::StateAttribute osg::Stencil",
    OSGSERIAL_ENUM(Function, function, compareFunctions),
    OSGSERIAL_INT(FunctionRef, referenceValue),
    OSGSERIAL_HEX_UINT(FunctionMask, functionMask),
    OSGSERIAL_ENUM(StencilFailOperation, onStencilFail, stencilOperations),
    OSGSERIAL_ENUM(StencilPassAndDepthFailOperation, onDepthFail, stencilOperations),
    OSGSERIAL_ENUM(StencilPassAndDepthPassOperation, onDepthPass, stencilOperations),
    OSGSERIAL_HEX_UINT(WriteMask, writeMask));

OSGSERIAL_WRAPPER(stencilTwoSidedWrapper, StencilTwoSided, "osg::StencilTwoSided",
    "osg::Object osg::StateAttribute osg::StencilTwoSided",
    OSGSERIAL_USER(Function, function, namePerSide<compareFunctions>).always(),
    OSGSERIAL_USER(FunctionRef, referenceValue, numberPerSide).always(),
    OSGSERIAL_USER(FunctionMask, functionMask, numberPerSide).always(),
    OSGSERIAL_USER(StencilFailOperation, onStencilFail, namePerSide<stencilOperations>).always(),
    OSGSERIAL_USER(StencilPassAndDepthFailOperation, onDepthFail, namePerSide<stencilOperations>).always(),
    OSGSERIAL_USER(StencilPassAndDepthPassOperation, onDepthPass, namePerSide<stencilOperations>).always(),
    OSGSERIAL_USER(WriteMask, writeMask, numberPerSide).always());

OSGSERIAL_WRAPPER(logicOpWrapper, LogicOp, "osg::LogicOp", "osg::Object osg::StateAttribute osg::LogicOp",
    OSGSERIAL_ENUM(Opcode, opcode, opcodes));

}  // namespace

void addFragmentStateWrappers(Registry& registry) {
    registry.add({alphaFuncWrapper, blendColorWrapper, blendEquationWrapper, blendEquationiWrapper, blendFuncWrapper,
                  blendFunciWrapper, colorMaskWrapper, colorMaskiWrapper, depthWrapper, stencilWrapper,
                  stencilTwoSidedWrapper, logicOpWrapper});
}

}  // namespace osgserial
