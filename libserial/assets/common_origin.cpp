#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/map_projection.h>
#include <osgserial/math/matrices.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

namespace osgserial {

std::optional<Vec3d> offsetBetween(const Georeference& from, const Georeference& to) {
    const Vec3d offset = from.origin - to.origin;
    const bool isSideways = offset.x != 0 || offset.y != 0;
    if (!isSameSystem(from.system, to.system) || (isSideways && hasOriginInDegrees(from) && hasOriginInDegrees(to)))
        return std::nullopt;
    return offset;
}

PointMap mapBetween(const Georeference& from, const Georeference& to) try {
    if (const std::optional<Vec3d> offset = offsetBetween(from, to)) {
        return [offset = *offset](std::span<Vec3d> points) {
            for (Vec3d& point : points) point += offset;
        };
    }
    const MapProjection source(from), target(to);
    if (!source.isOnEarth() || !target.isOnEarth())
        throw Error(ErrorCode::Unsupported, "one is local; give that survey its place first, or take one at a time");
    return [source, target](std::span<Vec3d> points) {
        source.toEarth(points);
        target.fromEarth(points);
    };
} catch (const Error& error) {
    throw Error(error.code(), "the surveys have different reference systems, " + inQuotes(to.system) + " and " +
                                  inQuotes(from.system) + ", and " + error.diagnostic().message);
}

Matrix placementOf(const BoundingBoxd& box, const Georeference& from, const Georeference& to) {
    return CommonOrigin(to).fitFor(box, from).matrix;
}

Ref<Node> belowTransform(Ref<Node> node, const Matrix& matrix) {
    if (matrix == Matrix()) return node;
    auto transform = make<MatrixTransform>();
    transform->dataVariance = DataVariance::Static;
    transform->matrix = matrix;
    transform->children = {std::move(node)};
    if (std::abs(largestScaleOf(matrix) - 1) > 0.01) {
        transform->stateSet = make<StateSet>();
        transform->stateSet->modes.push_back({GlEnum::Normalize});
    }
    return transform;
}

const CommonOrigin::Way* CommonOrigin::wayFrom(const std::optional<Georeference>& own) {
    if (!own) return nullptr;
    if (!georeference) georeference = own;
    if (const auto known = std::ranges::find(ways_, *own, &Way::from); known != ways_.end()) return &*known;
    const std::optional<Vec3d> offset = offsetBetween(*own, *georeference);
    return &ways_.emplace_back(Way{*own, offset, offset ? PointMap() : mapBetween(*own, *georeference)});
}

PointMap CommonOrigin::reprojectionFrom(const std::optional<Georeference>& own) {
    const Way* way = wayFrom(own);
    return way != nullptr ? way->move : PointMap();
}

AffineFit CommonOrigin::fitFor(const BoundingBoxd& box, const std::optional<Georeference>& own) {
    const Way* way = wayFrom(own);
    if (way == nullptr) return {};
    return way->offset ? AffineFit{Matrix::translation(*way->offset)} : affineWithin(box, way->move);
}

Ref<Node> CommonOrigin::place(Ref<Node> node, const std::optional<Georeference>& own) {
    const AffineFit fit = fitFor(reprojectionFrom(own) ? worldBounds(NodeGraph(node)) : BoundingBoxd(), own);
    largestError = std::max(largestError, fit.error);
    return belowTransform(std::move(node), fit.matrix);
}

void CommonOrigin::report(const std::function<void(const Warning&)>& onWarning, double allowed) const {
    if (!onWarning) return;
    std::set<std::string> messages;
    for (const Way& way : ways_) {
        if (way.offset) continue;
        for (const Georeference& each : {way.from, *georeference}) {
            // An origin near 0,0 need not be anywhere, and the scene's own points are not known here.
            if (std::hypot(each.origin.x, each.origin.y) < 10000 && !hasOriginInDegrees(each)) continue;
            for (const std::string& doubt : MapProjection(each).warnings()) messages.insert(doubt);
        }
    }
    if (largestError > std::max(allowed, allowedError)) {
        messages.insert("a part in another reference system is placed as a whole, and up to " +
                        std::to_string(std::lround(largestError * 100)) +
                        " cm off at its edges; convert --lod places every vertex of a paged one");
    }
    for (const std::string& message : messages) onWarning({message});
}

}  // namespace osgserial
