#include <osgserial/spatial/box_probes.h>

#include "gl/particles/particle_works.h"
#include "gl/particles/precipitation.h"
#include "gl/particles/sprites.h"

namespace osgserial::gl {
namespace {

/// Each instance of a system makes a mesh of its own, and a small file can hold a billion instances.
class SpriteAllowance {
public:
    explicit SpriteAllowance(Problems& problems) : problems_(problems) {}

    bool isLeftIn(Collector& collector) {
        constexpr std::size_t mostSprites = 2'000'000;
        if (frame_.expired()) {
            const Ref<const Object> untilPainted = make<Object>();
            collector.retire(untilPainted);
            frame_ = untilPainted;
            spent_ = 0;
        }
        if (spent_ > mostSprites)
            problems_.report("there are more particles than a frame can hold, and the rest are left out");
        return spent_ <= mostSprites;
    }

    void spend(std::size_t sprites) { spent_ += sprites; }

private:
    Problems& problems_;
    std::weak_ptr<const Object> frame_;
    std::size_t spent_ = 0;
};

class ParticleActor final : public Actor {
public:
    ParticleActor(ParticleWorks::Work& work, SpriteAllowance& allowance) : work_(work), allowance_(allowance) {}

    void act(Collector& collector, const DrawNode& entry, const Surroundings& inner) override {
        if (entry.childCount > 0) collector.collectInside(entry, inner);
        if (!allowance_.isLeftIn(collector)) return;
        const std::vector<LiveParticle>& particles = work_.simulation.particlesAt(collector.settings());
        allowance_.spend(particles.size());
        Surroundings dressed = inner;
        if (work_.effectState != nullptr) collector.enterState(*work_.effectState, dressed);
        collectParticles(work_.system, particles, work_.simulation.lag(), collector, dressed);
    }

    bool isAnimated() const override { return true; }

private:
    ParticleWorks::Work& work_;
    SpriteAllowance& allowance_;
};

class PrecipitationActor final : public Actor {
public:
    explicit PrecipitationActor(SpriteAllowance& allowance) : allowance_(allowance) {}

    void act(Collector& collector, const DrawNode& entry, const Surroundings& inner) override {
        constexpr std::size_t workOfFindingDrops = 10'000;
        if (!allowance_.isLeftIn(collector)) return;
        const auto& effect = static_cast<const particle::PrecipitationEffect&>(*entry.node);
        allowance_.spend(workOfFindingDrops + collectPrecipitation(effect, collector, inner));
    }

    bool isAnimated() const override { return true; }

private:
    SpriteAllowance& allowance_;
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
    explicit ParticleFeature(const Backstage& backstage) : backstage_(backstage), allowance_(backstage.problems) {}

    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const particle::ParticleSystem*>(&node) != nullptr ||
               dynamic_cast<const particle::ParticleEffect*>(&node) != nullptr ||
               dynamic_cast<const particle::PrecipitationEffect*>(&node) != nullptr;
    }

    std::unique_ptr<Actor> actorFor(const DrawGraph& graph, DrawNode& entry) override {
        entry.isCullable = false;
        if (dynamic_cast<const particle::PrecipitationEffect*>(entry.node) != nullptr)
            return std::make_unique<PrecipitationActor>(allowance_);
        if (!works_) works_.emplace(graph, backstage_);
        ParticleWorks::Work* work = works_->workOf(*entry.node);
        if (work == nullptr) return nullptr;
        entry.extent = enclosing({entry.extent, extentOfOpening(*work)});
        return std::make_unique<ParticleActor>(*work, allowance_);
    }

private:
    Backstage backstage_;
    SpriteAllowance allowance_;
    std::optional<ParticleWorks> works_;
};

}  // namespace

std::unique_ptr<Feature> makeParticleFeature(const Backstage& backstage) {
    return std::make_unique<ParticleFeature>(backstage);
}

}  // namespace osgserial::gl
