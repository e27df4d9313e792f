// What a camera sees, and what lights an object.

#include <osgserial/core/error.h>
#include <osgserial/math/box_probes.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/scene_manager.h>
#include <osgserial/spatial/shown.h>
#include <osgserial/spatial/transforms.h>

#include <tuple>

#include "instance_tree.h"

namespace osgserial {
namespace {

/// Which levels of the LODs a camera is shown.
class LevelChoice {
public:
    explicit LevelChoice(const VisibilityQuery& query) : eye_{query.view, query.heightInPixels} {}

    bool shows(const Instance& object) {
        for (const Instance* level = inTree(object).inherited.level; level != nullptr;) {
            const TreeInstance& parent = inTree(*level->parent);
            const auto [isShown, isNew] = choices_.try_emplace(&parent);
            if (isNew) isShown->second = choiceOf(parent);
            if (!isShown->second[level->slot]) return false;
            level = parent.inherited.level;
        }
        return true;
    }

private:
    std::vector<bool> choiceOf(const TreeInstance& instance) {
        const auto& lod = static_cast<const LOD&>(*instance.node);
        const double measure = eye_.measureOf(lod, sphereOf(instance), *instance.toWorld);
        return shownChildrenOf(lod, *instance.record->traits, instance.record->children.size(), measure);
    }

    /// From the boxes that the records have, so that no vertex is looked at.
    BoundingSphered sphereOf(const Instance& top) {
        const Instances all = extents_.contains(top.node.get()) ? Instances() : withDescendants(Instances{&top});
        std::for_each(all.rbegin(), all.rend(), [&](const Instance* each) {
            const NodeRecord& record = *inTree(*each).record;
            std::vector<Extent> parts(record.children.size());
            for (const Instance* child : each->children) parts[child->slot] = extents_[child->node.get()];
            if (!isEmpty(record.bounds) && record.kind != ObjectKind::Light) parts.push_back(extentOf(record.bounds));
            const Matrix pose = localMatrixOf(*each->node);
            extents_[each->node.get()] = extentAround(*each->node, record.traits->role, parts,
                                                      {&pose, isTransform(record.traits->role) ? 1U : 0U});
        });
        return extents_[top.node.get()].sphere;
    }

    Eye eye_;
    std::unordered_map<const Instance*, std::vector<bool>> choices_;
    std::unordered_map<const Node*, Extent> extents_;
};

/// Head-up displays come last.
void putInRenderOrder(Instances& objects, const View& view) {
    const Vec3d forward = normalized(view.center - view.eye);
    std::vector<std::tuple<bool, std::int32_t, bool, double, std::uint32_t, const Instance*>> keyed;
    keyed.reserve(objects.size());
    for (const Instance* object : objects) {
        const Inherited& inherited = inTree(*object).inherited;
        const bool isSorted = inherited.bin.order == RenderBin::Order::BackToFront;
        const double depth = dot(middleOf(object->bounds) - view.eye, forward);
        const double key = isEmpty(object->bounds) || std::isnan(depth) ? -HUGE_VAL : isSorted ? -depth : depth;
        keyed.emplace_back(!inherited.isInWorld, inherited.bin.number, isSorted, key, object->id, object);
    }
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, objects.begin(), [](const auto& each) { return std::get<const Instance*>(each); });
}

}  // namespace

void SceneManager::cull(const VisibilityQuery& query, Visibility& found) {
    index_->search(frustumOf(query.view, query.aspect), [&](const Instance& object) {
        found.objects.push_back(&object);
        return true;
    });
}

Visibility SceneManager::findVisible(const VisibilityQuery& query) {
    if (!isValid(query.view) || !std::isnormal(query.aspect) || query.aspect < 0)
        throw Error(ErrorCode::Misuse, "a camera needs a valid view, and an aspect above 0");
    const detail::InstanceTree::Reading reading(tree_);
    Visibility found;
    cull(query, found);

    Instances& objects = found.objects;
    objects.insert(objects.end(), tree_.uncullables().begin(), tree_.uncullables().end());
    std::vector<bool> isListed(tree_.idLimit());
    std::erase_if(objects, [&](const Instance* object) {
        const bool isSpare = isListed[object->id] || object->kind == ObjectKind::None;
        isListed[object->id] = true;
        return isSpare;
    });
    found.culled = tree_.objectCount() - objects.size();

    if (!query.includesHidden) {
        LevelChoice levels(query);
        std::erase_if(objects, [&](const Instance* object) {
            const TreeInstance& instance = inTree(*object);
            return !instance.inherited.isSwitchedOn || !instance.passes(query.nodeMask) || !levels.shows(instance);
        });
    }
    if (query.isOrdered) putInRenderOrder(objects, query.view);
    return found;
}

Instances SceneManager::lightsFor(const Instance& object) {
    constexpr std::size_t mostLights = 8;
    const detail::InstanceTree::Reading reading(tree_);
    const Vec3d middle = isEmpty(object.bounds) ? transformPoint({}, *object.toWorld) : middleOf(object.bounds);
    std::vector<std::tuple<double, std::uint32_t, const Instance*>> byDistance;
    for (const Instance* light : tree_.lights()) {
        const TreeInstance& instance = inTree(*light);
        if (!instance.inherited.isSwitchedOn || !instance.inherited.isFinest || !instance.passes(UINT32_MAX)) continue;
        const double distance = isEmpty(light->bounds) ? -1 : lengthOf(light->bounds.minimum - middle);
        if (!std::isnan(distance)) byDistance.emplace_back(distance, light->id, light);
    }
    std::ranges::sort(byDistance);
    Instances lights;
    for (const auto& [distance, id, light] : byDistance) {
        if (lights.size() < mostLights && reaches(*light, object)) lights.push_back(light);
    }
    return lights;
}

}  // namespace osgserial
