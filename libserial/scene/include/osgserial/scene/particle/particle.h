#pragma once

#include <osgserial/core/math.h>
#include <osgserial/scene/drawable.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::particle {

/// Two ends to choose between at random, or to pass between over a particle's life. Either can be the larger.
template <class T>
struct Range {
    T from{};
    T to{};
    bool operator==(const Range&) const = default;
};

/// How a value passes through its range as a particle ages.
struct Interpolator : Object {};
struct LinearInterpolator : Interpolator {};

/// The pattern that new particles are copied from. Files never hold live particles.
struct Particle {
    enum class Shape { Point = 0, Quad = 1, QuadTriangleStrip = 2, Hexagon = 3, Line = 4, User = 5 };

    /// The texture is a grid of pictures, shown in turn over the particle's life.
    struct TextureTiles {
        std::int32_t columns = 1;
        std::int32_t rows = 1;
        std::int32_t count = 1;
        bool operator==(const TextureTiles&) const = default;
    };

    Shape shape = Shape::Quad;
    double lifeTime = 2;  ///< Seconds.
    Range<float> sizeRange{0.2F, 0.2F};
    Range<float> alphaRange{1, 0};
    Range<Vec4d> colorRange{{1, 1, 1, 1}, {1, 1, 1, 1}};
    Ref<Interpolator> sizeInterpolator;  ///< Null means linear, as for the next two.
    Ref<Interpolator> alphaInterpolator;
    Ref<Interpolator> colorInterpolator;
    float radius = 0.2F;  ///< For physics; sizeRange says how large it is drawn.
    float mass = 0.1F;
    Vec3d position;
    Vec3d velocity;
    Vec3d angle;  ///< Radians about each axis.
    Vec3d angularVelocity;
    TextureTiles textureTiles;
    Ref<Drawable> drawable;  ///< Drawn for Shape::User. Only before file version 145.

    bool operator==(const Particle&) const = default;
};

/// Draws a set of particles. From file version 156 on, files have no place for its state set and callbacks.
struct ParticleSystem : Drawable {
    enum class Alignment { Billboard = 0, Fixed = 1 };
    /// The coordinates that particle sizes are measured in.
    enum class ScaleFrame { Local = 0, World = 1 };
    enum class SortMode { None = 0, FrontToBack = 1, BackToFront = 2 };

    ParticleSystem() {
        supportsDisplayList = false;
        useDisplayList = false;
        useVertexBufferObjects = true;
    }

    BoundingBoxd defaultBoundingBox{{-10, -10, -10}, {10, 10, 10}};  ///< The bounds while there are no particles.
    Alignment alignment = Alignment::Billboard;
    Vec3f alignVectorX{1, 0, 0};  ///< With alignVectorY, spans the plane of a particle.
    Vec3f alignVectorY{0, 1, 0};
    ScaleFrame scaleFrame = ScaleFrame::World;
    bool useVertexArray = false;
    bool useShaders = false;
    bool doublePassRendering = false;  ///< A second pass fills the depth buffer.
    bool frozen = false;
    Particle defaultParticleTemplate;
    bool freezeOnCull = false;  ///< Time stands still while it is out of view.
    SortMode sortMode = SortMode::None;
    double visibilityDistance = -1;  ///< Particles further away are not drawn; no limit unless positive.
};

/// Draws its particles as one ribbon.
struct ConnectedParticleSystem : ParticleSystem {};

/// Ages and moves the particles of some systems, once a frame.
struct ParticleSystemUpdater : Node {
    ParticleSystemUpdater() { cullingActive = false; }

    std::vector<Ref<ParticleSystem>> particleSystems;
};

}  // namespace osgserial::particle
#pragma GCC visibility pop
