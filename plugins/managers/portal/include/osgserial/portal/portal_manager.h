#pragma once

#include <osgserial/portal/zones.h>
#include <osgserial/spatial/managed_scene.h>

#pragma GCC visibility push(default)
namespace osgserial::portal {

/// What the manager of the type "portal" adds to the others. Zones are given by name; if no Zone node stands for the
/// outside, its name is empty.
///
///     auto& manager = dynamic_cast<portal::PortalManager&>(scene.createManager("portal"));
class PortalManager : public SceneManager {
public:
    using SceneManager::SceneManager;

    virtual std::string homeOf(const Instance& instance) = 0;
    /// The zones other than its home in which it can be seen, sorted.
    virtual std::vector<std::string> zonesVisitedBy(const Instance& instance) = 0;

    /// Makes the zone the home of the instance and of those below it, wherever they go, until it or a node above is
    /// refreshed. A name that no zone has is an Error.
    virtual void anchor(const Instance& instance, const std::string& zone) = 0;
    /// Undoes anchor().
    virtual void release(const Instance& instance) = 0;
};

}  // namespace osgserial::portal
#pragma GCC visibility pop
