#include <osgserial/core/files.h>
#include <osgserial/core/module.h>

#include "gl/text/font_engine.h"
#include "letters.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

Shot shootInFont(const std::string& font, const std::filesystem::path& folder = {},
                 std::u32string_view characters = U"Ra") {
    const auto word = lettering(characters);
    word->fontFileName = font;
    Studio studio = letterStudio();
    studio.folder = folder;
    return studio.shoot(word);
}

std::string bytesOfInstalledFont(const std::string& name) {
    const auto font = loadModule<gl::FontEngine>("fonts", "tests").installed(name);
    REQUIRE(font);
    return std::string(asText(readFile(font.value_or(gl::FontFile()).path)));
}

}  // namespace

TEST_CASE("a font is found by its file name or family or as the twin of a Windows font") {
    const Shot expected = shootInFont("Liberation Sans");
    for (const char* name : {"liberationsans-regular.TTF", "/gone/LiberationSans-Regular.ttf", "fonts/arial.ttf",
                             R"(C:\Windows\Fonts\ARIAL.TTF)"}) {
        const Shot shot = shootInFont(name);
        CHECK(lookAlike(shot, expected));
        CHECK(shot.warnings.empty());
    }
    CHECK(lookAlike(shootInFont("timesbd.ttf"), shootInFont("LiberationSerif-Bold.ttf")));
    CHECK_FALSE(lookAlike(shootInFont("DejaVu Sans"), expected));
}

TEST_CASE("a font beside the scene or in its fonts folder comes before the system's") {
    const TemporaryFolder folder;
    folder.write(GENERATE("arial.ttf", "fonts/arial.ttf"), bytesOfInstalledFont("DejaVu Serif"));
    CHECK(lookAlike(shootInFont("arial.ttf", folder.path()), shootInFont("DejaVu Serif")));
}

TEST_CASE("another font stands in for one that is missing or damaged or out of reach") {
    const TemporaryFolder folder;
    folder.write("scene/damaged.ttf", bytesOfInstalledFont("DejaVu Serif").substr(0, 100));
    folder.write("private.ttf", bytesOfInstalledFont("DejaVu Serif"));
    for (const auto& [name, cause] : {std::pair{"nonesuch.ttf", "not in the scene's folder"},
                                      {"damaged.ttf", "not a font"},
                                      {"../private.ttf", "--allow-outside"}}) {
        const Shot shot = shootInFont(name, folder / "scene");
        CHECK(Warnings{shot.warnings}.mention(cause));
        CHECK(lookAlike(shot, shootInFont("sans-serif")));
        CHECK(shot.covered() > 100);
    }
}

TEST_CASE("Chinese characters come from another font") {
    const Shot shot = shootInFont("arial.ttf", {}, U"\u4E00");  // One level stroke.
    const Ink ink = inkOf(shot);
    CHECK(ink.right - ink.left > 0.8);
    CHECK(ink.top - ink.bottom < 0.25);
    CHECK(shot.warnings.empty());
}

TEST_CASE("a text without a font has the cells of the built-in one") {
    const auto word = lettering(U"iii");
    word->fontFileName.reset();
    word->drawMode = text::Text::drawFilledBoundingBox;
    word->position.x = -1;
    CHECK(inkOf(word) == Ink{-1, -0.17, 1, 0.83});
}

TEST_CASE("only a scene with text loads the font module") {
    const TemporaryFolder folder;
    write(square(red), folder / "plain.osgt");
    write(lettering(U"H"), folder / "text.osgt");
    const auto loadsFonts = [&](const std::string& scene) {
        const Outcome outcome = run(folder, "LD_DEBUG=files osgserial render " + scene + " -o out.png --size 8x8");
        CHECK(outcome.status == 0);
        return contains(outcome.err, "libfontconfig");
    };
    CHECK(loadsFonts("text.osgt"));
    CHECK_FALSE(loadsFonts("plain.osgt"));
}

}  // namespace osgserial::test
