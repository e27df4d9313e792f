#pragma once

namespace osgserial {

class Registry;

/// Zones, portals and anti-portals, and the manager that uses them.
void addPortalPlugin(Registry& registry);

}  // namespace osgserial
