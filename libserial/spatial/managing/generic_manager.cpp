#include <osgserial/math/box_probes.h>
#include <osgserial/spatial/generic_manager.h>
#include <osgserial/spatial/managed_scene.h>

#include "instance_tree.h"

namespace osgserial {
namespace {

/// The scene's own tree, with a box around each branch. Between fittings the boxes only grow.
class BranchIndex final : public SpatialIndex {
public:
    void added(std::span<const Instance* const> instances) override {
        for (const Instance* instance : instances) {
            if (instance->parent == nullptr) root_ = instance;
            if (instance->id >= boxes_.size()) boxes_.resize(instance->id + std::size_t{1});
            boxes_[instance->id] = {};
        }
        std::for_each(instances.rbegin(), instances.rend(), [&](const Instance* instance) { growAround(*instance); });
    }

    void moved(std::span<const Move> moves) override {
        movesSinceFitting_ += moves.size();
        if (movesSinceFitting_ > 2 * boxes_.size()) {
            movesSinceFitting_ = 0;
            return added(withDescendants(Instances{root_}));
        }
        std::for_each(moves.rbegin(), moves.rend(), [&](const Move& move) { growAround(*move.instance); });
    }

    void search(const Region& region, const Visit& visit) const override {
        std::visit([&](const auto& figure) { walk(figure, visit); }, region);
    }

    void search(const Ray& ray, const Visit& visit) const override { walk(RayProbe(ray), visit); }

private:
    void growAround(const Instance& instance) {
        for (const Instance* step = &instance; step != nullptr; step = step->parent) {
            const BoundingBoxd before = boxes_[step->id];
            enclose(boxes_[step->id], instance.bounds);
            if (boxes_[step->id] == before) return;
        }
    }

    void walk(const auto& figure, const Visit& visit) const {
        const auto isMet = [&](const BoundingBoxd& box) { return !isEmpty(box) && meets(figure, box); };
        for (Instances waiting{root_}; !waiting.empty();) {
            const Instance& next = *waiting.back();
            waiting.pop_back();
            if (!isMet(boxes_[next.id])) continue;
            if (isMet(next.bounds) && !visit(next)) return;
            waiting.insert(waiting.end(), next.children.rbegin(), next.children.rend());
        }
    }

    const Instance* root_ = nullptr;
    std::vector<BoundingBoxd> boxes_;  ///< By id.
    std::size_t movesSinceFitting_ = 0;
};

class GenericManagerFactory final : public SceneManagerFactory {
public:
    std::string_view typeName() const override { return "generic"; }
    std::unique_ptr<SpatialIndex> makeIndex(const Registry&) const override { return std::make_unique<BranchIndex>(); }
};

}  // namespace

void addGenericManager(Registry& registry) { registry.add(std::make_shared<const GenericManagerFactory>()); }

}  // namespace osgserial
