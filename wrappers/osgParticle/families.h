#pragma once

// The wrappers of the osgParticle namespace, a source to a family.

namespace osgserial {
class Registry;
}

namespace osgserial::particle {

void addEmissionWrappers(Registry& registry);
void addOperatorWrappers(Registry& registry);

}  // namespace osgserial::particle
