#include <osgserial/scene/shader.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/texture.h>
#include <osgserial/spatial/transforms.h>

#include <cmath>

#include "letters.h"

namespace osgserial::test {
namespace {

/// A full block, whose ink spans about 0 to 0.71 across and -0.3 to 0.91 upward.
template <class Kind = text::Text>
Ref<Kind> block(const Vec4f& color = white, const Vec3f& position = {}) {
    const auto made = lettering<Kind>(U"\u2588");
    made->color = color;
    made->position = position;
    return made;
}

}  // namespace

using text::Text;

TEST_CASE("a letter far larger than the picture has a sharp edge") {
    const auto letter = lettering(U"H");
    letter->characterSize.height = 30;
    letter->position = {-2.4F, -3, 0};
    const Shot shot = shootLetters(letter);
    CHECK(countOf(white, shot) > 60 * 128);
    CHECK(countOf(backdrop, shot) > 60 * 128);
    CHECK(countOf(white, shot) + countOf(backdrop, shot) >= 126 * 128);
}

TEST_CASE("each shadow lies on its side of the letters") {
    const std::vector<Vec2d> sides{{1, -1}, {1, 0}, {1, 1}, {0, -1}, {0, 1}, {-1, -1}, {-1, 0}, {-1, 1}};
    const auto letter = block();
    const Ink plain = inkOf(letter);
    letter->backdropOffset = {0.25F, 0.5F};
    letter->backdropColor = red;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        letter->backdrop = static_cast<Text::Backdrop>(i);
        const double x = sides[i].x / 4, y = sides[i].y / 2;
        const Shot shot = shootLetters(letter);
        CHECK(inkOf(shot) == Ink{plain.left + std::min(x, 0.0), plain.bottom + std::min(y, 0.0),
                                 plain.right + std::max(x, 0.0), plain.top + std::max(y, 0.0)});
        CHECK(shot.at(0.35, 0.3) == white);
        CHECK(shot.at(0.35 + 2 * x, 0.3 + 2 * y) == red);
    }
}

TEST_CASE("an outline surrounds the letters and never covers them") {
    const auto word = lettering(U"HH");
    word->characterSize.height = 1.4F;
    word->rotation = {0.3, 0.2, 0, 1};
    const int letterPixels = countOf(white, shootLetters(word));
    word->backdrop = Text::Backdrop::Outline;
    word->backdropOffset.x = 0.5F;
    word->backdropColor = {0.2F, 0.2F, 0.4F, 1};
    CHECK(countOf(white, shootLetters(word)) > letterPixels * 9 / 10);

    word->characterSize.height = 1;
    word->rotation = {};
    word->backdropColor = red;
    const Shot shot = shootLetters(word);
    CHECK(inkOf(shot) == Ink{-0.17, -0.25, 1.61, 0.94});
    CHECK(shot.at(-0.05, 0.3) == red);
}

TEST_CASE("a gradient spans each character or the whole text") {
    const auto blocks = lettering(U"\u2588\u2588");
    blocks->gradientCorners = {{1, 0, 0, 1}, {1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}};
    const auto rednessAt = [&](double x) { return shootLetters(blocks).at(x, 0.3).color.x; };
    blocks->gradientMode = Text::GradientMode::PerCharacter;
    CHECK(rednessAt(0.6) < 0.25);
    CHECK(rednessAt(0.82) > 0.75);
    blocks->gradientMode = Text::GradientMode::Overall;
    CHECK(rednessAt(0.1) > 0.85);
    CHECK(std::abs(rednessAt(0.82) - 0.42) < 0.05);
    blocks->gradientCorners = {{1, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 1}, {1, 0, 0, 1}};
    CHECK(shootLetters(blocks).at(0.3, 0.8).color.x > 0.8);
}

TEST_CASE("the draw mode chooses letters and boxes and the alignment mark") {
    const auto letter = lettering(U"H");
    letter->boundingBoxMargin = 0.5F;
    letter->boundingBoxColor = green;
    letter->drawMode = Text::drawText | Text::drawFilledBoundingBox;
    const Shot filled = shootLetters(letter);
    CHECK(inkOf(filled) == Ink{-0.5, -0.5, 1.14, 1.19});
    CHECK(filled.at(-0.2, 0) == green);
    CHECK(filled.at(0.36, 0.35) == white);

    letter->drawMode = Text::drawBoundingBox;
    const Shot framed = shootLetters(letter);
    CHECK(inkOf(framed) == inkOf(filled));
    CHECK(framed.at(0.36, 0.35) == backdrop);
    letter->drawMode = Text::drawAlignmentMark;
    CHECK(inkOf(letter) == Ink{-0.5, -0.5, 0.5, 0.5});
}

TEST_CASE("a text is hidden by what is nearer unless its depth test is off") {
    const auto letter = block();
    const auto scene = holding({letter, square(red, {0.3F, 0.3F, 1})});
    CHECK(shootLetters(scene).at(0.35, 0.3) == red);
    setMode(*letter, GlEnum::DepthTest, StateFlags::off);
    CHECK(shootLetters(scene).at(0.35, 0.3) == white);
}

TEST_CASE("the program that was saved with a text and the textures above it do not change it") {
    const auto letter = block(green);
    attach<Program>(*letter).shaders = {make<Shader>()};
    const auto scene = holding({letter});
    for (const std::size_t unit : {0U, 1U})
        attachToUnit<Texture2D>(*scene, unit, {GlEnum::Texture2D}).image = stripes({red});
    const Shot shot = shootLetters(scene);
    CHECK(shot.at(0.35, 0.3) == green);
    CHECK(shot.warnings.empty());
}

TEST_CASE("a FadeText is gone while a nearer one overlaps it") {
    const auto far = block<text::FadeText>(red, {0.5F, 0, -1}), near = block<text::FadeText>(green);
    CHECK(countOf(red, shootLetters(holding({far, near}))) == 0);
    CHECK(countOf(green, shootLetters(holding({near, far}))) > 500);
    far->position.x = 1;
    CHECK(countOf(red, shootLetters(holding({far, near}))) > 500);
}

TEST_CASE("a Text3D is a lit solid with holes") {
    const auto letter = lettering<text::Text3D>(U"O");
    letter->color = red;
    letter->characterSize.height = 2;
    letter->characterDepth = 1;
    const Shot front = shootLetters(letter);
    CHECK(front.at(0.2, 0.7) == Vec4f{0.9F, 0, 0, 1});
    CHECK(front.at(0.78, 0.7) == backdrop);

    const Shot side = shootLetters(movedBy(rotationMatrix({0, 1, 0, 1}), letter));
    CHECK(side.at(-0.5, 0.68).color.x > 0.88);
    CHECK(side.at(-0.5, 1.25).color.x < 0.75);
    CHECK(side.at(-1.1, 0.68) == backdrop);
    CHECK(side.at(0.1, 0.68) == backdrop);
}

TEST_CASE("thousands of outlined labels share a few states") {
    const auto crowd = make<Group>();
    for (int i = 0; i < 3000; ++i) {
        const auto label = block(green, {0, 0, static_cast<float>(i) / 3000});
        label->characterSize.height = 0.2F;
        label->backdrop = Text::Backdrop::Outline;
        crowd->children.push_back(label);
    }
    const Shot shot = shootLetters(crowd);
    CHECK(shot.at(0.07, 0.07) == green);
    CHECK(shot.picture.statistics.stateChanges < 1100);
}

TEST_CASE("a text with absurd numbers is left out or drawn but harms nothing") {
    const auto scene = holding({square(green, {-1, -1, 1})});
    for (const float number : {NAN, HUGE_VALF, -1e30F, 1e30F, 0.0F}) {
        for (std::size_t field = 0; field < 8; ++field) {
            const auto word = lettering(U"H H\n\x7FFFFFFF");
            word->backdrop = field % 2 == 0 ? Text::Backdrop::Outline : Text::Backdrop::ShadowTopLeft;
            word->drawMode = Text::drawText | Text::drawBoundingBox;
            const std::array fields{&word->characterSize.height, &word->characterSize.aspectRatio,
                                    &word->lineSpacing,          &word->maximumWidth,
                                    &word->backdropOffset.x,     &word->backdropOffset.y,
                                    &word->position.x,           &word->boundingBoxMargin};
            *fields[field] = number;
            word->alignment = static_cast<Text::Alignment>(static_cast<int>(field) * 9 - 20);
            putInBin(*word, -1);
            setMode(*word, GlEnum::DepthTest, StateFlags::off);
            scene->children.push_back(word);
        }
    }
    setMode(*scene, GlEnum::DepthTest, StateFlags::off);
    const Shot shot = shootLetters(scene);
    CHECK(shot.at(-1, -1) == green);
    CHECK(Warnings{shot.warnings}.mention("is not a number"));
    CHECK(Warnings{shot.warnings}.mention("no installed font has"));
}

TEST_CASE("text beyond the limit is left out with a warning") {
    const auto spaces = lettering<text::Text3D>(std::u32string(100'000, ' '));
    const Shot shot = shootLetters(holding({spaces, block<text::Text3D>()}));
    CHECK(shot.covered() == 0);
    CHECK(Warnings{shot.warnings}.mention("more text than can be drawn"));
}

TEST_CASE("a SphereSegment shows the parts that its mask asks for") {
    const auto segment = make<sim::SphereSegment>();
    segment->radius = 1.5F;
    segment->area.maximumElevation = 0;
    segment->sideColor = red;
    segment->drawMask = 16;
    const Shot shot = shootLetters(segment);
    CHECK(shot.at(0.9, 0.9) == red);
    CHECK(shot.at(1.2, 1.2) == backdrop);
    CHECK(shot.warnings.empty());
    segment->drawMask = 2;
    CHECK(inkOf(segment) == Ink{0, 0, 1.5, 1.5});
    CHECK(countOf(red, shootLetters(segment)) == 0);
}

}  // namespace osgserial::test
