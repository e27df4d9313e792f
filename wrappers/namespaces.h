#pragma once

// The wrappers of each OpenSceneGraph namespace. All the others need those of osg.

namespace osgserial {

class Registry;

void addOsgWrappers(Registry& registry);
void addAnimationWrappers(Registry& registry);
void addFxWrappers(Registry& registry);
void addGaWrappers(Registry& registry);
void addManipulatorWrappers(Registry& registry);
void addParticleWrappers(Registry& registry);
void addShadowWrappers(Registry& registry);
void addSimWrappers(Registry& registry);
void addTerrainWrappers(Registry& registry);
void addTextWrappers(Registry& registry);
void addUiWrappers(Registry& registry);
void addUtilWrappers(Registry& registry);
void addViewerWrappers(Registry& registry);
void addVolumeWrappers(Registry& registry);

}  // namespace osgserial
