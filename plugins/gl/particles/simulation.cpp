#include "particles/simulation.h"

#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "particles/forces.h"

namespace osgserial::gl {
namespace {

double stepsOfLife(const particle::Particle& pattern) {
    constexpr double secondsForEver = 120;
    return (pattern.lifeTime > 0 ? std::min(pattern.lifeTime, secondsForEver) : secondsForEver) *
           particleStepsPerSecond;
}

}  // namespace

void Simulation::add(const particle::ParticleProcessor& processor, Anchor anchor, double clock, std::uint64_t seed) {
    if (!processor.enabled || system_.frozen) return;
    Processor& added = processors_.emplace_back(Processor{&processor, std::move(anchor), clock, seed});
    if (const auto* emitter = dynamic_cast<const particle::ModularEmitter*>(&processor))
        added.emission.emplace(*emitter, system_);
}

bool Simulation::limitTo(double share) {
    constexpr double workOfScene = 4e8, particlesOfScene = 1e6;
    constexpr double workOfLink = 50, stepsWorthKeeping = 10 * particleStepsPerSecond;
    double life = 0, births = 0, mostAlive = 0, workOfBirths = 0, workOfParticle = 1, workOfStep = 0;
    for (const Processor& each : processors_) {
        workOfStep += workOfLink * static_cast<double>(1 + each.anchor.complexity() + anchor_.complexity());
        if (each.emission) {
            const double ownLife = stepsOfLife(each.emission->pattern()), rate = each.emission->meanPerStep();
            const bool endsOnce = !each.node->endless && !(each.node->resetTime > 0);
            const double burst = endsOnce ? std::fmax(each.node->lifeTime, 0) * particleStepsPerSecond + 1 : ownLife;
            life = std::max(life, ownLife);
            births += rate;
            mostAlive += rate * std::min(ownLife, burst);
            workOfBirths += rate * static_cast<double>(each.emission->complexity());
        } else if (const auto* program = dynamic_cast<const particle::Program*>(each.node)) {
            workOfParticle += static_cast<double>(complexityOf(*program));
            workOfStep += workOfLink * static_cast<double>(complexityOf(*program));
        }
    }
    const auto shareThatFits = [&](double steps) {
        const double alive = std::min(mostAlive, births * steps);
        const double work = (alive * workOfParticle + workOfBirths) * steps;
        return std::fmin(std::fmin(share * workOfScene / work, share * particlesOfScene / alive), 1);
    };
    double steps = std::min(life, share * workOfScene / (workOfStep + 1));
    while (steps > stepsWorthKeeping && shareThatFits(steps) < 1) steps *= 0.9;
    longestLife_ = static_cast<std::int32_t>(steps);
    shareOfBirths_ = shareThatFits(steps);
    return steps < life || shareOfBirths_ < 1;
}

const std::vector<LiveParticle>& Simulation::particlesAt(const FrameSettings& settings) {
    constexpr double latestTime = 1e9;
    const double time = std::fmin(std::fmax(settings.time, 0), latestTime);
    const auto wanted = static_cast<std::int64_t>(time * particleStepsPerSecond + 1e-6);
    lag_ = time - static_cast<double>(wanted) * particleStep;
    if (wanted < step_ || wanted - step_ > longestLife_ || settings.clips != settings_.clips ||
        settings.switchValues != settings_.switchValues) {
        settings_.clips = settings.clips;
        settings_.switchValues = settings.switchValues;
        particles_.clear();
        step_ = std::max<std::int64_t>(wanted - longestLife_, 0);
    }
    while (step_ < wanted) advance();
    return particles_;
}

void Simulation::advance() {
    ++step_;
    for (const Processor& each : processors_) {
        settings_.time = static_cast<double>(step_) * particleStep;
        if (!isWorking(each)) continue;
        if (each.emission) emit(each, *each.emission);
        if (const auto* program = dynamic_cast<const particle::Program*>(each.node)) {
            const bool isRelative = program->referenceFrame == ReferenceFrame::Relative;
            applyProgram(*program, isRelative ? each.anchor.toWorld(settings_) : Matrix(), particles_);
        }
    }
    for (LiveParticle& each : particles_) {
        each.position = each.position + each.velocity * particleStep;
        each.angle = each.angle + each.spin * particleStep;
        ++each.age;
    }
    std::erase_if(particles_, [&](const LiveParticle& each) {
        return each.isSunk || each.age > longestLife_ || each.age > stepsOfLife(*each.pattern) ||
               !isFinite(each.position);
    });
}

bool Simulation::isWorking(const Processor& processor) const {
    const particle::ParticleProcessor& node = *processor.node;
    double clock = processor.clock + static_cast<double>(step_ - 1) * particleStep;
    if (node.resetTime > 0) clock = std::fmod(clock, node.resetTime);
    return clock >= node.startTime && (node.endless || clock < node.startTime + node.lifeTime) &&
           processor.anchor.isShown(settings_);
}

Matrix Simulation::toSystem(const Processor& processor, std::int64_t step) {
    settings_.time = static_cast<double>(step) * particleStep;
    const Matrix fromWorld = inverseOf(anchor_.toWorld(settings_)).value_or(Matrix());
    const bool isRelative = processor.node->referenceFrame == ReferenceFrame::Relative;
    return isRelative ? processor.anchor.toWorld(settings_) * fromWorld : fromWorld;
}

/// Births are spread along the way that the emitter has come during the step.
void Simulation::emit(const Processor& processor, const Emission& emission) {
    const std::int64_t count = emission.countAt(step_, processor.seed, shareOfBirths_);
    if (count <= 0) return;
    const Matrix before = toSystem(processor, step_ - 1), now = toSystem(processor, step_);
    for (std::int64_t i = 1; i <= count; ++i) {
        Random random{processor.seed, static_cast<std::uint64_t>(step_), static_cast<std::uint64_t>(i)};
        LiveParticle& born = particles_.emplace_back(emission.bear(random));
        const Vec3d start = transformPoint(born.position, before), end = transformPoint(born.position, now);
        born.position = start + (end - start) * (static_cast<double>(i) / static_cast<double>(count));
        born.velocity = transformDirection(born.velocity, now);
    }
}

}  // namespace osgserial::gl
