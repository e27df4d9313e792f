#pragma once

#include "particles/anchor.h"
#include "particles/emission.h"

namespace osgserial::gl {

/// The particles of one system at any time. They do not act on each other, and their births follow from a seed and the
/// number of the step. So going back by the longest life and starting from nothing gives just what playing from time 0
/// gives.
class Simulation {
public:
    Simulation(const particle::ParticleSystem& system, Anchor anchor) : system_(system), anchor_(std::move(anchor)) {}

    /// Processors work in the order of adding. `clock` is what the processor's own shows at time 0.
    void add(const particle::ParticleProcessor& processor, Anchor anchor, double clock, std::uint64_t seed);
    /// Shortens lives, and then thins births, to stay within a share of what a scene may take. Returns whether it did.
    /// It follows the last add().
    bool limitTo(double share);

    /// The oldest first. Between two steps, they are those of the earlier.
    const std::vector<LiveParticle>& particlesAt(const FrameSettings& settings);
    /// Seconds by which the time that was last asked for follows its step.
    double lag() const { return lag_; }

private:
    struct Processor {
        const particle::ParticleProcessor* node;
        Anchor anchor;
        double clock;
        std::uint64_t seed;
        std::optional<Emission> emission = {};
    };

    void advance();
    bool isWorking(const Processor& processor) const;
    Matrix toSystem(const Processor& processor, std::int64_t step);
    void emit(const Processor& processor, const Emission& emission);

    const particle::ParticleSystem& system_;
    Anchor anchor_;
    std::vector<Processor> processors_;
    std::int32_t longestLife_ = 0;  ///< In steps.
    double shareOfBirths_ = 1;

    FrameSettings settings_;  ///< With the choices that the particles were made under.
    std::int64_t step_ = 0;
    double lag_ = 0;
    std::vector<LiveParticle> particles_;
};

}  // namespace osgserial::gl
