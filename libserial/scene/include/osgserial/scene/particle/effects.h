#pragma once

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/particle/particle.h>

#include <string>

#pragma GCC visibility push(default)
namespace osgserial::particle {

/// A ready-made effect. OpenSceneGraph builds an emitter, a program, an updater and a geode from these settings, and
/// saves them as the effect's children.
struct ParticleEffect : Group {
    Ref<ParticleSystem> particleSystem;  ///< Null if the effect uses a system of its own.
    std::string textureFileName;
    Vec3f position;
    float scale = 1;
    float intensity = 1;
    double startTime = 0;        ///< Seconds.
    double emitterDuration = 0;  ///< Seconds.
    Vec3f wind;
};

struct ExplosionEffect : ParticleEffect {
    ExplosionEffect() {
        textureFileName = "Images/smoke.rgb";
        emitterDuration = 1;
    }
};

struct ExplosionDebrisEffect : ParticleEffect {
    ExplosionDebrisEffect() {
        textureFileName = "Images/particle.rgb";
        emitterDuration = 0.1;
    }
};

struct FireEffect : ParticleEffect {
    FireEffect() {
        textureFileName = "Images/smoke.rgb";
        emitterDuration = 60;
    }
};

struct SmokeEffect : ParticleEffect {
    SmokeEffect() {
        textureFileName = "Images/smoke.rgb";
        emitterDuration = 65;
    }
};

struct SmokeTrailEffect : ParticleEffect {
    SmokeTrailEffect() {
        textureFileName = "Images/continous_smoke.rgb";  // The file's real spelling.
        emitterDuration = 65;
    }
};

/// Rain or snow around the viewer; at first, moderate rain.
struct PrecipitationEffect : Node {
    Vec3f wind;
    float particleSpeed = -4.5F;  ///< Along the Z axis.
    float particleSize = 0.02F;
    Vec4f particleColor{0.55F, 0.55F, 0.55F, 0.5F};
    float maximumParticleDensity = 4.25F;       ///< Particles per unit of volume.
    Vec3f cellSize{6.6666665F, 6.6666665F, 5};  ///< One box of particles, repeated to fill the view.
    float nearTransition = 25;                  ///< Nearer particles are quads; further ones are points or lines.
    float farTransition = 57.573593F;           ///< Further particles are not drawn.
    bool useFarLineSegments = false;
    Ref<Fog> fog;
};

}  // namespace osgserial::particle
#pragma GCC visibility pop
