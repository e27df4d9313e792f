#include "particles/particle_works.h"

#include <algorithm>

namespace osgserial::gl {

ParticleWorks::ParticleWorks(const DrawGraph& graph, const Backstage& backstage)
    : graph_(graph), problems_(backstage.problems), effectStates_(backstage), waysUp_(Anchor::waysUpIn(graph)) {
    for (std::uint32_t i = 0; i < graph.size() && isWithinLimits(); ++i) {
        if (graph[i].role != NodeRole::Group) continue;
        if (const auto* system = dynamic_cast<const particle::ParticleSystem*>(graph[i].node))
            addWork(*system, *system, i);
    }
    for (std::uint32_t i = 0; i < graph.size() && isWithinLimits(); ++i) {
        if (graph[i].role != NodeRole::Group) continue;
        if (const auto* effect = dynamic_cast<const particle::ParticleEffect*>(graph[i].node)) addEffect(*effect, i);
        if (const auto* processor = dynamic_cast<const particle::ParticleProcessor*>(graph[i].node))
            addProcessor(*processor, i, *graph[waysUp_[i].parent].node);
    }

    constexpr std::size_t fewestShares = 4;
    for (auto& [system, work] : works_) {
        if (work.simulation.limitTo(1 / static_cast<double>(std::max(works_.size(), fewestShares))))
            problems_.report("a particle system is too large to play, and has fewer particles or shorter lives");
    }
}

ParticleWorks::Work* ParticleWorks::workOf(const Node& node) {
    const auto work = worksByDrawer_.find(&node);
    return work != worksByDrawer_.end() ? work->second : nullptr;
}

bool ParticleWorks::isWithinLimits() {
    constexpr std::size_t mostLinks = 1'000'000;
    if (linksFollowed_ > mostLinks)
        problems_.report("the scene has too many particle nodes, and the rest are left out");
    return linksFollowed_ <= mostLinks;
}

Anchor ParticleWorks::anchorAt(std::uint32_t position) {
    Anchor anchor(graph_, waysUp_, position);
    linksFollowed_ += anchor.depth();
    return anchor;
}

void ParticleWorks::addWork(const Node& drawer, const particle::ParticleSystem& system, std::uint32_t position) {
    worksByDrawer_[&drawer] = &works_.emplace(&system, Work{system, {system, anchorAt(position)}}).first->second;
}

void ParticleWorks::addEffect(const particle::ParticleEffect& effect, std::uint32_t position) {
    if (std::ranges::any_of(effect.children,
                            [](const Ref<Node>& child) { return as<particle::Emitter>(child) != nullptr; }))
        return;
    const EffectParts& parts = effectParts_.emplace_back(effect);
    if (!works_.contains(parts.system.get())) addWork(effect, *parts.system, position);
    addProcessor(parts.emitter, position, effect);
    addProcessor(parts.program, position, effect);
}

void ParticleWorks::addProcessor(const particle::ParticleProcessor& processor, std::uint32_t position,
                                 const Node& parent) {
    const auto found = works_.find(processor.particleSystem.get());
    if (found == works_.end()) return;
    Work& work = found->second;
    // An effect starts anew when it is loaded, however long it had run when it was saved.
    const auto* effect = dynamic_cast<const particle::ParticleEffect*>(&parent);
    if (effect != nullptr) work.effectState = &effectStates_.stateFor(*effect);
    work.simulation.add(processor, anchorAt(position), effect != nullptr ? 0 : processor.currentTime,
                        ++processorCount_);
    reportUnknownPartsOf(processor);
}

void ParticleWorks::reportUnknownPartsOf(const particle::ParticleProcessor& processor) const {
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
