#include "particles/effect_parts.h"

#include <numbers>

namespace osgserial::gl {
namespace {

/// Measured on OpenSceneGraph's effects. Lengths and speeds are for a scale of 1, and rates for an intensity of 1.
struct EffectRecipe {
    double life;
    double lifePerScale;
    float radius;
    float density;
    particle::Range<float> sizeInRadii;
    float firstAlpha;
    particle::Range<Vec4d> colors;
    particle::Range<float> rate;
    particle::Range<float> speed = {};
};

EffectRecipe recipeOf(const particle::ParticleEffect& effect) {
    constexpr Vec4d flame{1, 0.8, 0.2, 1};
    constexpr particle::Range<Vec4d> smoke{{1, 1, 1, 1}, {1, 1, 1, 0}}, dirt{{0.5, 0.5, 0, 1}, {0.2, 0.2, 0.2, 0.5}};
    if (dynamic_cast<const particle::FireEffect*>(&effect) != nullptr)
        return {0.5, 0.1, 0.25F, 0.5F, {0.75F, 3}, 0.1F, {flame, {1, 0.3, 0.2, 0}}, {10, 15}};
    if (dynamic_cast<const particle::ExplosionEffect*>(&effect) != nullptr)
        return {0.6, 0, 0.4F, 1.2F, {0.75F, 3}, 0.1F, {flame, {1, 0.4, 0.1, 0}}, {50, 100}, {1, 10}};
    if (dynamic_cast<const particle::ExplosionDebrisEffect*>(&effect) != nullptr)
        return {1, 0.6, 0.05F, 1000, {0.75F, 3}, 0, dirt, {2000, 2000}, {1, 5}};
    if (dynamic_cast<const particle::SmokeTrailEffect*>(&effect) != nullptr)
        return {0, 5, 0.5F, 1, {0.75F, 2}, 0.7F, smoke, {}};
    return {0, 5, 0.5F, 1, {0.75F, 2}, 0.1F, smoke, {3, 5}};
}

particle::Range<float> scaledRange(const particle::Range<float>& range, float factor) {
    return {range.from * factor, range.to * factor};
}

particle::Particle patternOf(const EffectRecipe& recipe, float scale) {
    particle::Particle pattern;
    pattern.lifeTime = recipe.life + recipe.lifePerScale * scale;
    pattern.radius = recipe.radius * scale;
    pattern.mass =
        recipe.density * pattern.radius * pattern.radius * pattern.radius * std::numbers::pi_v<float> * 4 / 3;
    pattern.sizeRange = scaledRange(recipe.sizeInRadii, pattern.radius);
    pattern.alphaRange = {recipe.firstAlpha, 1};
    pattern.colorRange = recipe.colors;
    return pattern;
}

}  // namespace

EffectParts::EffectParts(const particle::ParticleEffect& effect) : system(effect.particleSystem) {
    const EffectRecipe recipe = recipeOf(effect);
    const bool isTrail = dynamic_cast<const particle::SmokeTrailEffect*>(&effect) != nullptr;
    if (!system) {
        system = isTrail ? make<particle::ConnectedParticleSystem>() : make<particle::ParticleSystem>();
        system->scaleFrame = particle::ParticleSystem::ScaleFrame::Local;
        system->defaultBoundingBox = {};
        emitter.referenceFrame = ReferenceFrame::Absolute;
    }

    const auto everyStep = make<particle::ConstantRateCounter>();
    everyStep->minimumPerFrame = 1;
    const auto atRandom = make<particle::RandomRateCounter>();
    atRandom->rateRange = scaledRange(recipe.rate, effect.intensity);
    const auto placer = make<particle::SectorPlacer>();
    placer->center = effect.position;
    placer->radiusRange = {0, isTrail ? 0 : effect.scale / 4};
    const auto shooter = make<particle::RadialShooter>();
    shooter->thetaRange = {0, std::numbers::pi_v<float> / 2};
    shooter->initialSpeedRange = scaledRange(recipe.speed, effect.scale);

    emitter.particleTemplate = patternOf(recipe, effect.scale);
    emitter.counter = isTrail ? Ref<particle::Counter>(everyStep) : atRandom;
    emitter.placer = placer;
    emitter.shooter = shooter;
    emitter.endless = false;
    emitter.startTime = effect.startTime;
    emitter.lifeTime = effect.emitterDuration;
    emitter.particleSystem = program.particleSystem = system;
    program.wind = effect.wind;
}

}  // namespace osgserial::gl
