#include "viewer/model/probing.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/spatial/picking.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "gl/collecting/collector.h"

namespace osgserial::viewer {
namespace {

/// Such as the lid that a terrain draws over a hole, for the stencil alone.
bool writesNoColor(const gl::State& state) {
    return std::ranges::any_of(state.attributes, [](const auto& setting) {
        const auto* mask = dynamic_cast<const ColorMask*>(setting.value.object);
        return mask != nullptr && !mask->red && !mask->green && !mask->blue;
    });
}

/// The child that is this node, and its position.
std::pair<const gl::DrawNode*, std::size_t> childEntryOf(const gl::DrawGraph& graph, const gl::DrawNode& parent,
                                                         const Node& node) {
    const std::span<const std::uint32_t> children = graph.childrenOf(parent);
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
        if (children[slot] != gl::DrawGraph::gap && graph[children[slot]].node == &node)
            return {&graph[children[slot]], slot};
    }
    return {nullptr, 0};
}

BoundingBoxd boxAroundChildren(const gl::DrawGraph& graph, const gl::DrawNode& parent) {
    std::vector<gl::Extent> parts;
    for (const std::uint32_t child : graph.childrenOf(parent)) {
        if (child != gl::DrawGraph::gap) parts.push_back(graph[child].extent);
    }
    return gl::enclosing(parts).box;
}

}  // namespace

void forEachItemInView(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                       const gl::ItemListener& listener) {
    const Matrix own = projectionMatrixOf(view, 1.0 * settings.width / settings.height, 1, 2);
    renderer.survey(view, settings, [&](const gl::DrawItem& item, const BoundingBoxd& box, const auto& path) {
        const Matrix& projection = item.lens->projection();
        const bool isInThisView = projection.rows[0] == own.rows[0] && projection.rows[1] == own.rows[1];
        if (isInThisView && !writesNoColor(*item.state)) listener(item, box, path);
    });
}

BoundingBoxd PlacedBox::inWorld() const { return gl::transformed(gl::extentOf(box), toWorld).box; }

std::optional<Pick> pickAt(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                           const PicturePoint& place) {
    constexpr double reachInPixels = 4;
    const double halfHeight = std::tan(view.fieldOfView * std::numbers::pi / 360);
    const PickingRay fromEye{
        {}, {place.x * halfHeight, place.y * halfHeight, -1}, reachInPixels * 2 * halfHeight / settings.height};

    double nearest = HUGE_VAL;
    const Matrix toWorld = inverseOf(viewMatrixOf(view)).value_or(Matrix());
    std::optional<Pick> pick;
    forEachItemInView(
        renderer, view, settings, [&](const gl::DrawItem& item, const BoundingBoxd& box, const auto& path) {
            const std::optional<Matrix> toItem = inverseOf(item.modelView);
            if (!toItem) return;
            const PickingRay ray = transformRay(fromEye, *toItem);
            const std::optional<double> hit = mayHit(ray, box) ? firstHit(ray, *item.geometry) : std::nullopt;
            if (!hit || *hit >= nearest) return;
            nearest = *hit;
            pick = {path, transformPoint(fromEye.at(nearest), toWorld), {box, item.modelView * toWorld}};
        });
    if (!pick || !renderer.isPaged()) return pick;
    for (auto node = pick->path.rbegin(); node != pick->path.rend() && !pick->pagedNode; ++node)
        pick->pagedNode = renderer.share(*node);
    return pick;
}

std::vector<PlacedBox> boxesInSight(gl::Renderer& renderer, const View& view, const gl::FrameSettings& settings,
                                    std::size_t most) {
    const Matrix fromEye = inverseOf(viewMatrixOf(view)).value_or(Matrix());
    std::vector<std::pair<double, PlacedBox>> seen;
    forEachItemInView(renderer, view, settings, [&](const gl::DrawItem& item, const BoundingBoxd& box, const auto&) {
        if (isEmpty(box)) return;
        const double size = lengthOf(transformDirection(box.maximum - box.minimum, item.modelView)) /
                            lengthOf(transformPoint(box.minimum, item.modelView));
        if (!std::isnan(size)) seen.emplace_back(size, PlacedBox{box, item.modelView * fromEye});
    });
    const auto end = seen.begin() + static_cast<std::ptrdiff_t>(std::min(most, seen.size()));
    std::nth_element(seen.begin(), end, seen.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<PlacedBox> boxes;
    std::transform(seen.begin(), end, std::back_inserter(boxes), [](const auto& each) { return each.second; });
    return boxes;
}

std::optional<PlacedBox> boxAt(const gl::Renderer& renderer, std::span<const Ref<Node>> path,
                               const gl::FrameSettings& settings) {
    const gl::DrawGraph& graph = renderer.graph();
    const std::uint32_t groupOfFiles = graph.childrenOf(graph[graph.root()]).front();
    if (groupOfFiles == gl::DrawGraph::gap) return std::nullopt;

    PlacedBox placed;
    const gl::DrawNode* parent = &graph[groupOfFiles];
    for (const Ref<Node>& node : path) {
        const auto [entry, slot] = childEntryOf(graph, *parent, *node);
        if (entry == nullptr || isAbsolute(*node) || entry->role == gl::Role::Projection) return std::nullopt;
        placed.box = entry->extent.box;
        if (parent->role == gl::Role::Billboard) {
            const std::vector<Vec3d>& positions = static_cast<const Billboard*>(parent->node)->positions;
            if (slot < positions.size()) placed.toWorld = Matrix::translation(positions[slot]) * placed.toWorld;
            placed.box = gl::swept(entry->extent).box;
        } else if (as<Transform>(node)) {
            placed.toWorld =
                graph.animator().poseOf(*node, settings.time, settings.clips).matrix.value_or(localMatrixOf(*node)) *
                placed.toWorld;
            if (node == path.back()) placed.box = boxAroundChildren(graph, *entry);
        }
        parent = entry;
    }
    return isEmpty(placed.box) ? std::nullopt : std::optional(placed);
}

}  // namespace osgserial::viewer
