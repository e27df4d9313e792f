#include "particles/emission.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::gl {
namespace {

/// The members of composites, which may hold each other.
std::vector<const particle::Placer*> plainPlacersIn(const particle::Placer* whole) {
    constexpr std::size_t mostPlacers = 4096;
    std::vector<const particle::Placer*> all{whole}, plain;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto* composite = dynamic_cast<const particle::CompositePlacer*>(all[i]);
        if (composite == nullptr) {
            plain.push_back(all[i]);
            continue;
        }
        for (std::size_t j = 0; j < composite->placers.size() && all.size() < mostPlacers; ++j)
            all.push_back(composite->placers[j].get());
    }
    return plain;
}

Vec3d placeOnPolyline(const std::vector<Vec3d>& vertices, Random& random) {
    double left = 0;
    for (std::size_t i = 1; i < vertices.size(); ++i) left += lengthOf(vertices[i] - vertices[i - 1]);
    left *= random.next();
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        const Vec3d segment = vertices[i] - vertices[i - 1];
        if (left < lengthOf(segment)) return vertices[i - 1] + normalized(segment) * left;
        left -= lengthOf(segment);
    }
    return vertices.empty() ? Vec3d() : vertices.back();
}

Vec3d placeOfBirth(const particle::Placer* placer, Random& random) {
    if (const auto* line = dynamic_cast<const particle::MultiSegmentPlacer*>(placer))
        return placeOnPolyline(line->vertices, random);
    if (const auto* segment = dynamic_cast<const particle::SegmentPlacer*>(placer))
        return inDoubles(segment->vertexA) + inDoubles(segment->vertexB - segment->vertexA) * random.next();

    const auto* centered = dynamic_cast<const particle::CenteredPlacer*>(placer);
    const Vec3d center = centered != nullptr ? inDoubles(centered->center) : Vec3d();
    if (const auto* box = dynamic_cast<const particle::BoxPlacer*>(placer))
        return center + Vec3d{random.within(box->xRange), random.within(box->yRange), random.within(box->zRange)};
    if (const auto* sector = dynamic_cast<const particle::SectorPlacer*>(placer)) {
        const auto& [inner, outer] = sector->radiusRange;
        const double radius = inner + (outer - inner) * std::sqrt(random.next()), phi = random.within(sector->phiRange);
        return center + Vec3d{std::cos(phi), std::sin(phi), 0} * radius;
    }
    return center;
}

}  // namespace

Emission::Emission(const particle::ModularEmitter& emitter, const particle::ParticleSystem& system)
    : pattern_(emitter.particleTemplate ? &*emitter.particleTemplate : &system.defaultParticleTemplate),
      shooter_(dynamic_cast<const particle::RadialShooter*>(emitter.shooter.get())),
      placers_(plainPlacersIn(emitter.placer.get())) {
    static const particle::RadialShooter usualShooter;
    if (shooter_ == nullptr) shooter_ = &usualShooter;
    for (const particle::Placer* placer : placers_) {
        const auto* line = dynamic_cast<const particle::MultiSegmentPlacer*>(placer);
        complexity_ = std::max(complexity_, line != nullptr ? line->vertices.size() : 1);
    }

    if (const auto constant = as<particle::ConstantRateCounter>(emitter.counter)) {
        meanPerStep_ = std::max<double>(constant->particlesPerSecond * particleStep, constant->minimumPerFrame);
    } else {
        const auto variable = as<particle::VariableRateCounter>(emitter.counter);
        const auto [from, to] = variable ? variable->rateRange : particle::RandomRateCounter().rateRange;
        meanPerStep_ = (1.0 * from + to) / 2 * particleStep;
        unevenness_ = std::fmin(std::abs((1.0 * to - from) / (1.0 * to + from)), 1);
    }
    if (!(meanPerStep_ > 0) || std::isinf(meanPerStep_)) meanPerStep_ = 0;
}

std::int64_t Emission::countAt(std::int64_t step, std::uint64_t seed, double share) const {
    const auto bornUntil = [&](std::int64_t end) {
        const double lag = Random{seed, static_cast<std::uint64_t>(end)}.next() * unevenness_;
        return std::floor((static_cast<double>(end) + lag) * meanPerStep_ * share + 1e-6);
    };
    return static_cast<std::int64_t>(bornUntil(step) - bornUntil(step - 1));
}

LiveParticle Emission::bear(Random& random) const {
    const auto chosen = static_cast<std::size_t>(random.next() * static_cast<double>(placers_.size()));
    const Vec3d position = placeOfBirth(chosen < placers_.size() ? placers_[chosen] : nullptr, random);
    const double theta = random.within(shooter_->thetaRange), phi = random.within(shooter_->phiRange);
    const Vec3d direction{std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi), std::cos(theta)};
    const auto& [slowest, fastest] = shooter_->initialRotationalSpeedRange;
    return {.pattern = pattern_,
            .position = position,
            .velocity = direction * random.within(shooter_->initialSpeedRange),
            .angle = pattern_->angle,
            .spin = slowest + (fastest - slowest) * random.next(),
            .luck = static_cast<float>(random.next())};
}

}  // namespace osgserial::gl
