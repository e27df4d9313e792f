#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/spatial/scene_manager.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// A type of scene manager, as a plugin adds it to a Registry.
class SceneManagerFactory : public Service {
public:
    virtual std::string_view typeName() const = 0;
    /// An empty one. A type may take that of another: `findManagerFactory(registry, "octree").makeIndex(registry)`.
    virtual std::unique_ptr<SpatialIndex> makeIndex(const Registry& registry) const = 0;
    /// Override this to give a class derived from SceneManager.
    virtual std::unique_ptr<SceneManager> makeManager(ManagedScene& scene, std::unique_ptr<SpatialIndex> index) const;
};

/// The latest with that name. Throws Error if there is none.
const SceneManagerFactory& findManagerFactory(const Registry& registry, std::string_view typeName);

/// A scene's instances, and the managers that share them: a change through one manager reaches all. One thread at a
/// time may use it and its managers.
///
///     ManagedScene scene(standardRegistry(), readNode("pier.osgb"));
///     SceneManager& manager = scene.createManager("octree");
///     for (const RayHit& hit : manager.castRay({{0, 0, 50}, {0, 0, -1}})) ...
class ManagedScene {
public:
    /// The registry must outlive it. A small file can hold a billion instances: more than `maxInstances` is an Error.
    ManagedScene(const Registry& registry, const Ref<Node>& root, std::size_t maxInstances = 4'000'000);
    ManagedScene(const ManagedScene&) = delete;
    ManagedScene& operator=(const ManagedScene&) = delete;
    ~ManagedScene();

    /// Without a name it is called "octree1", "octree2" and so on. A name that is taken is an Error.
    SceneManager& createManager(std::string_view typeName, std::string name = {});
    /// Null if there is none.
    SceneManager* findManager(std::string_view name) const;
    void destroyManager(const SceneManager& manager);

    const Registry& registry() const { return registry_; }
    const Instance& root() const;
    /// None if the node is not in the scene.
    std::span<const Instance* const> instancesOf(const Node& node) const;

private:
    friend class SceneManager;

    const Registry& registry_;
    std::unique_ptr<detail::InstanceTree> tree_;
    std::vector<std::unique_ptr<SceneManager>> managers_;
};

}  // namespace osgserial
#pragma GCC visibility pop
