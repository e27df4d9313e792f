#include "index_nodes.h"

#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <limits>

namespace osgserial::overview {

Ref<Node> placedBy(const Matrix& matrix, Ref<Node> node) {
    if (!node || matrix == Matrix()) return node;
    const auto transform = make<MatrixTransform>();
    transform->dataVariance = DataVariance::Static;
    transform->matrix = matrix;
    transform->children = {std::move(node)};
    return transform;
}

Ref<Node> proxyFor(const Ref<Node>& placedLoader, const std::string& folder) {
    const Ref<PagedLOD> loader = as<PagedLOD>(placedLoader);
    if (!loader) return placedBy(localMatrixOf(*placedLoader), proxyFor(as<Group>(placedLoader)->children[0], folder));
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {folder + loader->fileNames.front()};
    proxy->userBound = loader->userBound;
    return proxy;
}

Ref<Node> pagedLevel(const Ref<Node>& mesh, double error, const Ref<Node>& parts, const std::string& fileOfParts) {
    constexpr float unlimited = std::numeric_limits<float>::max();
    Extents extents;
    const auto level = make<PagedLOD>();
    if (mesh) {
        level->userBound = enclosing({extents.of(mesh), extents.of(parts)}).sphere;
        // A range counts from the centre, and the error from the nearest part.
        const double radius = level->userBound.radius;
        const auto distance = static_cast<float>(radius + measureAtError(level->rangeMode, error, radius));
        level->children = {mesh};
        level->fileNames = {"", fileOfParts};
        level->ranges = {{distance, unlimited}, {0, distance}};
    } else {
        level->userBound = extents.of(parts).sphere;
        level->fileNames = {fileOfParts};
        level->ranges = {{0, unlimited}};
    }
    level->priorities.resize(level->ranges.size());
    return level;
}

}  // namespace osgserial::overview
