#include <osgserial/meaning/box_builder.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>

namespace osgserial {
namespace {

void addStatedSphere(const BoundingSphered& sphere, const BoxBuilder& builder) {
    if (sphere.radius >= 0) builder.addSphere(sphere.center, sphere.radius);
}

template <class Loader>
void addUserBound(const Node& node, const BoxBuilder& builder) {
    const auto* loader = dynamic_cast<const Loader*>(&node);
    if (loader == nullptr || loader->centerMode == CenterMode::BoundingSphereCenter) return;
    if (!std::ranges::all_of(loader->fileNames, &std::string::empty)) addStatedSphere(loader->userBound, builder);
}

void addClaims(const Node& node, const BoxBuilder& builder) {
    if (node.initialBound) addStatedSphere(*node.initialBound, builder);
    const auto* drawable = dynamic_cast<const Drawable*>(&node);
    if (drawable != nullptr && drawable->initialBox) builder.addBox(*drawable->initialBox);
    addUserBound<PagedLOD>(node, builder);
    addUserBound<ProxyNode>(node, builder);
}

/// Adds all the places where a billboard can turn a point to.
void addSweep(const Billboard& billboard, const Vec3d& point, const BoxBuilder& builder) {
    const double axisLength = lengthOf(inDoubles(billboard.axis));
    if (billboard.mode != Billboard::Mode::AxialRotation || axisLength == 0) {
        return builder.addSphere({}, lengthOf(point));
    }
    const Vec3d axis = inDoubles(billboard.axis) * (1 / axisLength);
    const Vec3d sideways = cross(axis, point);
    builder.addEllipsoid(axis * dot(axis, point), {sideways, cross(axis, sideways), {}});
}

class Measurement {
public:
    Measurement(const NodeGraph& graph, BoundsOf what) : graph_(graph), what_(what), boxes_(graph.entries.size()) {
        for (std::size_t position = 0; position < boxes_.size(); ++position) {
            isTight_.push_back(true);
            const BoxBuilder builder(boxes_[position], Matrix(), work_);
            addNode(position, builder, [&](std::size_t child, const BoxBuilder& inner) {
                inner.addBox(boxes_[child]);
                if (!isTight_[child] || !inner.keepsAxes()) isTight_.back() = false;
            });
        }
    }

    const std::vector<BoundingBoxd>& boxes() const { return boxes_; }

    /// Goes down to the content of each instance that is rotated, for as long as that is affordable.
    BoundingBoxd tightBox() {
        constexpr std::uint64_t workPerNode = 16;
        const std::uint64_t workLimit = 2 * work_ + 30'000'000;
        BoundingBoxd box;
        std::vector<std::pair<std::size_t, BoxBuilder>> waiting;
        if (!boxes_.empty()) waiting.emplace_back(boxes_.size() - 1, BoxBuilder(box, Matrix(), work_));
        while (!waiting.empty()) {
            const auto [position, builder] = waiting.back();
            waiting.pop_back();
            if (work_ > workLimit || (isTight_[position] && builder.keepsAxes())) {
                builder.addBox(boxes_[position]);
                continue;
            }
            work_ += workPerNode * (1 + graph_.entries[position].children.size());
            addNode(position, builder, [&](std::size_t child, const BoxBuilder& inner) {
                if (!isEmpty(boxes_[child])) waiting.emplace_back(child, inner);
            });
        }
        return box;
    }

private:
    template <class AddChild>
    void addNode(std::size_t position, const BoxBuilder& outer, const AddChild& addChild) const {
        const NodeGraph::Entry& entry = graph_.entries[position];
        if (what_ == BoundsOf::ContentAndClaims) addClaims(*entry.node, outer);
        if (const auto* billboard = dynamic_cast<const Billboard*>(entry.node.get())) {
            return addBillboard(*billboard, entry.children, outer);
        }
        const BoxBuilder inner = outer.within(localMatrixOf(*entry.node));
        addContent(*entry.node, inner);
        for (const std::size_t child : entry.children) {
            if (!isAbsolute(*graph_.entries[child].node)) addChild(child, inner);
        }
    }

    void addBillboard(const Billboard& billboard, const std::vector<std::size_t>& children,
                      const BoxBuilder& builder) const {
        std::size_t slot = 0;
        for (const std::size_t child : children) {
            while (!billboard.drawables[slot]) ++slot;
            const Vec3d place = positionOfChild(billboard, slot++);
            if (isEmpty(boxes_[child])) continue;
            const BoxBuilder placed = builder.within(Matrix::translation(place));
            for (const Vec3d& corner : cornersOf(boxes_[child])) addSweep(billboard, corner, placed);
        }
    }

    const NodeGraph& graph_;
    BoundsOf what_;
    std::vector<BoundingBoxd> boxes_;
    std::vector<bool> isTight_;  ///< Whether no box of a child was rotated on the way to that of the node.
    std::uint64_t work_ = 0;
};

}  // namespace

std::vector<BoundingBoxd> nodeBounds(const NodeGraph& graph, BoundsOf what) { return Measurement(graph, what).boxes(); }

BoundingBoxd worldBounds(const NodeGraph& graph, BoundsOf what) { return Measurement(graph, what).tightBox(); }

}  // namespace osgserial
