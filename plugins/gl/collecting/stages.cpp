#include "collecting/stages.h"

#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/transforms.h>

namespace osgserial::gl {

void startStage(DrawList& list, CullState& inner) {
    inner.bin = &list.bins.emplace_back();
    inner.stage =
        &list.stages.emplace_back(Stage{.outer = inner.stage, .bin = inner.bin, .viewport = inner.frustum->viewport()});
    inner.shadows = nullptr;
    inner.binInForce = {};
}

bool enterCamera(const Camera& camera, const Matrix& viewMatrix, DrawList& list, CullState& inner) {
    using Order = Camera::RenderOrder::Stage;
    if (inner.stage->purpose != Stage::Purpose::View) return false;
    const CullState outer = inner;
    inner.shadows = nullptr;
    const auto joined = [&](const Matrix& own, const Matrix& above) {
        if (camera.referenceFrame != ReferenceFrame::Relative) return own;
        return camera.transformOrder == Camera::TransformOrder::PreMultiply ? own * above : above * own;
    };
    inner.setModelView(joined(viewMatrix, outer.modelView));
    inner.frustum = &list.frustums.emplace_back(joined(camera.projectionMatrix, outer.frustum->projection()),
                                                camera.viewport ? camera.viewport->area : outer.frustum->viewport());
    if (camera.renderOrder.stage == Order::NestedRender) return true;

    startStage(list, inner);
    Stage& stage = *inner.stage;
    if (drawsOffscreen(camera)) stage.attachments = camera.attachments;
    const bool inheritsColor =
        (camera.inheritanceMask & Camera::InheritanceBits::clearColor) != 0 && camera.clearColor == Vec4f{0, 0, 0, 1};
    stage.clearColor = inheritsColor ? outer.stage->clearColor : camera.clearColor;
    stage.clearMask = camera.clearMask;
    stage.clearDepth = camera.clearDepth;
    stage.clearStencil = camera.clearStencil;
    stage.fromOuterEye = inverseOf(outer.modelView).value_or(Matrix()) * inner.modelView;
    (camera.renderOrder.stage == Order::PreRender ? outer.stage->before : outer.stage->after)
        .emplace(camera.renderOrder.number, &stage);
    return true;
}

bool enterProjection(const Projection& node, DrawList& list, CullState& inner) {
    if (inner.stage->purpose != Stage::Purpose::View) return false;
    inner.frustum = &list.frustums.emplace_back(node.matrix, inner.frustum->viewport());
    return true;
}

void enterClearNode(const ClearNode& node, const DrawList& list, const FrameSettings& settings, CullState& inner) {
    if (inner.stage->purpose != Stage::Purpose::View) return;
    const bool isMain = inner.stage == &list.stages.front();
    if (!isMain) inner.stage->clearMask = node.requiresClear ? node.clearMask : 0;
    if (isMain && settings.background.w == 0) return;
    // A new framebuffer that is never cleared is black.
    const bool setsColor = node.requiresClear && (node.clearMask & ClearBits::color) != 0;
    inner.stage->clearColor = setsColor ? node.clearColor : Vec4f{0, 0, 0, 1};
}

}  // namespace osgserial::gl
