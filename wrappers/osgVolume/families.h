#pragma once

// The part of addVolumeWrappers() that has a source of its own.

namespace osgserial {

class Registry;

void addVolumePropertyWrappers(Registry& registry);

}  // namespace osgserial
