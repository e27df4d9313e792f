#pragma once

// Queries on a world that may be larger than memory, as `osgserial query` answers them:
//
//     PagedWorld world(registry, readDocument(registry, "survey/root.osgb"));
//     if (const auto ground = world.groundAt(1200, 860)) std::cout << ground->point.z;

#include <osgserial/core/reading.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/spatial/pager.h>
#include <osgserial/spatial/scene_manager.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// An object that a query found. It holds no node, so it outlives the page that the object is in.
struct FoundObject {
    /// From the root down, with a slash between the names. A node without a name has that of its class or its file.
    std::string path;
    ObjectKind kind = ObjectKind::None;
    BoundingBoxd bounds;
};

/// A RayHit that outlives its page.
struct SurfaceHit {
    FoundObject object;
    double distance = 0;
    Vec3d point;
    Vec3d normal;
};

struct PagedWorldOptions {
    std::string manager = "octree";                                ///< The type of scene manager.
    std::uint64_t memoryBudget = PagerOptions::usualMemoryBudget;  ///< Bytes, for all pages.
    ReadOptions reading = {};  ///< For the pages. They are opened with the document's keys.
};

/// Answers a SceneManager's queries at the finest level of detail. It reads only the pages that a query passes through,
/// and drops earlier ones to stay within its memory budget. A scene without pages will do too. Use it from one thread.
/// All calls throw Error.
class PagedWorld {
public:
    /// The registry must outlive it.
    PagedWorld(const Registry& registry, const Document& document, const PagedWorldOptions& options = {});
    PagedWorld(const PagedWorld&) = delete;
    PagedWorld& operator=(const PagedWorld&) = delete;
    ~PagedWorld();

    /// The nearest triangle of each object that the ray meets, nearest first.
    std::vector<SurfaceHit> castRay(const Ray& ray, const QueryFilter& filter = {}, std::size_t maxCount = SIZE_MAX);
    /// The highest world geometry at that place, or where there is none, the highest mesh.
    std::optional<SurfaceHit> groundAt(double x, double y, const QueryFilter& filter = {});
    /// The objects that touch a box, a sphere or a convex volume.
    std::vector<FoundObject> findIn(const Region& region, const QueryFilter& filter = {},
                                    std::size_t maxCount = SIZE_MAX);
    /// Each pair of objects that touch, once. This holds the whole world in memory. Over a million pairs are an Error.
    std::vector<std::array<FoundObject, 2>> findPairs(const QueryFilter& filter = {});

    /// The unknown classes that could change the answers so far: those of the document, and of the pages that have been
    /// read. `reading.onWarning` hears of each once.
    const ClassNames& dependsOnUnknown() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace osgserial
#pragma GCC visibility pop
