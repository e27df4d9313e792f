#pragma once

// The wrappers of the osg namespace, a source to a family. Each family needs those declared above it.

namespace osgserial {

class Registry;

void addObjectWrappers(Registry& registry);
void addValueObjectWrappers(Registry& registry);
void addBufferWrappers(Registry& registry);
void addImageWrappers(Registry& registry);
void addArrayWrappers(Registry& registry);
void addPrimitiveSetWrappers(Registry& registry);
void addIndirectDrawWrappers(Registry& registry);
void addNodeWrappers(Registry& registry);
void addGeometryWrappers(Registry& registry);

void addTransformWrappers(Registry& registry);
void addCameraWrappers(Registry& registry);
void addSelectorWrappers(Registry& registry);
void addSpecialNodeWrappers(Registry& registry);
void addShapeWrappers(Registry& registry);
void addBehaviourWrappers(Registry& registry);

void addStateSetWrappers(Registry& registry);
void addLightingWrappers(Registry& registry);
void addRasterStateWrappers(Registry& registry);
void addFragmentStateWrappers(Registry& registry);
void addTextureWrappers(Registry& registry);
void addTextureStateWrappers(Registry& registry);
void addShaderWrappers(Registry& registry);
void addUniformWrappers(Registry& registry);

}  // namespace osgserial
