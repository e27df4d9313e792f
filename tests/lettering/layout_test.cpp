// In Liberation Sans, the ink of an H spans 0.08 to 0.64 em and is 0.69 high, and the pen moves on by 0.72.

#include <osgserial/scene/camera.h>
#include <osgserial/spatial/transforms.h>

#include "letters.h"

namespace osgserial::test {

using text::Text;

TEST_CASE("a text stands on its position with its size and aspect") {
    const auto word = lettering(U"HH");
    word->position = {-1, 0.5F, 0};
    CHECK(inkOf(word) == Ink{-0.92, 0.5, 0.36, 1.19});
    word->characterSize = {2, 2};
    CHECK(inkOf(word) == Ink{-0.92, 0.5, 0.36, 1.88});
    CHECK(shootLetters(word).warnings.empty());
}

TEST_CASE("each alignment puts its point of a text at the position") {
    const std::array lefts{0.08, -0.64, -1.36};
    const std::array tops{0.0, 0.84, 1.69}, baseLineTops{0.69, 1.69, 0.0};
    for (std::size_t number = 0; number < 15; ++number) {
        const auto lines = lettering(U"HH\nH");
        lines->alignment = static_cast<Text::Alignment>(number);
        const double left = lefts[number < 9 ? number / 3 : number % 3];
        const double top = number < 9 ? tops[number % 3] : baseLineTops[number / 3 - 3];
        CAPTURE(number);
        CHECK(inkOf(lines) == Ink{left, top - 1.69, left + 1.28, top});
    }
}

TEST_CASE("each line of a text is aligned by itself") {
    const auto lines = lettering(U"HH\nH");
    lines->alignment = Text::Alignment::RightBaseLine;
    const Shot shot = shootLetters(lines);
    CHECK(shot.at(-0.36, -0.65) == white);
    CHECK(shot.at(-1.08, -0.65) == backdrop);
}

TEST_CASE("line spacing and the maximum height decide which lines show") {
    const auto lines = lettering(U"H\r\nH\nH");
    lines->position.y = 1;
    lines->lineSpacing = 0.25F;
    CHECK(inkOf(lines) == Ink{0.08, -1.5, 0.64, 1.69});
    lines->maximumHeight = 2;
    CHECK(inkOf(lines) == Ink{0.08, -0.25, 0.64, 1.69});
}

TEST_CASE("lines wrap at spaces and hyphens and else inside a word") {
    const auto wrapsAs = [](std::u32string_view characters, float width, std::u32string_view lines) {
        const auto wrapped = lettering(characters);
        wrapped->maximumWidth = width;
        return lookAlike(shootLetters(wrapped), shootLetters(lettering(lines)));
    };
    CHECK(wrapsAs(U"H  HH", 2, U"H\nHH"));
    CHECK(wrapsAs(U"H-HH", 1.8F, U"H-\nHH"));
    CHECK(wrapsAs(U"HHH", 1.5F, U"HH\nH"));
    CHECK(wrapsAs(U"HH", 0.1F, U"H\nH"));
    CHECK_FALSE(wrapsAs(U"H H", 2, U"H\nH"));
}

TEST_CASE("kerning moves a V under an A") { CHECK(inkOf(lettering(U"AVA")) == Ink{0, 0, 1.86, 0.69}); }

TEST_CASE("text runs from right to left or in columns") {
    const auto word = lettering(U"Hi");
    word->layout = Text::Layout::RightToLeft;
    CHECK(lookAlike(shootLetters(word), shootLetters(lettering(U"iH"))));

    const auto columns = lettering(U"HH\nH");
    columns->layout = Text::Layout::Vertical;
    columns->alignment = Text::Alignment::LeftTop;
    CHECK(inkOf(columns) == Ink{0, -1.75, 1.56, -0.12});
}

TEST_CASE("a text follows its rotation or turns to the screen") {
    const auto letter = lettering(U"H");
    letter->rotation = {0, 0, 1, 1};
    CHECK(inkOf(letter) == Ink{-0.69, 0.08, 0, 0.64});

    letter->rotation = {};
    letter->autoRotateToScreen = true;
    CHECK(inkOf(movedBy(rotationMatrix({1, 0, 0, 1}), letter)) == Ink{0.08, 0, 0.64, 0.69});
}

TEST_CASE("a text in screen units keeps its size at any distance") {
    const auto letter = lettering(U"H");
    letter->characterSizeMode = Text::SizeMode::Screen;
    letter->characterSize.height = 64;
    letter->position.z = GENERATE(0.0F, -1e5F);
    CHECK(inkOf(letter) == Ink{0.16, 0, 1.28, 1.38});
}

TEST_CASE("a capped text grows no larger than its font's resolution") {
    const auto letter = lettering(U"H");
    letter->characterSizeMode = Text::SizeMode::ObjectCappedByFontHeight;
    letter->characterSize.height = 5;
    CHECK(inkOf(letter) == Ink{0.08, 0, 0.64, 0.69});
    letter->characterSize.height = 0.5F;
    CHECK(inkOf(letter) == Ink{0.04, 0, 0.32, 0.34});
}

TEST_CASE("a text under a HUD camera is placed by that camera") {
    const auto letter = lettering(U"H");
    letter->characterSize.height = 100;
    const auto hud = holding<Camera>({letter});
    hud->referenceFrame = ReferenceFrame::Absolute;
    hud->clearMask = ClearBits::depth;
    hud->projectionMatrix = scalingMatrix({0.01, 0.01, 1}) * Matrix::translation({-1, -1, 0});
    CHECK(inkOf(hud) == Ink{-1.84, -2, -0.72, -0.62});
}

TEST_CASE("a text counts in framing and culling with its whole length") {
    const auto line = lettering(std::u32string(20, 'H'));
    line->position.x = -14;
    const auto canvas = std::make_unique<Canvas>();
    canvas->show({.root = line, .registry = &standardRegistry()});
    CHECK(Ink{canvas->bounds().minimum.x, canvas->bounds().minimum.y, canvas->bounds().maximum.x,
              canvas->bounds().maximum.y} == Ink{-14, 0, 0.3, 0.69});
    CHECK(shootLetters(holding({line})).covered() > 0);
    line->position.y = 30;
    CHECK(shootLetters(holding({line})).picture.statistics.drawables == 0);
}

}  // namespace osgserial::test
