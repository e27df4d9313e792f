#include <osgserial/meaning/box_builder.h>
#include <osgserial/meaning/children.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>

#include <algorithm>

namespace osgserial {
namespace {

/// The sphere lies around the boards as they stand in the file, and the box holds them however they turn.
Extent aroundBoards(const Node& billboard, std::span<const Extent> parts) {
    Extent whole;
    std::vector<BoundingBoxd> boards;
    for (std::size_t child = 0; child < parts.size(); ++child) {
        if (isEmpty(parts[child].box)) continue;
        const Matrix placed = Matrix::translation(positionOfChild(billboard, child));
        boards.push_back(transformBox(parts[child].box, placed));
        enclose(whole.box, transformed(swept(parts[child]), placed).box);
    }
    auto& [center, radius] = whole.sphere;
    for (const BoundingBoxd& board : boards)
        center = center + middleOf(board) * (1 / static_cast<double>(boards.size()));
    for (const BoundingBoxd& board : boards)
        radius = std::max(radius, lengthOf(componentMax(center - board.minimum, board.maximum - center)));
    return whole;
}

template <class Loader>
void addStatedBound(const Node& node, Extent& extent) {
    const auto& loader = static_cast<const Loader&>(node);
    const Extent stated = extentOf(loader.userBound);
    if (loader.centerMode == CenterMode::BoundingSphereCenter || isEmpty(stated.box)) return;
    extent.sphere =
        loader.centerMode == CenterMode::UserDefinedCenter ? stated.sphere : enclosing({stated, extent}).sphere;
    if (isEmpty(extent.box)) extent.box = stated.box;
}

/// Grows just enough, towards the light.
void addLight(const LightSource& source, BoundingSphered& sphere) {
    const std::optional<Vec3d> point = positionOf(source);
    if (!point) return;
    if (sphere.radius < 0) sphere = {*point, 0};
    const double growth = std::max(0.0, lengthOf(*point - sphere.center) - sphere.radius) / 2;
    sphere = {sphere.center + normalized(*point - sphere.center) * growth, sphere.radius + growth};
}

}  // namespace

Extent extentOf(const BoundingBoxd& box) {
    if (isEmpty(box) || !isFinite(box.maximum - box.minimum)) return {};
    return {box, {middleOf(box), lengthOf(box.maximum - box.minimum) / 2}, true};
}

Extent extentOf(const BoundingSphered& sphere) {
    const Vec3d reach{sphere.radius, sphere.radius, sphere.radius};
    if (!(sphere.radius >= 0) || !isFinite(sphere.center + reach)) return {};
    return {{sphere.center - reach, sphere.center + reach}, sphere};
}

Extent extentOf(const Geometry& geometry) { return extentOf(boxOf(geometry)); }

Extent transformed(const Extent& extent, const Matrix& matrix) {
    if (extent.sphere.radius < 0) return {};
    const BoundingBoxd box = isEmpty(extent.box) ? extent.box : transformBox(extent.box, matrix);
    const BoundingSphered sphere{transformPoint(extent.sphere.center, matrix),
                                 extent.sphere.radius * largestScaleOf(matrix)};
    return isFinite(box.maximum) && isFinite(sphere.center) ? Extent{box, sphere} : Extent();
}

Extent swept(const Extent& extent) {
    if (isEmpty(extent.box)) return {};
    return extentOf(BoundingSphered{{}, lengthOf(extent.sphere.center) + extent.sphere.radius});
}

Extent enclosing(const std::vector<Extent>& parts) {
    if (parts.size() == 1) return parts.front();
    Extent whole;
    BoundingBoxd aroundSpheres;
    for (const Extent& part : parts) {
        enclose(whole.box, part.box);
        enclose(aroundSpheres, part.isBox ? part.box : extentOf(part.sphere).box);
    }
    if (isEmpty(aroundSpheres)) return {};
    auto& [center, radius] = whole.sphere;
    center = middleOf(aroundSpheres);
    for (const Extent& part : parts) {
        if (part.sphere.radius >= 0)
            radius = std::max(radius, lengthOf(part.sphere.center - center) + part.sphere.radius);
    }
    return whole;
}

Extent extentAround(const Node& node, NodeRole role, std::vector<Extent>& parts, std::span<const Matrix> poses) {
    if (role == NodeRole::Projection || (!poses.empty() && isAbsolute(node))) return {};
    Extent extent = role == NodeRole::Billboard ? aroundBoards(node, parts) : enclosing(parts);
    const bool isGeode = role == NodeRole::Group && typeid(node) == typeid(Geode);
    if (isGeode || role == NodeRole::Geometry) extent = extentOf(extent.box);
    extent.isBox = extent.isBox && (role == NodeRole::Geometry || role == NodeRole::Shape || role == NodeRole::Text);
    if (role == NodeRole::LightSource) addLight(static_cast<const LightSource&>(node), extent.sphere);
    if (!poses.empty()) {
        parts.clear();
        for (const Matrix& pose : poses) parts.push_back(transformed(extent, pose));
        extent = enclosing(parts);
    }
    if (node.initialBound) extent = enclosing({extent, extentOf(*node.initialBound)});
    if (role == NodeRole::Lod || role == NodeRole::PagedLod) addStatedBound<LOD>(node, extent);
    if (role == NodeRole::Proxy) addStatedBound<ProxyNode>(node, extent);
    return extent;
}

const Extent& Extents::of(const Ref<Node>& root) {
    struct Level {
        Ref<Node> node;
        Children children;
        std::vector<Extent> parts = {};
    };
    std::vector<Level> path;
    const auto enter = [&](const Ref<Node>& node) {
        const bool isNew = known_.try_emplace(node).second;  // It stays empty for a cycle that leads back.
        if (isNew) path.push_back({node, Children(*node, classes_.of(*node))});
        return isNew;
    };
    for (enter(root); !path.empty();) {
        auto& [node, children, parts] = path.back();
        const NodeClass& kind = classes_.of(*node);
        if (const std::size_t next = parts.size(); next < children.size()) {
            const bool isOff = kind.role == NodeRole::Switch && !isSwitchedOn(*node, kind.role, next);
            const Ref<Node> child = isOff ? nullptr : children[next];
            if (!child || !enter(child)) parts.push_back(child ? known_[child] : Extent());
            continue;
        }
        if (const BoundingBoxd content = contentBoxOf(*node); !isEmpty(content)) parts.push_back(extentOf(content));
        const Matrix pose = localMatrixOf(*node);
        known_[node] = extentAround(*node, kind.role, parts, {&pose, isTransform(kind.role) ? 1U : 0U});
        path.pop_back();
    }
    return known_[root];
}

}  // namespace osgserial
