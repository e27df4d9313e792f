#include <chrono>
#include <set>
#include <thread>

#include "shipyard.h"
#include "viewer/desktop.h"

namespace osgserial::test {
namespace {

using Screen = std::vector<std::uint32_t>;

/// The real osgviewer, close above the tile that has the most levels.
void showSurvey(Desktop& desktop, const Shipyard& folder, const std::string& survey, const std::string& options = {}) {
    desktop.folder.write("still.path", "0 50 1350 110 0 0 0 1\n1 50 1350 110 0 0 0 1\n");
    desktop.start("OSG_LIBRARY_PATH=" + shellWord(OSGSERIAL_PLUGIN_FOLDER) +
                  " OSGSERIAL_KEY_FILE=" + shellWord((folder / "a.key").string()) + " osgviewer " + options +
                  " --window 0 0 " + std::to_string(Desktop::width) + " " + std::to_string(Desktop::height) +
                  " --SingleThreaded --run-max-frame-rate 4 -p still.path " + shellWord((folder / survey).string()) +
                  "/Data/*/Tile_+???_+???.osgb >output");
}

bool showsPhotograph(const Screen& screen) { return std::set(screen.begin(), screen.end()).size() > 1000; }

/// Once it has not changed for some frames, and `isWanted`.
Screen restingScreen(const Desktop& desktop, const std::function<bool(const Screen&)>& isWanted) {
    Screen screen;
    const bool hasRested = eventually([&] {
        const Screen before = desktop.colors();
        std::this_thread::sleep_for(std::chrono::seconds(2));
        screen = desktop.colors();
        return screen == before && isWanted(screen);
    });
    INFO(desktop.folder.read("errors"));
    REQUIRE(hasRested);
    return screen;
}

}  // namespace

TEST_CASE("osgviewer draws a sealed survey as it draws the plain one", "[corpus]") {
    const Shipyard folder;
    const auto survey = corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5";
    folder.outputOf("cp -r " + shellWord(survey.string()) +
                    " plain && chmod -R u+w plain && cp -r plain roots && rm roots/Data/*/*_L*.osgb && "
                    "osgserial convert plain sealed --encrypt --key-file a.key");
    Screen unpaged;
    {
        Desktop desktop;
        showSurvey(desktop, folder, "roots");
        unpaged = restingScreen(desktop, showsPhotograph);
    }

    Desktop plain, sealed;
    showSurvey(plain, folder, "plain");
    showSurvey(sealed, folder, "sealed", "-l osgdb_osgserial.so");
    restingScreen(sealed, [&](const Screen& screen) {
        return showsPhotograph(screen) && screen != unpaged && screen == plain.colors();
    });
    CHECK(sealed.folder.read("errors").find("read error") == std::string::npos);
}

}  // namespace osgserial::test
