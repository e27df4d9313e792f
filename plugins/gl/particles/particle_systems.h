#pragma once

#include <deque>

#include "particles/effect_parts.h"
#include "particles/effect_state.h"
#include "particles/simulation.h"

namespace osgserial::gl {

/// The particle systems of a graph, each with the processors that work on it from anywhere in that graph.
class ParticleSystems {
public:
    struct Entry {
        const particle::ParticleSystem& system;
        Simulation simulation;
        const StateSet* effectState = nullptr;  ///< If a ready-made effect feeds it.
    };

    ParticleSystems(const DrawGraph& graph, const FeatureContext& context);

    /// What a system, or an effect without saved parts, draws. Null for any other node.
    Entry* entryOf(const Node& node);

private:
    bool isWithinLimits();
    Anchor anchorAt(std::uint32_t position);
    void addSystem(const Node& drawer, const particle::ParticleSystem& system, std::uint32_t position);
    void addEffect(const particle::ParticleEffect& effect, std::uint32_t position);
    void addProcessor(const particle::ParticleProcessor& processor, std::uint32_t position, const Node& parent);
    void reportUnknownPartsOf(const particle::ParticleProcessor& processor) const;

    const DrawGraph& graph_;
    Problems& problems_;
    EffectStates effectStates_;
    std::vector<Anchor::WayUp> waysUp_;
    std::deque<EffectParts> effectParts_;
    std::unordered_map<const particle::ParticleSystem*, Entry> systems_;
    std::unordered_map<const Node*, Entry*> byDrawable_;
    std::uint64_t processorCount_ = 0;
    std::size_t linksFollowed_ = 0;
};

}  // namespace osgserial::gl
