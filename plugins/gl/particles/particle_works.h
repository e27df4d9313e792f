#pragma once

#include <deque>

#include "particles/effect_parts.h"
#include "particles/effect_state.h"
#include "particles/simulation.h"

namespace osgserial::gl {

/// The particle systems of a graph, each with the processors that work on it from anywhere in that graph.
class ParticleWorks {
public:
    struct Work {
        const particle::ParticleSystem& system;
        Simulation simulation;
        const StateSet* effectState = nullptr;  ///< If a ready-made effect feeds it.
    };

    ParticleWorks(const DrawGraph& graph, const Backstage& backstage);

    /// What a system, or an effect without saved parts, draws. Null for any other node.
    Work* workOf(const Node& node);

private:
    bool isWithinLimits();
    Anchor anchorAt(std::uint32_t position);
    void addWork(const Node& drawer, const particle::ParticleSystem& system, std::uint32_t position);
    void addEffect(const particle::ParticleEffect& effect, std::uint32_t position);
    void addProcessor(const particle::ParticleProcessor& processor, std::uint32_t position, const Node& parent);
    void reportUnknownPartsOf(const particle::ParticleProcessor& processor) const;

    const DrawGraph& graph_;
    Problems& problems_;
    EffectStates effectStates_;
    std::vector<Anchor::WayUp> waysUp_;
    std::deque<EffectParts> effectParts_;
    std::unordered_map<const particle::ParticleSystem*, Work> works_;
    std::unordered_map<const Node*, Work*> worksByDrawer_;
    std::uint64_t processorCount_ = 0;
    std::size_t linksFollowed_ = 0;
};

}  // namespace osgserial::gl
