// What a camera sees, and what lights an object.

#include <osgserial/core/error.h>
#include <osgserial/spatial/box_probes.h>
#include <osgserial/spatial/scene_manager.h>
#include <osgserial/spatial/transforms.h>

#include <tuple>

#include "instance_tree.h"

namespace osgserial {
namespace {

/// Which levels of the LODs a camera is shown.
class LevelChoice {
public:
    explicit LevelChoice(const VisibilityQuery& query)
        : eye_(query.view.eye),
          forward_(normalized(query.view.center - query.view.eye)),
          pixelsPerUnit_(projectionMatrixOf(query.view, 1, 1, 2).rows[1].y * query.heightInPixels / 2) {}

    bool shows(const Instance& object) {
        for (const Instance* level = inTree(object).heritage.level; level != nullptr;) {
            const TreeInstance& levels = inTree(*level->parent);
            const auto [measure, isNew] = measures_.try_emplace(&levels);
            if (isNew) measure->second = measureOf(levels);
            if (!isWithin(levels.record->ranges[level->slot], measure->second)) return false;
            level = levels.heritage.level;
        }
        return true;
    }

private:
    static BoundingSphered sphereOf(const Instance& instance) {
        const auto& levels = static_cast<const LOD&>(*instance.node);
        BoundingBoxd box;
        for (const Instance* below : withDescendants(instance.children)) enclose(box, below->bounds);
        BoundingSphered sphere{middleOf(box), isEmpty(box) ? 0 : lengthOf(box.maximum - box.minimum) / 2};
        if (levels.centerMode == CenterMode::BoundingSphereCenter) return sphere;
        sphere.center = transformPoint(levels.userBound.center, *instance.toWorld);
        if (levels.userBound.radius >= 0)
            sphere.radius = lengthOf(transformDirection({levels.userBound.radius, 0, 0}, *instance.toWorld));
        return sphere;
    }

    double measureOf(const TreeInstance& instance) const {
        const BoundingSphered sphere = sphereOf(instance);
        const Vec3d offset = sphere.center - eye_;
        if (static_cast<const LOD&>(*instance.node).rangeMode == LOD::RangeMode::DistanceFromEyePoint)
            return lengthOf(transformDirection(offset, instance.heritage.frame->fromWorld().value_or(Matrix())));
        return 2 * sphere.radius * pixelsPerUnit_ / std::max(std::abs(dot(offset, forward_)), 1e-9);
    }

    Vec3d eye_;
    Vec3d forward_;
    double pixelsPerUnit_;  ///< At a depth of 1.
    std::unordered_map<const Instance*, double> measures_;
};

/// Head-up displays come last.
void putInRenderOrder(Instances& objects, const View& view) {
    const Vec3d forward = normalized(view.center - view.eye);
    std::vector<std::tuple<bool, std::int32_t, bool, double, std::uint32_t, const Instance*>> keyed;
    keyed.reserve(objects.size());
    for (const Instance* object : objects) {
        const Heritage& heritage = inTree(*object).heritage;
        const double depth = dot(middleOf(object->bounds) - view.eye, forward);
        const double key = isEmpty(object->bounds) || std::isnan(depth) ? -HUGE_VAL
                           : heritage.binIsDepthSorted                  ? -depth
                                                                        : depth;
        keyed.emplace_back(!heritage.isInWorld, heritage.bin, heritage.binIsDepthSorted, key, object->id, object);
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
            return !instance.heritage.isSwitchedOn || !instance.passes(query.nodeMask) || !levels.shows(instance);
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
        if (!instance.heritage.isSwitchedOn || !instance.heritage.isFinest || !instance.passes(UINT32_MAX)) continue;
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
