#pragma once

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/node.h>

#include <cstdint>
#include <limits>

#pragma GCC visibility push(default)
namespace osgserial::shadow {

/// A way of computing shadows, with its settings.
struct ShadowTechnique : Object {};

/// A group whose children cast shadows on each other. A node takes part if its mask shares a bit with these.
struct ShadowedScene : Group {
    std::uint32_t receivesShadowTraversalMask = 0xFFFFFFFF;
    std::uint32_t castsShadowTraversalMask = 0xFFFFFFFF;
    Ref<ShadowTechnique> shadowTechnique;
};

/// Projects the silhouettes of the casters as a texture.
struct ShadowTexture : ShadowTechnique {
    std::uint32_t textureUnit = 1;
};

/// Stencil shadows. OpenSceneGraph 3.6 reads the class but no longer draws it.
struct ShadowVolume : ShadowTechnique {
    enum class DrawMode { Geometry = 0, StencilTwoPass = 1, StencilTwoSided = 2 };

    DrawMode drawMode = DrawMode::Geometry;
    bool dynamicShadowVolumes = false;
};

/// One depth map over the whole scene.
struct ShadowMap : ShadowTechnique {
    std::uint32_t textureUnit = 1;
    Vec2f polygonOffset{1, 1};      ///< Factor and units.
    Vec2f ambientBias{0.5F, 0.5F};  ///< The brightness in shadow, and what full light adds to it.
    Vec2s textureSize{1024, 1024};
};

/// Blurs the edges of shadows with jittered samples.
struct SoftShadowMap : ShadowMap {
    float softnessWidth = 0.005F;
    float jitteringScale = 32;
    std::uint32_t jitterTextureUnit = 2;
    float bias = 1;
};

/// A depth map for each of several ranges of distance from the viewer.
struct ParallelSplitShadowMap : ShadowTechnique {
    enum class SplitMode { Linear = 0, Exponential = 1 };

    Vec2f polygonOffset;  ///< Factor and units.
    std::uint32_t textureResolution = 1024;
    double maximumFarDistance = 1000;
    double virtualCameraSetback = 0;  ///< How far behind the viewer the splits start.
    double minimumNearDistanceForSplits = 5;
    Ref<Light> userLight;           ///< Null leaves the choice of light to the renderer.
    Vec2f ambientBias{0.1F, 0.3F};  ///< As in ShadowMap.
    SplitMode splitMode = SplitMode::Exponential;
};

/// Computes its shadows again for every view.
struct ViewDependentShadowTechnique : ShadowTechnique {};

struct DebugShadowMap : ViewDependentShadowTechnique {
    bool debugDraw = false;  ///< Shows the map and the volumes behind it.
};

struct StandardShadowMap : DebugShadowMap {
    std::uint32_t baseTextureUnit = 0;
    std::uint32_t shadowTextureUnit = 1;
    std::uint32_t baseTextureCoordIndex = 0;
    std::uint32_t shadowTextureCoordIndex = 1;
    Vec2s textureSize{1024, 1024};
    Ref<Light> light;  ///< Null leaves the choice of light to the renderer.
};

/// Fits the map to the part of the scene that is in view.
struct MinimalShadowMap : StandardShadowMap {
    /// The first estimate of where shadows can fall.
    enum class CoarseBound { EmptyBox = 0, Sphere = 1, Box = 2 };

    Matrix modellingSpaceToWorld;
    float maximumFarPlane = std::numeric_limits<float>::max();
    float minimumLightMargin = 0;
    CoarseBound receiverCoarseBound = CoarseBound::Box;
};

/// These fit it to the drawables that pass culling, and to the pixels that are drawn.
struct MinimalCullBoundsShadowMap : MinimalShadowMap {};
struct MinimalDrawBoundsShadowMap : MinimalShadowMap {};

/// These also warp the map, to give more of it to what is near the viewer.
struct LightSpacePerspectiveShadowMapVB : MinimalShadowMap {};
struct LightSpacePerspectiveShadowMapCB : MinimalCullBoundsShadowMap {};
struct LightSpacePerspectiveShadowMapDB : MinimalDrawBoundsShadowMap {};

}  // namespace osgserial::shadow
#pragma GCC visibility pop
