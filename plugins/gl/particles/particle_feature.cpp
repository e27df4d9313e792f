#include <osgserial/math/box_probes.h>

#include "particles/particle_works.h"
#include "particles/precipitation.h"
#include "particles/sprites.h"

namespace osgserial::gl {
namespace {

constexpr std::size_t spritesWorthAnItem = 2;

class ParticleActor final : public Actor {
public:
    explicit ParticleActor(ParticleWorks::Work& work) : work_(work) {}

    void act(Collector& collector, const DrawNode& entry, const Surroundings& inner) override {
        if (entry.childCount > 0) collector.collectInside(entry, inner);
        const std::vector<LiveParticle>& particles = work_.simulation.particlesAt(collector.settings());
        collector.countTowardsLimit(particles.size() / spritesWorthAnItem);
        Surroundings dressed = inner;
        if (work_.effectState != nullptr) collector.enterState(*work_.effectState, dressed);
        collectParticles(work_.system, particles, work_.simulation.lag(), collector, dressed);
    }

    bool isAnimated() const override { return true; }

private:
    ParticleWorks::Work& work_;
};

class PrecipitationActor final : public Actor {
public:
    void act(Collector& collector, const DrawNode& entry, const Surroundings& inner) override {
        constexpr std::size_t workOfFindingDrops = 10'000;
        const auto& effect = static_cast<const particle::PrecipitationEffect&>(*entry.node);
        collector.countTowardsLimit(workOfFindingDrops +
                                    collectPrecipitation(effect, collector, inner) / spritesWorthAnItem);
    }

    bool isAnimated() const override { return true; }
};

/// Where the particles go in their first seconds, or else where the system says that they will be.
Extent extentOfOpening(ParticleWorks::Work& work) {
    BoundingBoxd box;
    FrameSettings settings;
    for (const double time : {0.125, 0.5, 1.0, 2.0, 3.0}) {
        settings.time = time;
        enclose(box, boxAroundParticles(work.simulation.particlesAt(settings)));
    }
    return extentOf(isEmpty(box) ? work.system.defaultBoundingBox : box);
}

class ParticleFeature final : public Feature {
public:
    explicit ParticleFeature(const Backstage& backstage) : backstage_(backstage) {}

    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const particle::ParticleSystem*>(&node) != nullptr ||
               dynamic_cast<const particle::ParticleEffect*>(&node) != nullptr ||
               dynamic_cast<const particle::PrecipitationEffect*>(&node) != nullptr;
    }

    std::unique_ptr<Actor> actorFor(const DrawGraph& graph, DrawNode& entry) override {
        entry.isCullable = false;
        if (dynamic_cast<const particle::PrecipitationEffect*>(entry.node) != nullptr)
            return std::make_unique<PrecipitationActor>();
        if (!works_) works_.emplace(graph, backstage_);
        ParticleWorks::Work* work = works_->workOf(*entry.node);
        if (work == nullptr) return nullptr;
        entry.extent = enclosing({entry.extent, extentOfOpening(*work)});
        return std::make_unique<ParticleActor>(*work);
    }

private:
    Backstage backstage_;
    std::optional<ParticleWorks> works_;
};

}  // namespace

std::unique_ptr<Feature> makeParticleFeature(const Backstage& backstage) {
    return std::make_unique<ParticleFeature>(backstage);
}

}  // namespace osgserial::gl
