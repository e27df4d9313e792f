// The sample that shows animation, text, particles, shadows, impostors, a sky and a camera's texture together.

#include "studio.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

struct FairVisit {
    FairVisit() {
        sharedCanvas().show({.root = scene.root, .registry = &standardRegistry(), .onWarning = warnings.collector()});
    }
    FairVisit(const FairVisit&) = delete;
    FairVisit& operator=(const FairVisit&) = delete;
    ~FairVisit() { sharedCanvas().show({.root = make<Group>(), .registry = &standardRegistry()}); }

    Picture at(double time, const ClipChoices& clips = {}) const {
        return sharedCanvas().draw(view, {.width = 160, .height = 90, .time = time, .clips = clips}, 1);
    }

    Document scene = readDocument(sourceFolder() / "samples/scenes/fair.osgt");
    View view{.eye = {0, -26, 5}, .center = {0, 0, 4}, .fieldOfView = 45};
    Warnings warnings;
};

}  // namespace

TEST_CASE("the picture of the fair follows from the time and the clip and leaves the scene as it was") {
    FairVisit visit;
    const std::string saved = save(readDocument(sourceFolder() / "samples/scenes/fair.osgt"), "osgt");
    const Picture first = visit.at(1.3);
    const auto isLikeFirst = [&](const Picture& picture) { return picture.image->data == first.image->data; };

    CHECK(first.statistics.impostors > 0);
    CHECK_FALSE(isLikeFirst(visit.at(7)));
    CHECK_FALSE(isLikeFirst(visit.at(1.3, std::vector<ClipChoice>{{"Bow"}})));
    CHECK(isLikeFirst(visit.at(1.3, std::vector<ClipChoice>{{"Dance"}})));
    CHECK(isLikeFirst(visit.at(1.3)));
    CHECK(visit.warnings.lines == std::vector<std::string>());

    const bool isUnchanged = save(visit.scene, "osgt") == saved;
    CHECK(isUnchanged);
}

TEST_CASE("the fair is rendered along its path without a warning") {
    const TemporaryFolder folder;
    const std::string sample = shellWord((sourceFolder() / "samples/scenes/fair").string());
    CHECK(contains(run(folder, "osgserial check " + sample + ".osgt").out, "no problems"));
    const Outcome film =
        run(folder, "osgserial render " + sample + ".osgt --path " + sample + ".path --size 64x36 --fps 0.125 -o tour");
    CHECK(film.out == "4 frames, from tour/000000.png to tour/000003.png\n");
    CHECK(film.err.empty());
}

}  // namespace osgserial::test
