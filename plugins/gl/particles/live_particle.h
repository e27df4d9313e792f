#pragma once

#include <osgserial/scene/particle/particle.h>

namespace osgserial::gl {

constexpr double particleStepsPerSecond = 60;
constexpr double particleStep = 1 / particleStepsPerSecond;

/// In the coordinates of its system.
struct LiveParticle {
    const particle::Particle* pattern = nullptr;
    Vec3d position;
    Vec3d velocity;
    Vec3d angle;
    Vec3d spin;
    std::int32_t age = 0;  ///< In steps.
    float luck = 0;        ///< Where in its ranges of size and colour it stays, if it lives for ever.
    bool isSunk = false;
};

}  // namespace osgserial::gl
