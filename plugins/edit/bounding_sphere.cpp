#include "bounding_sphere.h"

#include <osgserial/math/boxes.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>

#include "matrices.h"

namespace osgserial::edit {
namespace {

BoundingSphered sphereAround(const BoundingBoxd& box) {
    if (isEmpty(box)) return {};
    return {middleOf(box), lengthOf(box.maximum - box.minimum) / 2};
}

void growBox(BoundingBoxd& box, const Vec3d& low, const Vec3d& high) {
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        box.minimum.*axis = std::min(box.minimum.*axis, low.*axis);
        box.maximum.*axis = std::max(box.maximum.*axis, high.*axis);
    }
}

template <class Loader>
const BoundingSphered* statedSphereOf(const Node& node) {
    const auto* loader = dynamic_cast<const Loader*>(&node);
    const bool isStated =
        loader != nullptr && loader->centerMode != CenterMode::BoundingSphereCenter && loader->userBound.radius >= 0;
    return isStated ? &loader->userBound : nullptr;
}

BoundingSphered withLight(const BoundingSphered& sphere, const LightSource& source) {
    if (!source.light || source.light->position.w == 0 || source.referenceFrame != ReferenceFrame::Relative)
        return sphere;
    const Vec4f& place = source.light->position;
    const Vec3d point = inDoubles(Vec3f{place.x, place.y, place.z}) * (1.0 / place.w);
    if (sphere.radius < 0) return {point, 0};
    const double growth = std::max(0.0, lengthOf(point - sphere.center) - sphere.radius) / 2;
    return {sphere.center + normalized(point - sphere.center) * growth, sphere.radius + growth};
}

class SphereMeasurement {
public:
    explicit SphereMeasurement(const Ref<Object>& root) : graph_(root), boxes_(nodeBounds(graph_)) {
        for (std::size_t position = 0; position < boxes_.size(); ++position) spheres_.push_back(measure(position));
    }

    BoundingSphered whole() const { return spheres_.empty() ? BoundingSphered() : spheres_.back(); }

private:
    BoundingSphered measure(std::size_t position) const {
        const Node& node = *graph_.entries[position].node;
        if (const auto* billboard = dynamic_cast<const Billboard*>(&node)) return aroundBoards(*billboard, position);
        if (dynamic_cast<const Group*>(&node) == nullptr || dynamic_cast<const terrain::TerrainTile*>(&node) != nullptr)
            return sphereAround(boxes_[position]);
        for (const BoundingSphered* stated : {statedSphereOf<LOD>(node), statedSphereOf<ProxyNode>(node)}) {
            if (stated != nullptr) return *stated;
        }
        const BoundingSphered inner = aroundChildren(graph_.entries[position]);
        if (const auto* source = dynamic_cast<const LightSource*>(&node)) return withLight(inner, *source);
        if (inner.radius < 0) return inner;
        const Matrix matrix = localMatrixOf(node);
        const auto [x, y, z] = axesOf(matrix);
        return {transformPoint(inner.center, matrix), inner.radius * std::max({lengthOf(x), lengthOf(y), lengthOf(z)})};
    }

    /// Its centre is the mean of theirs.
    BoundingSphered aroundBoards(const Billboard& billboard, std::size_t position) const {
        const std::vector<std::size_t>& children = graph_.entries[position].children;
        std::vector<BoundingBoxd> boards;
        for (std::size_t i = 0; i < std::min(children.size(), billboard.positions.size()); ++i) {
            const BoundingBoxd& box = boxes_[children[i]];
            if (!isEmpty(box))
                boards.push_back({box.minimum + billboard.positions[i], box.maximum + billboard.positions[i]});
        }
        BoundingSphered sphere;
        for (const BoundingBoxd& board : boards)
            sphere.center = sphere.center + sphereAround(board).center * (1 / static_cast<double>(boards.size()));
        for (const BoundingBoxd& board : boards) {
            Vec3d farthest;
            for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z})
                farthest.*axis =
                    std::max(sphere.center.*axis - board.minimum.*axis, board.maximum.*axis - sphere.center.*axis);
            sphere.radius = std::max(sphere.radius, lengthOf(farthest));
        }
        return sphere;
    }

    BoundingSphered aroundChildren(const NodeGraph::Entry& parent) const {
        const auto* choice = dynamic_cast<const Switch*>(parent.node.get());
        std::vector<std::size_t> counted;
        for (std::size_t i = 0; i < parent.children.size(); ++i) {
            const std::size_t child = parent.children[i];
            const bool isOff = choice != nullptr && i < choice->values.size() && !choice->values[i];
            if (!isOff && spheres_[child].radius >= 0 && !isAbsolute(*graph_.entries[child].node))
                counted.push_back(child);
        }
        BoundingBoxd box;
        for (const std::size_t child : counted) {
            const auto& [center, radius] = spheres_[child];
            if (as<Drawable>(graph_.entries[child].node)) {
                growBox(box, boxes_[child].minimum, boxes_[child].maximum);
            } else {
                growBox(box, center - Vec3d{radius, radius, radius}, center + Vec3d{radius, radius, radius});
            }
        }
        BoundingSphered sphere{sphereAround(box).center};
        for (const std::size_t child : counted) {
            sphere.radius =
                std::max(sphere.radius, lengthOf(spheres_[child].center - sphere.center) + spheres_[child].radius);
        }
        return sphere;
    }

    NodeGraph graph_;
    std::vector<BoundingBoxd> boxes_;
    std::vector<BoundingSphered> spheres_;
};

}  // namespace

BoundingSphered boundingSphereOf(const Ref<Object>& root) { return SphereMeasurement(root).whole(); }

}  // namespace osgserial::edit
