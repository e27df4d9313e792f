#include <osgserial/editing/reprojection.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/roles.h>

#include <algorithm>

namespace osgserial::edit {

Ref<Node> placedAt(const Registry& registry, CommonOrigin& origin, Document scene,
                   const std::optional<Georeference>& own) {
    const PointMap move = origin.reprojectionFrom(own);
    if (!move) return origin.place(asNode(scene.root), own);
    origin.largestError = std::max(origin.largestError, reproject(registry, scene, move));
    return asNode(scene.root);
}

bool overlay(const Registry& registry, Document& first, const Georeference& firstPlace, Document& second,
             const Georeference& secondPlace, const std::function<void(const Warning&)>& onWarning) {
    if (offsetBetween(secondPlace, firstPlace) == Vec3d()) return false;
    const double unseen = Extents().of(worldOf(first.root)).sphere.radius / 4000;
    CommonOrigin atFirst(firstPlace), atSecond(secondPlace);
    const Ref<Node> movedSecond = placedAt(registry, atFirst, second, secondPlace);
    const Ref<Node> movedFirst =
        atFirst.largestError > unseen ? placedAt(registry, atSecond, first, firstPlace) : nullptr;
    const bool movesFirst = movedFirst && atSecond.largestError < atFirst.largestError;
    (movesFirst ? first : second).root = movesFirst ? movedFirst : movedSecond;
    (movesFirst ? atSecond : atFirst).report(onWarning, unseen);
    return true;
}

}  // namespace osgserial::edit
