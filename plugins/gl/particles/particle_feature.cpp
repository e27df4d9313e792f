#include <osgserial/math/box_probes.h>

#include "particles/particle_systems.h"
#include "particles/precipitation.h"
#include "particles/sprites.h"

namespace osgserial::gl {
namespace {

constexpr std::size_t spritesWorthAnItem = 2;

class ParticleHandler final : public NodeHandler {
public:
    explicit ParticleHandler(ParticleSystems::Entry& running) : running_(running) {}

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        if (entry.childCount > 0) collector.collectInside(entry, inner);
        const std::vector<LiveParticle>& particles = running_.simulation.particlesAt(collector.settings());
        collector.countTowardsLimit(particles.size() / spritesWorthAnItem);
        CullState dressed = inner;
        if (running_.effectState != nullptr) collector.enterState(*running_.effectState, dressed);
        collectParticles(running_.system, particles, running_.simulation.lag(), collector, dressed);
    }

    bool isAnimated() const override { return true; }

private:
    ParticleSystems::Entry& running_;
};

class PrecipitationHandler final : public NodeHandler {
public:
    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        constexpr std::size_t workOfFindingDrops = 10'000;
        const auto& effect = static_cast<const particle::PrecipitationEffect&>(*entry.node);
        collector.countTowardsLimit(workOfFindingDrops +
                                    collectPrecipitation(effect, collector, inner) / spritesWorthAnItem);
    }

    bool isAnimated() const override { return true; }
};

/// Where the particles go in their first seconds, or else where the system says that they will be.
Extent extentOfOpening(ParticleSystems::Entry& running) {
    BoundingBoxd box;
    FrameSettings settings;
    for (const double time : {0.125, 0.5, 1.0, 2.0, 3.0}) {
        settings.time = time;
        enclose(box, boxAroundParticles(running.simulation.particlesAt(settings)));
    }
    return extentOf(isEmpty(box) ? running.system.defaultBoundingBox : box);
}

class ParticleFeature final : public Feature {
public:
    explicit ParticleFeature(const FeatureContext& context) : context_(context) {}

    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const particle::ParticleSystem*>(&node) != nullptr ||
               dynamic_cast<const particle::ParticleEffect*>(&node) != nullptr ||
               dynamic_cast<const particle::PrecipitationEffect*>(&node) != nullptr;
    }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& graph, DrawNode& entry) override {
        entry.isCullable = false;
        if (dynamic_cast<const particle::PrecipitationEffect*>(entry.node) != nullptr)
            return std::make_unique<PrecipitationHandler>();
        if (!systems_) systems_.emplace(graph, context_);
        ParticleSystems::Entry* running = systems_->entryOf(*entry.node);
        if (running == nullptr) return nullptr;
        entry.extent = enclosing({entry.extent, extentOfOpening(*running)});
        return std::make_unique<ParticleHandler>(*running);
    }

private:
    FeatureContext context_;
    std::optional<ParticleSystems> systems_;
};

}  // namespace

std::unique_ptr<Feature> makeParticleFeature(const FeatureContext& context) {
    return std::make_unique<ParticleFeature>(context);
}

}  // namespace osgserial::gl
