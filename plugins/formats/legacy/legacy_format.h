#pragma once

namespace osgserial {

class Registry;

/// .osg and .osgz, whose code is a module.
void addLegacyFormats(Registry& registry);

}  // namespace osgserial
