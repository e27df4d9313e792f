#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/particle/processors.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/texture.h>

#include <numbers>

#include "animated_scenes.h"
#include "gl/collecting/draw_list.h"
#include "gl/renderer.h"

namespace osgserial::test {
namespace {

/// Emits ten red squares a second at (-1, 0), which go along x at a speed of 1 and live for two seconds.
struct Jet {
    explicit Jet(Ref<particle::ParticleSystem> given = make<particle::ParticleSystem>()) : system(std::move(given)) {
        pattern.alphaRange = {1, 1};
        pattern.colorRange = {{1, 0, 0, 1}, {1, 0, 0, 1}};
        setMode(*system, GlEnum::Lighting, StateFlags::off);
        counter->particlesPerSecond = 10;
        const auto placer = make<particle::PointPlacer>();
        placer->center = {-1, 0, 0};
        shooter->thetaRange.from = shooter->thetaRange.to = std::numbers::pi_v<float> / 2;
        shooter->phiRange = {0, 0};
        shooter->initialSpeedRange = {1, 1};
        emitter->particleSystem = system;
        emitter->counter = counter;
        emitter->placer = placer;
        emitter->shooter = shooter;
    }

    Shot at(double time) const {
        Studio studio;
        studio.settings.time = time;
        return studio.shoot(scene);
    }

    /// One particle, which rests at (-1, 0).
    void emitOneOfSize(float size) const {
        counter->minimumPerFrame = 1;
        emitter->endless = false;
        emitter->lifeTime = 0.001;
        shooter->initialSpeedRange = {0, 0};
        pattern.sizeRange = {size, size};
    }

    Ref<particle::ParticleSystem> system;
    particle::Particle& pattern = system->defaultParticleTemplate;
    Ref<particle::ConstantRateCounter> counter = make<particle::ConstantRateCounter>();
    Ref<particle::RadialShooter> shooter = make<particle::RadialShooter>();
    Ref<particle::ModularEmitter> emitter = make<particle::ModularEmitter>();
    Ref<MatrixTransform> mount = holding<MatrixTransform>({emitter});
    Ref<Group> scene = holding({mount, system});
};

Shot shootFromTheSide(const Ref<Node>& scene, double time) {
    Studio studio;
    studio.view.eye = {0, -10, 0};
    studio.view.up = {0, 0, 1};
    studio.settings.time = time;
    return studio.shoot(scene);
}

}  // namespace

TEST_CASE("particles are born and fly and die") {
    const Jet jet;
    CHECK(jet.at(0).covered() == 0);
    const Shot early = jet.at(1);
    CHECK(early.at(-0.3, 0) == red);
    CHECK(early.at(0.5, 0) == backdrop);
    CHECK(early.warnings.empty());
    const Shot late = jet.at(1e8);
    CHECK(late.at(0.9, 0) == red);
    CHECK(late.at(1.4, 0) == backdrop);
}

TEST_CASE("the picture of particles depends on the time alone") {
    const Jet jet;
    jet.shooter->phiRange = {-1, 1};
    const auto cornersAfter = [&](const std::vector<double>& times) {
        gl::GlRenderer renderer({.root = jet.scene, .registry = &standardRegistry()});
        std::vector<Vec3f> corners;
        for (const double time : times) {
            renderer.collect(Studio().view, {.time = time}, [&](const gl::DrawItem& item, const auto&...) {
                corners = as<Vec3Array>(item.geometry->vertexArray)->elements;
            });
        }
        return corners;
    };
    const std::vector<Vec3f> jumped = cornersAfter({7.31});
    CHECK(jumped.size() == 20 * 4);
    CHECK(cornersAfter({0, 1, 2.5, 4, 5.5, 7, 7.31}) == jumped);
    CHECK(cornersAfter({9, 7.31}) == jumped);
    CHECK(cornersAfter({7.311}) != jumped);
}

TEST_CASE("an emitter keeps to its times and to the switch above it") {
    const Jet jet;
    jet.emitter->startTime = 5;
    jet.emitter->resetTime = 10;
    CHECK(jet.at(4).covered() == 0);
    CHECK(jet.at(6).covered() > 0);
    CHECK(jet.at(14).covered() == 0);
    const auto choice = holding<Switch>({jet.emitter});
    choice->values = {false};
    jet.mount->children = {choice};
    CHECK(jet.at(6).covered() == 0);
}

TEST_CASE("an absolute emitter places its particles in the world wherever their system is") {
    Jet jet;
    jet.emitOneOfSize(0.2F);
    jet.scene = holding({movedBy(Matrix::translation({0, 1, 0}), jet.scene)});
    CHECK(jet.at(0.5).at(-1, 1) == red);
    jet.emitter->referenceFrame = ReferenceFrame::Absolute;
    CHECK(jet.at(0.5).at(-1, 0) == red);
    CHECK(jet.at(0.5).at(-1, 1) == backdrop);
}

TEST_CASE("a program acts on the particles of its system") {
    const Jet jet;
    const auto lift = make<particle::AccelOperator>();
    lift->acceleration = {0, 2, 0};
    const auto program = make<particle::ModularProgram>();
    program->particleSystem = jet.system;
    program->operators = {lift};
    jet.scene->children.push_back(program);
    CHECK(jet.at(2).at(0, 1) == red);
    CHECK(jet.at(2).at(0, 0) == backdrop);
}

TEST_CASE("a camera that shows particles does not turn the forces on them") {
    const Jet jet;
    const auto pull = make<particle::AccelOperator>();
    pull->acceleration = {0, -2, 0};
    const auto program = make<particle::ModularProgram>();
    program->particleSystem = jet.system;
    program->operators = {pull};
    jet.scene->children.push_back(program);

    Studio studio;
    studio.settings.time = 1.5;
    const Matrix mirror = scalingMatrix({1, -1, 1});
    const auto camera = holding<Camera>({movedBy(mirror, jet.scene)});
    camera->renderOrder.stage = Camera::RenderOrder::Stage::PreRender;
    CHECK(studio.shoot(holding({camera, jet.scene})).at(0, -1) == red);

    camera->children = {jet.scene};
    camera->renderOrder.stage = Camera::RenderOrder::Stage::NestedRender;
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->viewMatrix = mirror;
    camera->projectionMatrix = scalingMatrix({0.5, 0.5, 0.5});
    CHECK(studio.shoot(camera).at(0, 1) == red);
}

TEST_CASE("a moving emitter leaves a connected trail") {
    const Jet jet(make<particle::ConnectedParticleSystem>());
    jet.counter->particlesPerSecond = 2;
    jet.shooter->initialSpeedRange = {0, 0};
    const auto flight = make<AnimationPathCallback>();
    flight->animationPath = make<AnimationPath>();
    flight->animationPath->controlPoints = {{0, {0, -3, 0}, {}}, {4, {0, 5, 0}, {}}};
    jet.mount->updateCallback = flight;
    const Shot shot = jet.at(2);
    CHECK(shot.at(-1, -1.5) == red);
    CHECK(shot.at(-1, 0.5) == red);
    CHECK(shot.at(-1, 1.5) == backdrop);
}

TEST_CASE("a particle has its shape and alignment and angle") {
    const Jet jet;
    jet.emitOneOfSize(0.75F);
    const int ofSquare = jet.at(1).covered();
    CHECK(ofSquare == 24 * 24);
    jet.pattern.angle.z = std::numbers::pi / 4;
    CHECK(jet.at(1).at(-1, 0.9) == red);
    jet.pattern.angle.z = 0;
    jet.pattern.shape = particle::Particle::Shape::Hexagon;
    CHECK(std::abs(jet.at(1).covered() - ofSquare * 0.65) < 20);
    jet.system->alignment = particle::ParticleSystem::Alignment::Fixed;
    jet.system->alignVectorY = {0, 0, 1};
    CHECK(jet.at(1).covered() == 0);
    jet.pattern.shape = particle::Particle::Shape::Point;
    CHECK(jet.at(1).covered() == 1);
    jet.pattern.shape = particle::Particle::Shape::User;
    jet.pattern.drawable = square(green);
    CHECK(jet.at(1).at(-1, 0) == green);
}

TEST_CASE("a particle passes through its colours and tiles as it ages") {
    const Jet jet;
    jet.emitOneOfSize(0.5F);
    jet.pattern.colorRange = {{1, 1, 1, 1}, {0, 0, 0, 1}};
    jet.pattern.textureTiles = {2, 1, 2};
    auto& texture = attachToUnit<Texture2D>(*jet.system, 0, {GlEnum::Texture2D});
    texture.image = stripes({green, blue});
    texture.minFilter = texture.magFilter = GlEnum::Nearest;
    CHECK(jet.at(0.5).at(-1, 0) == Vec4f{0, 0.75F, 0, 1});
    CHECK(jet.at(1.5).at(-1, 0) == Vec4f{0, 0, 0.25F, 1});
}

TEST_CASE("sorting decides which particle is on top") {
    const Jet jet;
    jet.shooter->thetaRange = {0, 0};
    jet.pattern.colorRange.to = {0, 1, 0, 1};
    CHECK(jet.at(3).at(-1.1, 0).color.x > 0.9F);
    jet.system->sortMode = particle::ParticleSystem::SortMode::BackToFront;
    CHECK(jet.at(3).at(-1.1, 0).color.y > 0.9F);
}

TEST_CASE("the bounds for framing hold the flight of the particles") {
    const gl::GlRenderer renderer({.root = Jet().scene, .registry = &standardRegistry()});
    CHECK(renderer.isAnimated());
    CHECK(isNear(renderer.bounds().minimum, {-1.2, -0.2, -0.2}, 0.1));
    CHECK(isNear(renderer.bounds().maximum, {1.2, 0.2, 0.2}, 0.1));
}

TEST_CASE("an absurd number of particles is thinned with a warning") {
    const Jet jet;
    jet.counter->particlesPerSecond = 1e300;
    jet.pattern.lifeTime = 0.02;
    jet.pattern.shape = particle::Particle::Shape::Point;
    Warnings warnings;
    const gl::GlRenderer renderer(
        {.root = jet.scene, .registry = &standardRegistry(), .onWarning = warnings.collector()});
    CHECK(warnings.mention("too large to play"));
    CHECK(isNear(renderer.bounds().maximum, {-0.8, 0.2, 0.2}, 0.1));
}

TEST_CASE("a fire that has only its settings burns upwards with a made-up texture") {
    const auto fire = make<particle::FireEffect>();
    fire->textureFileName = "no-such-flame.png";
    const Shot shot = shootFromTheSide(fire, 2);
    CHECK(shot.at(0, 0.4).color.x > 0.5F);
    CHECK(shot.at(0, -1) == backdrop);
    CHECK(shot.warnings ==
          std::vector<std::string>{"the image \"no-such-flame.png\" is not found, and a made-up one stands in"});
    CHECK(shootFromTheSide(fire, 62).covered() == 0);
}

TEST_CASE("smoke and trails and explosions and debris are drawn from their settings") {
    for (const Ref<particle::ParticleEffect>& effect : std::vector<Ref<particle::ParticleEffect>>{
             make<particle::SmokeEffect>(), make<particle::SmokeTrailEffect>(), make<particle::ExplosionEffect>(),
             make<particle::ExplosionDebrisEffect>()}) {
        effect->startTime = 1;
        CHECK(shootFromTheSide(effect, 0.9).covered() == 0);
        CHECK(shootFromTheSide(effect, 1.8).covered() > 10);
    }
}

TEST_CASE("rain falls wherever the camera is") {
    const auto rain = make<particle::PrecipitationEffect>();
    rain->particleSize = 0.1F;
    rain->maximumParticleDensity = 0.2F;
    const Ref<Node> farAway = movedBy(Matrix::translation({1e6, 0, 0}), rain);
    const Shot shot = shootFromTheSide(farAway, 0);
    CHECK(shot.covered() > 100);
    const bool hasMoved = shootFromTheSide(farAway, 0.1).picture.image->data != shot.picture.image->data;
    CHECK(hasMoved);
}

}  // namespace osgserial::test
