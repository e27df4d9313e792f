#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shadow.h>
#include <osgserial/sky.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "rendering/studio.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

Ref<Sky> tricolorSky() {
    auto sky = make<Sky>();
    sky->zenithColor = {0, 0, 1};
    sky->horizonColor = {1, 1, 1};
    sky->nadirColor = {0, 1, 0};
    return sky;
}

Shot lookAlong(const Vec3d& direction, const Ref<Node>& scene, const Vec3d& eye = {}) {
    Studio studio;
    studio.view = {.eye = eye, .center = eye + direction, .fieldOfView = 1};
    if (direction.x == 0 && direction.y == 0) studio.view.up = {0, -direction.z, 0};
    return studio.shoot(scene);
}

}  // namespace

TEST_CASE("a sky has the same colours from wherever it is seen") {
    const Vec3d eye = GENERATE(Vec3d{}, Vec3d{3e6, -4e6, 5e6});
    const auto scene = movedBy(scalingMatrix({1e5, 1e5, 1e5}) * Matrix::translation({7, 8, 9}), tricolorSky());
    CHECK(lookAlong({0, 0, 1}, scene, eye).at(0, 0) == blue);
    CHECK(lookAlong({1, 2, 0}, scene, eye).at(0, 0) == white);
    CHECK(lookAlong({0, 0, -1}, scene, eye).at(0, 0) == green);
}

TEST_CASE("a sky lies behind everything and leaves the depths and the bounds alone") {
    const auto far = movedBy(scalingMatrix({1e5, 1e5, 1}), square(red, {0, 0, -1e6}));
    putInBin(*far, -1000);
    const auto scene = holding({far, tricolorSky()});
    const Shot shot = shoot(scene);
    CHECK(shot.at(0, 0) == red);
    CHECK(shot.at(1, 1) == green);
    CHECK(shot.warnings.empty());
    CHECK(shot.picture.statistics.projection == shoot(far).picture.statistics.projection);
    CHECK(worldBounds(NodeGraph(scene)) == worldBounds(NodeGraph(far)));
}

TEST_CASE("a sky neither casts nor receives a shadow") {
    const auto sun = make<LightSource>();
    sun->light = make<Light>();
    sun->light->position = {1, 0, 1, 0};
    const auto ground = movedBy(scalingMatrix({3, 3, 1}), square(white));
    const auto scene = holding<shadow::ShadowedScene>({sun, ground, square(red, {1, 0, 1})});
    scene->shadowTechnique = make<shadow::ShadowMap>();
    const Shot without = shoot(scene);
    scene->children.push_back(tricolorSky());
    const Shot with = shoot(scene);
    CHECK(with.at(0, 0).color.y < with.at(-1, 1).color.y - 0.1);
    CHECK(with.at(0, 0) == without.at(0, 0).color);
    CHECK(with.at(-1, 1) == without.at(-1, 1).color);
    CHECK(with.at(-1.9, 1.9) == green);
}

TEST_CASE("fog and light do not reach a sky") {
    const auto scene = holding({tricolorSky()});
    attach<Fog>(*scene).color = red;
    for (const GlEnum mode : {GlEnum::Fog, GlEnum::Lighting, GlEnum::CullFace})
        setMode(*scene, mode, StateFlags::on | StateFlags::overrides);
    CHECK(shoot(scene).at(0, 0) == green);
}

TEST_CASE("each face of a sky box shows its image the right way round") {
    const std::vector<Vec3d> forwards{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    const std::vector<Vec3d> rights{{0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    for (std::size_t face = 0; face < forwards.size(); ++face) {
        const Ref<Sky> sky = tricolorSky();
        sky->shape = Sky::Shape::Box;
        sky->images.resize(6);
        sky->images[face] = stripes({black, red});
        CHECK(lookAlong(forwards[face] + rights[face] * 0.8, sky).at(0, 0) == red);
        CHECK(lookAlong(forwards[face] - rights[face] * 0.8, sky).at(0, 0) == black);
    }
}

TEST_CASE("a sky dome wraps a panorama around the eye") {
    const Ref<Sky> sky = tricolorSky();
    sky->images = {stripes({black, black, red, red})};
    CHECK(lookAlong({1, 0, 0.3}, sky).at(0, 0) == red);
    CHECK(lookAlong({-1, 0, 0.3}, sky).at(0, 0) == black);
}

TEST_CASE("a sky plane repeats its image overhead and leaves the horizon") {
    const Ref<Sky> sky = tricolorSky();
    sky->shape = Sky::Shape::Plane;
    sky->images = {stripes({black, black, red, red})};
    sky->planeDistance = 100;
    sky->tileSize = 80;
    CHECK(lookAlong({20, 0, 100}, sky).at(0, 0) == red);
    CHECK(lookAlong({60, 0, 100}, sky).at(0, 0) == black);
    CHECK(lookAlong({100, 0, 100}, sky).at(0, 0) == red);
    CHECK(lookAlong({1, 0, 0}, sky).at(0, 0) == white);
}

TEST_CASE("a sky whose image is missing shows its colours and says why") {
    const Ref<Sky> sky = tricolorSky();
    sky->images = {make<Image>()};
    sky->images[0]->storage = Image::Storage::External;
    sky->images[0]->fileName = "no-clouds.png";
    const Shot shot = shoot(sky);
    CHECK(shot.at(0, 0) == green);
    CHECK(Warnings{shot.warnings}.mention("no-clouds.png"));
}

TEST_CASE("a sky is saved in every encoding and its frozen files still open") {
    const std::string format = EACH_ENCODING;
    const Ref<Sky> frozen = as<Sky>(readNode(sourceFolder() / "tests/frozen/sky" / ("1." + format)));
    REQUIRE(frozen);
    for (const Ref<Sky>& sky : {frozen, roundTrip(frozen, format)}) {
        CHECK(sky->zenithColor == Vec3f{0, 0, 1});
        CHECK(sky->horizonColor == Vec3f{1, 1, 1});
        CHECK(sky->nadirColor == Vec3f{0, 1, 0});
        CHECK(sky->shape == Sky::Shape::Box);
        CHECK(sky->planeDistance == 100);
        CHECK(sky->tileSize == 80);
        REQUIRE(sky->images.size() == 2);
        CHECK(sky->images[0] == nullptr);
        CHECK(sky->images[1]->fileName == "west.png");
    }
}

}  // namespace osgserial::test
