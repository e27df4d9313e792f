#pragma once

namespace osgserial {

class Registry;

/// Adds `ive`, whose code is in the module of that name.
void addIveFormat(Registry& registry);

}  // namespace osgserial
