#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/spatial/transforms.h>

#include "gl/passes/impostor_pictures.h"
#include "passes/helpers.h"

namespace osgserial::test {
namespace {

Ref<sim::Impostor> impostorOf(const std::vector<Ref<Node>>& parts, float threshold = 5) {
    auto impostor = holding<sim::Impostor>({holding(parts)});
    impostor->ranges = {{0, 1e6F}};
    impostor->threshold = threshold;
    return impostor;
}

Ref<sim::Impostor> twoSquares(float threshold = 5) {
    return impostorOf({square(red, {-0.7F, 0, 0}), square(green, {0.7F, 0, 0.5F})}, threshold);
}

/// Draws frame after frame with one renderer.
struct Film : Studio {
    explicit Film(const Ref<Node>& scene) { canvas().show({.root = scene, .registry = &standardRegistry()}); }

    static Canvas& canvas() {
        static Canvas* const opened = new Canvas;
        return *opened;
    }

    Picture from(const Vec3d& eye) {
        view.eye = eye;
        return canvas().draw(view, settings, 1);
    }
};

}  // namespace

TEST_CASE("An impostor is one picture beyond its threshold and itself within") {
    for (const float threshold : {5.0F, 20.0F, -1.0F}) {
        const Shot shot = shoot(twoSquares(threshold));
        CHECK(shot.picture.statistics.impostors == (threshold == 5 ? 1 : 0));
        CHECK(shot.at(-0.7, 0) == red);
        CHECK(shot.at(0.7, 0) == green);
        CHECK(shot.at(0, 0) == backdrop);
        CHECK(std::abs(shot.covered() - 16 * 16 - 17 * 17) < 100);
    }
}

TEST_CASE("An impostor is redrawn only when the view has turned too far") {
    Film film(twoSquares());
    CHECK(film.from({0, 0, 10}).statistics.impostorRedraws == 1);
    const FrameStatistics nearby = film.from({0.1, 0, 10}).statistics;
    CHECK(nearby.impostorRedraws == 0);
    CHECK(nearby.triangles == 2);
    CHECK(film.from({3, 0, 10}).statistics.impostorRedraws == 1);
}

TEST_CASE("The picture of an impostor does not depend on earlier frames") {
    const auto scene = twoSquares();
    const Picture fresh = Film(scene).from({1.2, 0, 10});
    Film film(scene);
    for (int step = 0; step < 12; ++step) film.from({step / 10.0, 0, 10});
    const bool isTheSame = film.from({1.2, 0, 10}).image->data == fresh.image->data;
    CHECK(isTheSame);
}

TEST_CASE("An impostor follows the settings of the frame") {
    const auto hidden = square(red);
    Film film(impostorOf({hidden, square(green, {0, 0, -0.1F})}));
    CHECK(Shot{film.from({0, 0, 10})}.at(0, 0) == red);
    film.settings.hiddenNodes = {hidden.get()};
    CHECK(Shot{film.from({0, 0, 10})}.at(0, 0) == green);
}

TEST_CASE("An impostor is as opaque as what it shows") {
    const auto glass = square({1, 0, 0, 0.5F}, {0.7F, 0, 0});
    setMode(*glass, GlEnum::Blend);
    const Shot shot = shoot(impostorOf({glass, square({0, 1, 0, 0}, {-0.7F, 0, 0})}));
    CHECK(shot.picture.statistics.impostors == 1);
    CHECK(shot.at(0.7, 0) == Vec4f{0.6F, 0.1F, 0.2F, 1});
    CHECK(shot.at(-0.7, 0) == green);
}

TEST_CASE("An impostor that holds a light is drawn as itself") {
    const auto lamp = make<LightSource>();
    lamp->light = make<Light>();
    CHECK(shoot(impostorOf({square(red), lamp})).picture.statistics.impostors == 0);
}

TEST_CASE("Instances of an impostor share a picture and impostors beyond the budget are drawn as themselves") {
    constexpr std::size_t most = gl::ImpostorPictures::mostPictures;
    const auto shared = impostorOf({square(red)});
    const auto instances = holding(std::vector<Ref<Node>>(most + 1, shared));
    CHECK(shoot(instances).picture.statistics.impostorRedraws == 1);

    const auto crowd = make<Group>();
    for (std::size_t i = 0; i < most; ++i) crowd->children.push_back(impostorOf({shared->children.front()}));
    crowd->children.push_back(impostorOf({square(green, {1.2F, 0, 0})}));
    const Shot shot = shoot(crowd);
    CHECK(shot.picture.statistics.impostors == most);
    CHECK(shot.at(1.2, 0) == green);
    CHECK(shot.warnings.empty());
}

TEST_CASE("Pictures that are no longer shown are given up") {
    Film film(twoSquares());
    film.settings.width = film.settings.height = 1024;
    CHECK(film.from({0, 0, 10}).statistics.impostorRedraws == 1);
    CHECK(film.from({0.2, 0, 10}).statistics.impostorRedraws == 1);
    CHECK(film.from({0, 0, 10}).statistics.impostorRedraws == 0);
    for (int step = 2; step < 20; ++step) film.from({step * 0.2, 0, 10});
    CHECK(film.from({0, 0, 10}).statistics.impostorRedraws == 1);
}

TEST_CASE("A survey hears of what is inside an impostor") { CHECK(surveyedItems(twoSquares()) == 2); }

}  // namespace osgserial::test
