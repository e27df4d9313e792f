#include <osgserial/scene/fx.h>

#include "passes/helpers.h"

namespace osgserial::test {

TEST_CASE("Scribe draws the edges of triangles over them") {
    const auto scribe = holding<fx::Scribe>({square(red)});
    scribe->wireframeColor = green;
    scribe->wireframeLineWidth = 3;
    const Shot shot = shoot(scribe);
    CHECK(shot.at(0, 0) == green);
    CHECK(shot.at(0.25, -0.25) == red);
    CHECK(shot.warnings.empty());
    CHECK(surveyedItems(scribe) == 1);
    scribe->enabled = false;
    CHECK(shoot(scribe).at(0, 0) == red);
}

TEST_CASE("Outline draws a line around the silhouette only") {
    const auto outline = holding<fx::Outline>({square(red)});
    outline->color = green;
    outline->width = 6;
    const Shot shot = shoot(outline);
    CHECK(shot.at(0, 0) == red);
    CHECK(shot.at(0.55, 0) == green);
    CHECK(shot.at(1, 0) == backdrop);
}

TEST_CASE("Cartoon draws a colour in bands") {
    const auto slanted = square(red, {1, 0, 0});
    slanted->normalArray = make<Vec3Array>(std::vector{Vec3f{0.8F, 0, 0.6F}}, Array::Binding::Overall);
    const Shot shot = shoot(holding<fx::Cartoon>({square(red, {-1, 0, 0}), slanted}));
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == Vec4f{0.8F, 0, 0, 1});
}

}  // namespace osgserial::test
