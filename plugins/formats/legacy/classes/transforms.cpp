// Nodes that change coordinates, cameras among them.

#include <osgserial/scene/camera.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

constexpr auto transformFrames = relativeOrAbsolute + sequence(ReferenceFrame::Relative, "RELATIVE_RF", "ABSOLUTE_RF",
                                                               "ABSOLUTE_RF_INHERIT_VIEWPOINT");

void matrixTransformFields(Fields& io, MatrixTransform& transform) {
    transformFields(io, transform);
    io.matrix("Matrix", transform.matrix);
}

void attitudeFields(Fields& io, PositionAttitudeTransform& transform) {
    transformFields(io, transform);
    io.field("position", transform.position);
    io.field("attitude", transform.attitude);
    io.field("scale", transform.scale);
    io.field("pivotPoint", transform.pivotPoint);
}

void autoTransformFields(Fields& io, AutoTransform& transform) {
    constexpr auto noRotation = AutoTransform::AutoRotateMode::NoRotation;
    transformFields(io, transform);
    io.field("position", single(transform.position));
    io.field("rotation", transform.rotation);
    io.field("scale", single(transform.scale));
    io.fieldIf(transform.minimumScale != 0, "minimumScale", single(transform.minimumScale));
    io.fieldIf(transform.maximumScale <= std::numeric_limits<float>::max(), "maximumScale",
               single(transform.maximumScale));
    io.field("pivotPoint", single(transform.pivotPoint));
    io.field("autoUpdateEyeMovementTolerance", transform.autoUpdateEyeMovementTolerance);
    io.oldField("autoRotateToScreen", named(transform.autoRotateMode, sequence(noRotation, "FALSE", "TRUE")));
    io.field("autoRotateMode", named(transform.autoRotateMode,
                                     sequence(noRotation, "NO_ROTATION", "ROTATE_TO_SCREEN", "ROTATE_TO_CAMERA")));
    io.field("autoScaleToScreen", transform.autoScaleToScreen);
    io.oldField("autoScaleTransistionWidthRatio", transform.autoScaleTransitionWidthRatio);
    io.field("autoScaleTransitionWidthRatio", transform.autoScaleTransitionWidthRatio);
}

void cameraViewFields(Fields& io, CameraView& view) {
    transformFields(io, view);
    io.field("position", view.position);
    io.field("attitude", view.attitude);
    io.field("fieldOfView", view.fieldOfView);
    io.field("fieldOfViewMode", named(view.fieldOfViewMode, sequence(CameraView::FieldOfViewMode::Unconstrained,
                                                                     "UNCONSTRAINED", "HORIZONTAL", "VERTICAL")));
    io.field("focalLength", view.focalLength);
}

constexpr auto bufferComponents =
    sequence(Camera::BufferComponent::Depth, "DEPTH_BUFFER", "STENCIL_BUFFER", "PACKED_DEPTH_STENCIL_BUFFER",
             "COLOR_BUFFER", "COLOR_BUFFER0", "COLOR_BUFFER1", "COLOR_BUFFER2", "COLOR_BUFFER3", "COLOR_BUFFER4",
             "COLOR_BUFFER5", "COLOR_BUFFER6", "COLOR_BUFFER7", "COLOR_BUFFER8", "COLOR_BUFFER9", "COLOR_BUFFER10",
             "COLOR_BUFFER11", "COLOR_BUFFER12", "COLOR_BUFFER13", "COLOR_BUFFER14", "COLOR_BUFFER15");

bool cameraAttachment(Fields& io, Camera::Attachment& attachment) {
    using Kind = Camera::Attachment::Kind;
    if (attachment.image) io.lose("images attached to cameras");
    if (attachment.multisampleSamples != 0) io.lose("multisampling of camera attachments");
    return io.block("bufferComponent", {named(attachment.component, bufferComponents)}, [&] {
        io.field("internalFormat", Value(Value::Kind::Numbers, &attachment.internalFormat).as(Value::Style::BareHex));
        io.object(attachment.texture);
        io.field("level", attachment.level);
        io.field("face", attachment.face);
        io.field("mipMapGeneration", attachment.mipmapGeneration);
        const bool hasFormat = attachment.internalFormat != GlEnum::Zero;
        io.set(attachment.kind, hasFormat ? Kind::Format : attachment.texture ? Kind::Texture : Kind::None);
    });
}

constexpr auto transformOrders = sequence(Camera::TransformOrder::PreMultiply, "PRE_MULTIPLY", "POST_MULTIPLY") +
                                 sequence(Camera::TransformOrder::PreMultiply, "PRE_MULTIPLE", "POST_MULTIPLE");
constexpr auto renderStages =
    sequence(Camera::RenderOrder::Stage::PreRender, "PRE_RENDER", "NESTED_RENDER", "POST_RENDER");
constexpr auto renderTargets = sequence(Camera::RenderTarget::FrameBufferObject, "FRAME_BUFFER_OBJECT",
                                        "PIXEL_BUFFER_RTT", "PIXEL_BUFFER", "FRAME_BUFFER", "SEPARATE_WINDOW");

/// A camera no longer inherits what a file gives it.
void cameraClearFields(Fields& io, Camera& camera) {
    const Camera fresh;
    std::uint32_t ownBits = 0;
    const auto ownField = [&](std::string_view key, const Value& value, bool isChanged, std::uint32_t bit) {
        if (io.fieldIf(isChanged || (camera.inheritanceMask & bit) == 0, key, value)) ownBits |= bit;
    };
    ownField("clearColor", camera.clearColor, camera.clearColor != fresh.clearColor,
             Camera::InheritanceBits::clearColor);
    ownField("clearMask", hexadecimal(camera.clearMask), camera.clearMask != fresh.clearMask,
             Camera::InheritanceBits::clearMask);
    if (io.wants((camera.inheritanceMask | ownBits) == Camera::InheritanceBits::all))
        io.set(camera.inheritanceMask, camera.inheritanceMask & ~ownBits);
}

void cameraFields(Fields& io, Camera& camera) {
    transformFields(io, camera);
    cameraClearFields(io, camera);
    io.object(camera.colorMask);
    io.object(camera.viewport);
    io.field("transformOrder", named(camera.transformOrder, transformOrders));
    io.matrix("ProjectionMatrix", camera.projectionMatrix);
    io.matrix("ViewMatrix", camera.viewMatrix);
    io.field("renderOrder", named(camera.renderOrder.stage, renderStages));
    if (camera.renderOrder.number != 0) io.lose("numbers in the render order of cameras");
    io.field("renderTargetImplementation", named(camera.renderTarget, renderTargets));
    // OpenSceneGraph writes these, and never reads them.
    for (const std::string_view key : {"renderTargetFallback", "drawBuffer", "readBuffer"}) io.skip(key);
    io.each(camera.attachments, [&](Camera::Attachment& attachment) { return cameraAttachment(io, attachment); });
}

void projectionFields(Fields& io, Projection& projection) {
    nodeFields(io, projection);
    io.matrix("Matrix", projection.matrix);
}

void ellipsoidFields(Fields& io, EllipsoidModel& model) {
    objectFields(io, model);
    io.field("RadiusEquator", model.radiusEquator);
    io.field("RadiusPolar", model.radiusPolar);
}

void coordinateSystemFields(Fields& io, CoordinateSystemNode& node) {
    nodeFields(io, node);
    coordinateSystemOf(io, node);
}

void billboardFields(Fields& io, Billboard& billboard) {
    geodeFields(io, billboard);
    io.field("Mode", named(billboard.mode, sequence(Billboard::Mode::PointRotationEye, "POINT_ROT_EYE",
                                                    "POINT_ROT_WORLD", "AXIAL_ROT")));
    io.field("Axis", billboard.axis);
    io.field("Normal", billboard.normal);
    io.numbers("Positions", {countOf(billboard.positions.size())}, {billboard.positions, Value::Style::Single});
    if (io.isEnding() && billboard.positions.size() < billboard.drawables.size())
        billboard.positions.resize(billboard.drawables.size());
}

}  // namespace

void transformFields(Fields& io, Transform& transform) {
    nodeFields(io, transform);
    io.oldField("Type", named(transform.dataVariance, sequence(DataVariance::Dynamic, "DYNAMIC", "STATIC")));
    io.field("referenceFrame", named(transform.referenceFrame, transformFrames));
}

void coordinateSystemOf(Fields& io, CoordinateSystemNode& node) {
    io.field("Format", node.format);
    io.field("CoordinateSystem", node.coordinateSystem);
    io.object(node.ellipsoidModel);
}

Family transformClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Transform, withChildren<transformFields>>("Transform"),
        classOf<MatrixTransform, withChildren<matrixTransformFields>>("MatrixTransform"),
        classOf<MatrixTransform, withChildren<matrixTransformFields>>("DCS"),
        classOf<PositionAttitudeTransform, withChildren<attitudeFields>>("PositionAttitudeTransform"),
        classOf<AutoTransform, withChildren<autoTransformFields>>("AutoTransform"),
        classOf<CameraView, withChildren<cameraViewFields>>("CameraView"),
        classOf<Camera, withChildren<cameraFields>>("Camera"),
        classOf<Camera, withChildren<cameraFields>>("CameraNode"),
        classOf<Projection, withChildren<projectionFields>>("Projection"),
        classOf<EllipsoidModel, ellipsoidFields>("EllipsoidModel"),
        classOf<CoordinateSystemNode, withChildren<coordinateSystemFields>>("CoordinateSystemNode"),
        classOf<Billboard, billboardFields>("Billboard"),
    };
    return classes;
}

}  // namespace osgserial::legacy
