// Cameras, and the node that says how a frame is cleared.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"
#include "osg/implicit_buffers.h"

namespace osgserial {
namespace {

using Component = Camera::BufferComponent;
using Inherited = Camera::InheritanceBits;

constexpr auto clearBits = names<std::uint32_t>({
    {"DEPTH", ClearBits::depth},
    {"ACCUM", ClearBits::accum},
    {"STENCIL", ClearBits::stencil},
    {"COLOR", ClearBits::color},
});

constexpr auto transformOrders = names<Camera::TransformOrder>({
    {"PRE_MULTIPLY", Camera::TransformOrder::PreMultiply},
    {"POST_MULTIPLY", Camera::TransformOrder::PostMultiply},
});

constexpr auto resizePolicies = names<Camera::ProjectionResizePolicy>({
    {"FIXED", Camera::ProjectionResizePolicy::Fixed},
    {"HORIZONTAL", Camera::ProjectionResizePolicy::Horizontal},
    {"VERTICAL", Camera::ProjectionResizePolicy::Vertical},
});

constexpr auto renderStages = names<Camera::RenderOrder::Stage>({
    {"PRE_RENDER", Camera::RenderOrder::Stage::PreRender},
    {"NESTED_RENDER", Camera::RenderOrder::Stage::NestedRender},
    {"POST_RENDER", Camera::RenderOrder::Stage::PostRender},
});

constexpr auto renderTargets = names<Camera::RenderTarget>({
    {"FRAME_BUFFER_OBJECT", Camera::RenderTarget::FrameBufferObject},
    {"PIXEL_BUFFER_RTT", Camera::RenderTarget::PixelBufferRenderToTexture},
    {"PIXEL_BUFFER", Camera::RenderTarget::PixelBuffer},
    {"FRAME_BUFFER", Camera::RenderTarget::FrameBuffer},
    {"SEPARATE_WINDOW", Camera::RenderTarget::SeparateWindow},
    {"SEPERATE_WINDOW", Camera::RenderTarget::SeparateWindow},  // Up to OpenSceneGraph 3.2.
});

constexpr auto bufferComponents = names<Component>({
    {"DEPTH_BUFFER", Component::Depth},
    {"STENCIL_BUFFER", Component::Stencil},
    {"PACKED_DEPTH_STENCIL_BUFFER", Component::PackedDepthStencil},
    {"COLOR_BUFFER", Component::Color},
    {"COLOR_BUFFER0", Component::Color0},
    {"COLOR_BUFFER1", Component::Color1},
    {"COLOR_BUFFER2", Component::Color2},
    {"COLOR_BUFFER3", Component::Color3},
    {"COLOR_BUFFER4", Component::Color4},
    {"COLOR_BUFFER5", Component::Color5},
    {"COLOR_BUFFER6", Component::Color6},
    {"COLOR_BUFFER7", Component::Color7},
    {"COLOR_BUFFER8", Component::Color8},
    {"COLOR_BUFFER9", Component::Color9},
    {"COLOR_BUFFER10", Component::Color10},
    {"COLOR_BUFFER11", Component::Color11},
    {"COLOR_BUFFER12", Component::Color12},
    {"COLOR_BUFFER13", Component::Color13},
    {"COLOR_BUFFER14", Component::Color14},
    {"COLOR_BUFFER15", Component::Color15},
});

constexpr auto inheritanceMaskActions = names<Camera::InheritanceMaskAction>({
    {"DISABLE_ASSOCIATED_INHERITANCE_MASK_BIT", Camera::InheritanceMaskAction::DisableAssociatedBit},
    {"DO_NOT_MODIFY_INHERITANCE_MASK", Camera::InheritanceMaskAction::DoNotModify},
});

constexpr auto inheritanceBits = names<std::uint32_t>({
    {"NO_VARIABLES", 0},
    {"COMPUTE_NEAR_FAR_MODE", Inherited::computeNearFarMode},
    {"CULLING_MODE", Inherited::cullingMode},
    {"LOD_SCALE", Inherited::lodScale},
    {"SMALL_FEATURE_CULLING_PIXEL_SIZE", Inherited::smallFeatureCullingPixelSize},
    {"CLAMP_PROJECTION_MATRIX_CALLBACK", Inherited::clampProjectionMatrixCallback},
    {"NEAR_FAR_RATIO", Inherited::nearFarRatio},
    {"IMPOSTOR_ACTIVE", Inherited::impostorActive},
    {"DEPTH_SORT_IMPOSTOR_SPRITES", Inherited::depthSortImpostorSprites},
    {"IMPOSTOR_PIXEL_ERROR_THRESHOLD", Inherited::impostorPixelErrorThreshold},
    {"NUM_FRAMES_TO_KEEP_IMPOSTORS_SPRITES", Inherited::numFramesToKeepImpostorSprites},
    {"CULL_MASK", Inherited::cullMask},
    {"CULL_MASK_LEFT", Inherited::cullMaskLeft},
    {"CULL_MASK_RIGHT", Inherited::cullMaskRight},
    {"CLEAR_COLOR", Inherited::clearColor},
    {"CLEAR_MASK", Inherited::clearMask},
    {"LIGHTING_MODE", Inherited::lightingMode},
    {"LIGHT", Inherited::light},
    {"DRAW_BUFFER", Inherited::drawBuffer},
    {"READ_BUFFER", Inherited::readBuffer},
});

// On reading one of these settings, OpenSceneGraph stops inheriting it, unless InheritanceMask follows.
std::uint32_t changedSettings(const Camera& camera) {
    const Camera fresh;
    return (camera.clearMask != fresh.clearMask ? Inherited::clearMask : 0) |
           (camera.clearColor != fresh.clearColor ? Inherited::clearColor : 0) |
           (camera.drawBuffer != fresh.drawBuffer ? Inherited::drawBuffer : 0) |
           (camera.readBuffer != fresh.readBuffer ? Inherited::readBuffer : 0);
}

bool changesSettings(const Camera& camera) { return changedSettings(camera) != 0; }
void inheritUnchangedSettings(Camera& camera) { camera.inheritanceMask &= ~changedSettings(camera); }

bool hasOwnInheritance(const Camera& camera) {
    return (camera.inheritanceMask | changedSettings(camera)) != Inherited::all;
}

// OpenSceneGraph writes the format by name where it has one, but reads only a number.
void readFormat(InputStream& in, GlEnum& format) { in.line("InternalFormat", format); }
void writeFormat(OutputStream& out, GlEnum format) { out.line("InternalFormat", number(format)); }

constexpr layouts::TwoWay<readFormat, writeFormat> attachmentFormat;

void attachmentSamples(auto& io, auto& attachment) {
    io.line("MultisampleSamples", attachment.multisampleSamples);
    io.line("MultisampleColorSamples", attachment.multisampleColorSamples);
}

void attachmentBody(auto& io, auto& attachment) {
    using Kind = Camera::Attachment::Kind;
    io.line("Type", number(attachment.kind));
    switch (attachment.kind) {
        case Kind::None: break;
        case Kind::Format: attachmentFormat(io, attachment.internalFormat); break;
        case Kind::Image:
            io.items("Image", imageRecord(attachment.image));
            attachmentSamples(io, attachment);
            break;
        case Kind::Texture:
            io.items("Texture", attachment.texture);
            io.line("Level", attachment.level);
            io.line("Face", attachment.face);
            io.line("MipMapGeneration", attachment.mipmapGeneration);
            attachmentSamples(io, attachment);
            break;
    }
}

constexpr auto attachmentList = [](auto& io, auto& attachments) {
    io.list(attachments, [&](auto& attachment) {
        io.items("Attachment", named(attachment.component, bufferComponents));
        io.block([&] { attachmentBody(io, attachment); });
    });
};

constexpr auto stageAndNumber = [](auto& io, auto& order) { io.line(named(order.stage, renderStages), order.number); };

OSGSERIAL_WRAPPER(cameraWrapper, Camera, "osg::Camera", "osg::Object osg::Node osg::Group osg::Transform osg::Camera",
    OSGSERIAL_BOOL(AllowEventFocus, allowEventFocus),
    OSGSERIAL_FLAGS(ClearMask, clearMask, clearBits),
    OSGSERIAL_VEC4F(ClearColor, clearColor),
    OSGSERIAL_VEC4F(ClearAccum, clearAccum),
    OSGSERIAL_DOUBLE(ClearDepth, clearDepth),
    OSGSERIAL_INT(ClearStencil, clearStencil),
    OSGSERIAL_OBJECT(ColorMask, colorMask),
    OSGSERIAL_OBJECT(Viewport, viewport),
    OSGSERIAL_ENUM(TransformOrder, transformOrder, transformOrders),
    OSGSERIAL_ENUM(ProjectionResizePolicy, projectionResizePolicy, resizePolicies),
    OSGSERIAL_MATRIX(ProjectionMatrix, projectionMatrix),
    OSGSERIAL_MATRIX(ViewMatrix, viewMatrix),
    OSGSERIAL_USER(RenderOrder, renderOrder, stageAndNumber).always(),
    OSGSERIAL_GLENUM(DrawBuffer, drawBuffer),
    OSGSERIAL_GLENUM(ReadBuffer, readBuffer),
    OSGSERIAL_ENUM(RenderTargetImplementation, renderTarget, renderTargets),
    OSGSERIAL_USER(BufferAttachmentMap, attachments, attachmentList),
    OSGSERIAL_OBJECT(InitialDrawCallback, initialDrawCallback),
    OSGSERIAL_OBJECT(PreDrawCallback, preDrawCallback),
    OSGSERIAL_OBJECT(PostDrawCallback, postDrawCallback),
    OSGSERIAL_OBJECT(FinalDrawCallback, finalDrawCallback),
    OSGSERIAL_ENUM(InheritanceMaskActionOnAttributeSetting, inheritanceMaskAction, inheritanceMaskActions).since(123),
    OSGSERIAL_FLAGS(InheritanceMask, inheritanceMask, inheritanceBits).since(123)
        .writtenIf<changesSettings>().whenAbsent<inheritUnchangedSettings>().lostIf<hasOwnInheritance>(),
    OSGSERIAL_CUSTOM(Flags, ImplicitBufferAttachmentRenderMask, implicitBufferRenderMask, implicitBuffers).since(140),
    OSGSERIAL_CUSTOM(Flags, ImplicitBufferAttachmentResolveMask, implicitBufferResolveMask, implicitBuffers)
        .since(140));

OSGSERIAL_WRAPPER(clearNodeWrapper, ClearNode, "osg::ClearNode", "osg::Object osg::Node osg::Group osg::ClearNode",
    OSGSERIAL_BOOL(RequiresClear, requiresClear),
    OSGSERIAL_VEC4F(ClearColor, clearColor),
    OSGSERIAL_FLAGS(ClearMask, clearMask, clearBits));

}  // namespace

void addCameraWrappers(Registry& registry) { registry.add({cameraWrapper, clearNodeWrapper}); }

}  // namespace osgserial
