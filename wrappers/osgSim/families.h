#pragma once

// The parts of addSimWrappers() that have a source of their own.

namespace osgserial {

class Registry;

void addSimLightPointWrappers(Registry& registry);
void addSimFigureWrappers(Registry& registry);

}  // namespace osgserial
