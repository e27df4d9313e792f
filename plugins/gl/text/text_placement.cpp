#include "text/text_placement.h"

#include <osgserial/spatial/transforms.h>

namespace osgserial::gl {
namespace {

using SizeMode = text::TextBase::SizeMode;

/// The lengths in the eye's coordinates that cover a pixel's width and height at that point.
Vec2d exactPixelSizeAt(const Vec3d& point, const Frustum& frustum) {
    const auto& [x, y, z, w] = frustum.projection().rows;
    const double divisor = point.x * x.w + point.y * y.w + point.z * z.w + w.w;
    return {2 * divisor / (std::hypot(x.x, x.y) * frustum.viewport().width),
            2 * divisor / (std::hypot(y.x, y.y) * frustum.viewport().height)};
}

}  // namespace

TextPlacement::TextPlacement(const text::TextBase& text, const Rectangle& frame, float depth)
    : text_(text),
      box_{{frame.left, frame.bottom, depth != 0 ? -1.0 : 0.0}, {frame.right, frame.top, 0}},
      depth_(depth) {}

bool TextPlacement::followsEye() const {
    return text_.autoRotateToScreen || text_.characterSizeMode == SizeMode::Screen;
}

Matrix TextPlacement::turned() const {
    const Vec2f em = emSizeOf(text_);
    return scalingMatrix({em.x, em.y, depth_ != 0 ? depth_ : em.y}) * rotationMatrix(text_.rotation);
}

Extent TextPlacement::extent() const {
    Extent around = transformed(extentOf(box_), turned());
    if (text_.autoRotateToScreen) around = swept(around);
    if (text_.characterSizeMode == SizeMode::Screen) around = extentOf(BoundingSphered{{}, 0});
    return transformed(around, Matrix::translation(inDoubles(text_.position)));
}

// As in OpenSceneGraph, only a text that turns to the screen sheds the scale of the transforms above it.
std::optional<Matrix> TextPlacement::modelViewIn(const CullState& outer) const {
    const Vec3d position = inDoubles(text_.position);
    const Matrix anchor = text_.autoRotateToScreen ? Matrix::translation(outer.toEye(position))
                                                   : Matrix::translation(position) * outer.modelView;
    Matrix local = turned();
    if (text_.characterSizeMode != SizeMode::Object) {
        const Vec2d pixel = exactPixelSizeAt(outer.toEye(position), *outer.frustum);
        if (!(pixel.y > 0)) return std::nullopt;
        const Vec3d perPixel{pixel.x, pixel.y, pixel.y};
        const double capped = std::min(text_.fontResolution.y * perPixel.y / std::abs(text_.characterSize.height), 1.0);
        local = local *
                scalingMatrix(text_.characterSizeMode == SizeMode::Screen ? perPixel : Vec3d{capped, capped, capped});
    }
    const Matrix modelView = local * anchor;
    const BoundingSphered seen = transformed(extentOf(box_), modelView).sphere;
    if (!(seen.radius >= 0) || !outer.frustum->sees(seen.center, seen.radius)) return std::nullopt;
    return modelView;
}

double TextPlacement::pixelsPerEmIn(const CullState& placed) const {
    const double emHeight = lengthOf(transformDirection({0, 1, 0}, placed.modelView));
    double most = 0;
    for (const double x : {box_.minimum.x, box_.maximum.x}) {
        for (const double y : {box_.minimum.y, box_.maximum.y}) {
            const double pixel = exactPixelSizeAt(placed.toEye({x, y, 0}), *placed.frustum).y;
            most = std::max(most, emHeight / std::max(pixel, 0.0));
        }
    }
    return most;
}

}  // namespace osgserial::gl
