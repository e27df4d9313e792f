#include "particles/particle_systems.h"

#include <algorithm>

namespace osgserial::gl {

ParticleSystems::ParticleSystems(const DrawGraph& graph, const FeatureContext& context)
    : graph_(graph), problems_(context.problems), effectStates_(context), waysUp_(Anchor::waysUpIn(graph)) {
    for (std::uint32_t i = 0; i < graph.size() && isWithinLimits(); ++i) {
        if (graph[i].role != NodeRole::Group) continue;
        if (const auto* system = dynamic_cast<const particle::ParticleSystem*>(graph[i].node))
            addSystem(*system, *system, i);
    }
    for (std::uint32_t i = 0; i < graph.size() && isWithinLimits(); ++i) {
        if (graph[i].role != NodeRole::Group) continue;
        if (const auto* effect = dynamic_cast<const particle::ParticleEffect*>(graph[i].node)) addEffect(*effect, i);
        if (const auto* processor = dynamic_cast<const particle::ParticleProcessor*>(graph[i].node))
            addProcessor(*processor, i, *graph[waysUp_[i].parent].node);
    }

    constexpr std::size_t fewestShares = 4;
    for (auto& [system, entry] : systems_) {
        if (entry.simulation.limitTo(1 / static_cast<double>(std::max(systems_.size(), fewestShares))))
            problems_.report("a particle system is too large to play, and has fewer particles or shorter lives");
    }
}

ParticleSystems::Entry* ParticleSystems::entryOf(const Node& node) {
    const auto entry = byDrawable_.find(&node);
    return entry != byDrawable_.end() ? entry->second : nullptr;
}

bool ParticleSystems::isWithinLimits() {
    constexpr std::size_t mostLinks = 1'000'000;
    if (linksFollowed_ > mostLinks)
        problems_.report("the scene has too many particle nodes, and the rest are left out");
    return linksFollowed_ <= mostLinks;
}

Anchor ParticleSystems::anchorAt(std::uint32_t position) {
    Anchor anchor(graph_, waysUp_, position);
    linksFollowed_ += anchor.depth();
    return anchor;
}

void ParticleSystems::addSystem(const Node& drawer, const particle::ParticleSystem& system, std::uint32_t position) {
    byDrawable_[&drawer] = &systems_.emplace(&system, Entry{system, {system, anchorAt(position)}}).first->second;
}

void ParticleSystems::addEffect(const particle::ParticleEffect& effect, std::uint32_t position) {
    if (std::ranges::any_of(effect.children,
                            [](const Ref<Node>& child) { return as<particle::Emitter>(child) != nullptr; }))
        return;
    const EffectParts& parts = effectParts_.emplace_back(effect);
    if (!systems_.contains(parts.system.get())) addSystem(effect, *parts.system, position);
    addProcessor(parts.emitter, position, effect);
    addProcessor(parts.program, position, effect);
}

void ParticleSystems::addProcessor(const particle::ParticleProcessor& processor, std::uint32_t position,
                                   const Node& parent) {
    const auto found = systems_.find(processor.particleSystem.get());
    if (found == systems_.end()) return;
    Entry& entry = found->second;
    // An effect starts anew when it is loaded, however long it had run when it was saved.
    const auto* effect = dynamic_cast<const particle::ParticleEffect*>(&parent);
    if (effect != nullptr) entry.effectState = &effectStates_.stateFor(*effect);
    entry.simulation.add(processor, anchorAt(position), effect != nullptr ? 0 : processor.currentTime,
                         ++processorCount_);
    reportUnknownPartsOf(processor);
}

void ParticleSystems::reportUnknownPartsOf(const particle::ParticleProcessor& processor) const {
    const auto check = [&](const Object* part) {
        if (part != nullptr && part->provenance.standsFor) problems_.report(*part, "has no effect on the particles");
    };
    if (const auto* emitter = dynamic_cast<const particle::ModularEmitter*>(&processor)) {
        check(emitter->counter.get());
        check(emitter->placer.get());
        check(emitter->shooter.get());
    } else if (const auto* program = dynamic_cast<const particle::ModularProgram*>(&processor)) {
        for (const Ref<particle::Operator>& each : program->operators) check(each.get());
    }
}

}  // namespace osgserial::gl
