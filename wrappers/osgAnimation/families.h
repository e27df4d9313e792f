#pragma once

// The wrappers of the osgAnimation namespace, a source to a family.

namespace osgserial {
class Registry;
}

namespace osgserial::animation {

void addUpdaterWrappers(Registry& registry);
void addDeformationWrappers(Registry& registry);

}  // namespace osgserial::animation
