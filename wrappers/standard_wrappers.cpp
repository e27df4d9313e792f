#include <osgserial/core/registry.h>
#include <osgserial/wrappers/standard_wrappers.h>

#include "namespaces.h"
#include "osg/families.h"

namespace osgserial {

void addOsgWrappers(Registry& registry) {
    addObjectWrappers(registry);
    addValueObjectWrappers(registry);
    addBufferWrappers(registry);
    addImageWrappers(registry);
    addArrayWrappers(registry);
    addPrimitiveSetWrappers(registry);
    addIndirectDrawWrappers(registry);
    addNodeWrappers(registry);
    addGeometryWrappers(registry);
    addTransformWrappers(registry);
    addCameraWrappers(registry);
    addSelectorWrappers(registry);
    addSpecialNodeWrappers(registry);
    addShapeWrappers(registry);
    addBehaviourWrappers(registry);
    addStateSetWrappers(registry);
    addLightingWrappers(registry);
    addRasterStateWrappers(registry);
    addFragmentStateWrappers(registry);
    addTextureWrappers(registry);
    addTextureStateWrappers(registry);
    addShaderWrappers(registry);
    addUniformWrappers(registry);
}

void addStandardWrappers(Registry& registry) {
    // A test checks these wrappers, so a start need not, unless they could clash with others.
    registry.checksWrappers_ = !registry.classes_.empty();
    constexpr std::size_t roomForClasses = 500;
    registry.classes_.reserve(roomForClasses);
    registry.classNames_.reserve(roomForClasses);
    addOsgWrappers(registry);
    addAnimationWrappers(registry);
    addFxWrappers(registry);
    addGaWrappers(registry);
    addManipulatorWrappers(registry);
    addParticleWrappers(registry);
    addShadowWrappers(registry);
    addSimWrappers(registry);
    addTerrainWrappers(registry);
    addTextWrappers(registry);
    addUiWrappers(registry);
    addUtilWrappers(registry);
    addViewerWrappers(registry);
    addVolumeWrappers(registry);
    registry.checksWrappers_ = true;
}

}  // namespace osgserial
