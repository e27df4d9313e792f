// Shadowed scenes and their techniques.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/shadow.h>

#include "namespaces.h"

namespace osgserial::shadow {
namespace {

// In OpenSceneGraph the bias is the factor of the polygon offset, and reading it also clears the units.
void takeBiasFromOffset(SoftShadowMap& map) { map.bias = map.polygonOffset.x; }

constexpr auto volumeDrawModes = [] {
    using enum ShadowVolume::DrawMode;
    return names<ShadowVolume::DrawMode>({
        {"GEOMETRY", Geometry},
        {"STENCIL_TWO_PASS", StencilTwoPass},
        {"STENCIL_TWO_SIDED", StencilTwoSided},
    });
}();

constexpr auto splitModes = [] {
    using enum ParallelSplitShadowMap::SplitMode;
    return names<ParallelSplitShadowMap::SplitMode>({{"SPLIT_LINEAR", Linear}, {"SPLIT_EXP", Exponential}});
}();

constexpr auto coarseBounds = [] {
    using enum MinimalShadowMap::CoarseBound;
    return names<MinimalShadowMap::CoarseBound>(
        {{"EMPTY_BOX", EmptyBox}, {"BOUNDING_SPHERE", Sphere}, {"BOUNDING_BOX", Box}});
}();

OSGSERIAL_WRAPPER(techniqueWrapper, ShadowTechnique, "osgShadow::ShadowTechnique",
    "osg::Object osgShadow::ShadowTechnique");

OSGSERIAL_WRAPPER(shadowedSceneWrapper, ShadowedScene, "osgShadow::ShadowedScene",
    "osg::Object osg::Node osg::Group osgShadow::ShadowedScene",
    OSGSERIAL_HEX_UINT(ReceivesShadowTraversalMask, receivesShadowTraversalMask),
    OSGSERIAL_HEX_UINT(CastsShadowTraversalMask, castsShadowTraversalMask),
    OSGSERIAL_OBJECT(ShadowTechnique, shadowTechnique));

OSGSERIAL_WRAPPER(shadowTextureWrapper, ShadowTexture, "osgShadow::ShadowTexture",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ShadowTexture",
    OSGSERIAL_UINT(TextureUnit, textureUnit));

OSGSERIAL_WRAPPER(shadowVolumeWrapper, ShadowVolume, "osgShadow::ShadowVolume",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ShadowVolume",
    OSGSERIAL_ENUM(DrawMode, drawMode, volumeDrawModes),
    OSGSERIAL_BOOL(DynamicShadowVolumes, dynamicShadowVolumes));

OSGSERIAL_WRAPPER(shadowMapWrapper, ShadowMap, "osgShadow::ShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ShadowMap",
    OSGSERIAL_UINT(TextureUnit, textureUnit),
    OSGSERIAL_VEC2F(PolygonOffset, polygonOffset),
    OSGSERIAL_VEC2F(AmbientBias, ambientBias),
    OSGSERIAL_VEC2S(TextureSize, textureSize));

OSGSERIAL_WRAPPER(softMapWrapper, SoftShadowMap, "osgShadow::SoftShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ShadowMap osgShadow::SoftShadowMap",
    OSGSERIAL_FLOAT(SoftnessWidth, softnessWidth),
    OSGSERIAL_FLOAT(JitteringScale, jitteringScale),
    OSGSERIAL_UINT(JitterTextureUnit, jitterTextureUnit),
    OSGSERIAL_FLOAT(Bias, bias).always().whenAbsent<takeBiasFromOffset>());

OSGSERIAL_WRAPPER(parallelSplitMapWrapper, ParallelSplitShadowMap, "osgShadow::ParallelSplitShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ParallelSplitShadowMap",
    OSGSERIAL_VEC2F(PolygonOffset, polygonOffset),
    OSGSERIAL_UINT(TextureResolution, textureResolution),
    OSGSERIAL_DOUBLE(MaxFarDistance, maximumFarDistance),
    OSGSERIAL_DOUBLE(MoveVCamBehindRCamFactor, virtualCameraSetback),
    OSGSERIAL_DOUBLE(MinNearDistanceForSplits, minimumNearDistanceForSplits),
    OSGSERIAL_OBJECT(UserLight, userLight),
    OSGSERIAL_VEC2F(AmbientBias, ambientBias),
    OSGSERIAL_ENUM(SplitCalculationMode, splitMode, splitModes));

OSGSERIAL_WRAPPER(viewDependentWrapper, ViewDependentShadowTechnique, "osgShadow::ViewDependentShadowTechnique",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique");

OSGSERIAL_WRAPPER(debugMapWrapper, DebugShadowMap, "osgShadow::DebugShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap",
    OSGSERIAL_BOOL(DebugDraw, debugDraw));

OSGSERIAL_WRAPPER(standardMapWrapper, StandardShadowMap, "osgShadow::StandardShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap",
    OSGSERIAL_UINT(BaseTextureUnit, baseTextureUnit),
    OSGSERIAL_UINT(ShadowTextureUnit, shadowTextureUnit),
    OSGSERIAL_UINT(BaseTextureCoordIndex, baseTextureCoordIndex),
    OSGSERIAL_UINT(ShadowTextureCoordIndex, shadowTextureCoordIndex),
    OSGSERIAL_VEC2S(TextureSize, textureSize),
    OSGSERIAL_OBJECT(Light, light));

OSGSERIAL_WRAPPER(minimalMapWrapper, MinimalShadowMap, "osgShadow::MinimalShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap",
    OSGSERIAL_MATRIX(ModellingSpaceToWorldTransform, modellingSpaceToWorld),
    OSGSERIAL_FLOAT(MaxFarPlane, maximumFarPlane),
    OSGSERIAL_FLOAT(MinLightMargin, minimumLightMargin),
    OSGSERIAL_ENUM(ShadowReceivingCoarseBoundAccuracy, receiverCoarseBound, coarseBounds));

OSGSERIAL_WRAPPER(cullBoundsMapWrapper, MinimalCullBoundsShadowMap, "osgShadow::MinimalCullBoundsShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap osgShadow::MinimalCullBoundsShadowMap");

OSGSERIAL_WRAPPER(drawBoundsMapWrapper, MinimalDrawBoundsShadowMap, "osgShadow::MinimalDrawBoundsShadowMap",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap osgShadow::MinimalDrawBoundsShadowMap");

OSGSERIAL_WRAPPER(perspectiveViewBoundsWrapper, LightSpacePerspectiveShadowMapVB,
    "osgShadow::LightSpacePerspectiveShadowMapVB",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap osgShadow::LightSpacePerspectiveShadowMapVB");

OSGSERIAL_WRAPPER(perspectiveCullBoundsWrapper, LightSpacePerspectiveShadowMapCB,
    "osgShadow::LightSpacePerspectiveShadowMapCB",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap osgShadow::MinimalCullBoundsShadowMap "
    "osgShadow::LightSpacePerspectiveShadowMapCB");

OSGSERIAL_WRAPPER(perspectiveDrawBoundsWrapper, LightSpacePerspectiveShadowMapDB,
    "osgShadow::LightSpacePerspectiveShadowMapDB",
    "osg::Object osgShadow::ShadowTechnique osgShadow::ViewDependentShadowTechnique osgShadow::DebugShadowMap "
    "osgShadow::StandardShadowMap osgShadow::MinimalShadowMap osgShadow::MinimalDrawBoundsShadowMap "
    "osgShadow::LightSpacePerspectiveShadowMapDB");

}  // namespace
}  // namespace osgserial::shadow

void osgserial::addShadowWrappers(Registry& registry) {
    using namespace shadow;
    registry.add({techniqueWrapper, shadowedSceneWrapper, shadowTextureWrapper, shadowVolumeWrapper, shadowMapWrapper,
                  softMapWrapper, parallelSplitMapWrapper, viewDependentWrapper, debugMapWrapper, standardMapWrapper,
                  minimalMapWrapper, cullBoundsMapWrapper, drawBoundsMapWrapper, perspectiveViewBoundsWrapper,
                  perspectiveCullBoundsWrapper, perspectiveDrawBoundsWrapper});
}
