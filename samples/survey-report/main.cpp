// Reports on a delivery of tiles: `survey-report FOLDER PICTURE.png`. The exit status is 1 if it has problems.

#include <osgserial/assets/survey.h>
#include <osgserial/inspect/survey_report.h>
#include <osgserial/osgserial.h>
#include <osgserial/rendering/render.h>
#include <osgserial/spatial/paged_world.h>

#include <iomanip>
#include <iostream>

namespace {

using namespace osgserial;

void printLevels(const SurveyInfo& info) {
    if (const auto& place = info.scan.survey.georeference)
        std::cout << "reference system: " << printable(place->system) << '\n';
    for (std::size_t level = 0; level < info.levels.size(); ++level) {
        const TileTotals& totals = info.levels[level];
        std::cout << "level " << level << ": " << totals.tiles << " tiles, " << totals.stored.triangles
                  << " triangles\n";
    }
}

/// Returns whether there are none.
bool printProblems(const SurveyCheck& check) {
    for (const FileFailure& failure : check.scan.report.failures)
        std::cout << "unreadable: " << failure.error.what() << '\n';
    for (const Finding& problem : check.findings.problems)
        std::cout << problem.kind << ": " << printable(problem.file + ": " + problem.message) << '\n';
    return check.scan.report.isComplete() && check.findings.problems.empty();
}

/// The ground from west to east through the middle. Only the finest tiles below these points are read.
void printProfile(PagedWorld& world, const BoundingBoxd& bounds) {
    constexpr int points = 5;
    std::cout << std::fixed << std::setprecision(1);
    const double y = (bounds.minimum.y + bounds.maximum.y) / 2;
    for (int i = 0; i < points; ++i) {
        const double x = bounds.minimum.x + (bounds.maximum.x - bounds.minimum.x) * (i + 0.5) / points;
        if (const std::optional<SurfaceHit> ground = world.groundAt(x, y))
            std::cout << "ground at " << x << ", " << y << ": " << ground->point.z << '\n';
    }
}

int report(const std::filesystem::path& folder, const std::filesystem::path& picture) {
    const Registry& registry = standardRegistry();
    const SurveyInfo info = surveyInfo(registry, folder);
    printLevels(info);
    const bool isSound = printProblems(checkSurvey(registry, folder));

    const Document scene = openScene(registry, folder);
    PagedWorld world(registry, scene);
    printProfile(world, info.contentBounds);
    savePicture(registry, *render(registry, scene), picture, scene.sources);
    return isSound ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc == 3) return report(argv[1], argv[2]);
        std::cerr << "usage: survey-report FOLDER PICTURE.png\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return 2;
}
