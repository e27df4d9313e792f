#pragma once

// What a new type of scene manager is made of.

#include <osgserial/spatial/instance.h>
#include <osgserial/spatial/regions.h>

#include <functional>
#include <span>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// Is told of every instance, object or not, parents first. An instance's new state is already in it.
class SceneObserver {
public:
    struct Move {
        const Instance* instance = nullptr;
        Vec3d previousOrigin;  ///< Where `toWorld` put the origin.
        BoundingBoxd previousBounds;
        bool isTeleport = false;  ///< It did not pass through the places between.
    };

    virtual ~SceneObserver() = default;

    virtual void added(std::span<const Instance* const> /*instances*/) {}
    virtual void moved(std::span<const Move> /*moves*/) {}
    /// They are still whole.
    virtual void removing(std::span<const Instance* const> /*instances*/) {}
};

/// Lines in the world that show how a manager divides it.
struct DebugOutline {
    std::string kind;  ///< Such as "cell", "zone" or "portal".
    std::vector<std::array<Vec3d, 2>> lines;

    void addBox(const BoundingBoxd& box, const Matrix& toWorld = {});
};

/// Finds objects by their bounds. It knows nothing of masks, levels or triangles.
class SpatialIndex : public SceneObserver {
public:
    /// Returns whether to go on.
    using Visit = std::function<bool(const Instance&)>;

    /// Visits, once and in any order, exactly those for whose bounds touches() holds, or firstHit() has a place.
    virtual void search(const Region& region, const Visit& visit) const = 0;
    virtual void search(const Ray& ray, const Visit& visit) const = 0;

    virtual std::vector<DebugOutline> outlines() const { return {}; }
};

}  // namespace osgserial
#pragma GCC visibility pop
