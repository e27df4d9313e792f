#include <osgserial/core/error.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/path_motion.h>
#include <osgserial/spatial/tessellation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "checks.h"

namespace osgserial {
namespace {

/// Returns whether it is fine. OpenGL takes matrices as floats.
bool checkMatrix(CheckContext& context, const Object& holder, const Matrix& matrix, const std::string& subject) {
    const auto fitsFloats = [](const Vec4d& row) {
        return std::max({std::abs(row.x), std::abs(row.y), std::abs(row.z), std::abs(row.w)}) <= FLT_MAX;
    };
    const bool isFiniteMatrix = std::ranges::all_of(matrix.rows, isFinite<Vec4d>);
    if (isFiniteMatrix && std::ranges::all_of(matrix.rows, fitsFloats)) return true;
    context.addProblem("not-finite", holder,
                       subject + (isFiniteMatrix ? " has a number that is too large to draw with" : " is not finite"));
    return false;
}

void checkPath(CheckContext& context, const AnimationPathCallback& callback) {
    if (!callback.animationPath) return;
    const auto& points = callback.animationPath->controlPoints;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!checkMatrix(context, callback, matrixAt(callback, points[i]), "control point " + std::to_string(i)))
            return;
    }
}

void checkHeightField(CheckContext& context, const HeightField& field) {
    const ArrayView heights = viewOf(field.heights.get()).value_or(ArrayView());
    const std::uint64_t needed = std::uint64_t{field.size.columns} * field.size.rows;
    if (heights.size < needed) {
        context.addProblem(
            "array-too-short", field,
            "it has " + std::to_string(heights.size) + " heights, and its grid needs " + std::to_string(needed));
    }
    if (const auto message = describeNonFinite(heights, "Heights")) context.addProblem("not-finite", field, *message);
    if (!isFinite(field.origin) || !isFinite(Vec2f{field.xInterval, field.yInterval}))
        context.addProblem("not-finite", field, "its origin or its intervals are not finite");
}

void checkShape(CheckContext& context, const Shape& shape) {
    if (dynamic_cast<const CompositeShape*>(&shape) != nullptr) return;  // Its parts are checked by themselves.
    if (const auto* field = dynamic_cast<const HeightField*>(&shape)) return checkHeightField(context, *field);
    TessellationHints coarsest;
    coarsest.detailRatio = FLT_MIN;
    const Surface surface = tessellate(shape, &coarsest);
    if (!std::ranges::all_of(surface.positions, isFinite<Vec3f>))
        context.addProblem("not-finite", shape, "its size or its place is not finite");

    const auto* mesh = dynamic_cast<const TriangleMesh*>(&shape);
    if (mesh == nullptr || !viewOf(mesh->vertices.get())) return;
    const std::size_t lost = viewOf(mesh->indices.get()).value_or(ArrayView()).size / 3 - surface.indices.size() / 3;
    if (lost > 0)
        context.addProblem("index-out-of-range", shape,
                           "triangles that use a vertex which is not there: " + std::to_string(lost));
}

void checkDetail(CheckContext& context) {
    Tessellator tessellate;
    for (const ShapeDrawable* drawable : context.index.all<ShapeDrawable>()) {
        try {
            if (drawable->tessellationHints && drawable->tessellationHints->detailRatio > 1) tessellate(*drawable);
        } catch (const Error& error) {
            return context.addProblem("too-detailed", *drawable, error.diagnostic().message);
        }
    }
}

}  // namespace

void checkPlacement(CheckContext& context) {
    const ObjectIndex& index = context.index;
    for (const auto* node : index.all<Transform>()) checkMatrix(context, *node, localMatrixOf(*node), "its matrix");
    for (const auto* callback : index.all<AnimationPathCallback>()) checkPath(context, *callback);
    for (const auto* shape : index.all<Shape>()) checkShape(context, *shape);
    checkDetail(context);
    for (const auto* billboard : index.all<Billboard>()) {
        if (!std::ranges::all_of(billboard->positions, isFinite<Vec3d>))
            context.addProblem("not-finite", *billboard, "one of its positions is not finite");
    }
    for (const auto* text : index.all<text::TextBase>()) {
        if (!isFinite(text->position) || !std::isfinite(text->characterSize.height))
            context.addProblem("not-finite", *text, "its size or its place is not finite");
    }
}

}  // namespace osgserial
