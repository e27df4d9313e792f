#pragma once

namespace osgserial {

class Registry;

void addSkyWrapper(Registry& registry);

}  // namespace osgserial
