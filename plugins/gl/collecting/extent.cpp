#include "collecting/extent.h"

#include <osgserial/math/boxes.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <span>

namespace osgserial::gl {
namespace {

template <class T>
void growBox(BoundingBox<T>& box, const Vec3<T>& point) {
    if (!isFinite(point)) return;
    const auto &low = box.minimum, &high = box.maximum;
    box = {{std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
           {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
}

/// The common case, several times as fast as the general one.
void growByIndexed(BoundingBoxd& box, const std::vector<Vec3f>& points, const ArrayView& indices) {
    BoundingBoxf used;
    withNumberType(indices.type, [&](auto zero) {
        for (const auto index : std::span(static_cast<const decltype(zero)*>(indices.data), indices.size)) {
            const auto at = static_cast<std::size_t>(index);  // NOLINT(bugprone-signed-char-misuse): it is a number
            if (at < points.size()) growBox(used, points[at]);
        }
    });
    if (used == BoundingBoxf()) return;
    growBox(box, inDoubles(used.minimum));
    growBox(box, inDoubles(used.maximum));
}

}  // namespace

Extent extentOf(const BoundingBoxd& box) {
    if (isEmpty(box) || !isFinite(box.maximum - box.minimum)) return {};
    return {box, {middleOf(box), lengthOf(box.maximum - box.minimum) / 2}};
}

Extent extentOf(const BoundingSphered& sphere) {
    const Vec3d reach{sphere.radius, sphere.radius, sphere.radius};
    if (!(sphere.radius >= 0) || !isFinite(sphere.center + reach)) return {};
    return {{sphere.center - reach, sphere.center + reach}, sphere};
}

Extent extentOf(const Geometry& geometry) {
    const VertexPositions positions(geometry);
    const auto* plain = geometry.oldStyleUses.empty() ? dynamic_cast<const Vec3Array*>(positions.array()) : nullptr;
    BoundingBoxd box;
    const auto add = [&](std::int64_t vertex) {
        if (const std::optional<Vec3d> position = positions.find(vertex)) growBox(box, *position);
    };
    for (const PrimitiveRun& run : runsOf(geometry)) {
        if (run.indices && plain != nullptr && run.firstVertex == 0) {
            growByIndexed(box, plain->elements, *run.indices);
        } else if (run.indices) {
            for (std::uint64_t i = 0; i < run.count; ++i) add(run.vertex(i));
        } else {
            const std::int64_t end = std::min(run.vertex(run.count), static_cast<std::int64_t>(positions.size()));
            for (std::int64_t vertex = std::max<std::int64_t>(run.firstVertex, 0); vertex < end; ++vertex) add(vertex);
        }
    }
    return extentOf(box);
}

double largestScaleOf(const Matrix& matrix) {
    const auto square = [](const Vec4d& row) { return row.x * row.x + row.y * row.y + row.z * row.z; };
    return std::sqrt(std::max({square(matrix.rows[0]), square(matrix.rows[1]), square(matrix.rows[2])}));
}

Extent transformed(const Extent& extent, const Matrix& matrix) {
    if (isEmpty(extent.box)) return {};
    const BoundingBoxd box = transformBox(extent.box, matrix);
    if (!isFinite(box.maximum)) return {};
    return {box, {transformPoint(extent.sphere.center, matrix), extent.sphere.radius * largestScaleOf(matrix)}};
}

Extent swept(const Extent& extent) {
    if (isEmpty(extent.box)) return {};
    return extentOf(BoundingSphered{{}, lengthOf(extent.sphere.center) + extent.sphere.radius});
}

Extent enclosing(const std::vector<Extent>& parts) {
    if (parts.size() == 1) return parts.front();
    Extent whole;
    BoundingBoxd centers;
    for (const Extent& part : parts) {
        if (isEmpty(part.box)) continue;
        growBox(whole.box, part.box.minimum);
        growBox(whole.box, part.box.maximum);
        growBox(centers, part.sphere.center);
    }
    whole.sphere.center = middleOf(centers);
    for (const Extent& part : parts) {
        if (isEmpty(part.box)) continue;
        const double reach = lengthOf(part.sphere.center - whole.sphere.center) + part.sphere.radius;
        whole.sphere.radius = std::max(whole.sphere.radius, reach);
    }
    return whole;
}

}  // namespace osgserial::gl
