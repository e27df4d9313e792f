#include "roots.h"

#include <osgserial/assets/folder_state.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/paths.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/spatial/bounds.h>

#include <utility>

namespace osgserial::tiling {
namespace {

Survey surveyOfScene(const Site& site, const ReadOptions& reading) {
    const FolderRequest& request = site.request;
    const Document scene = readDocument(request.registry, request.input, forManyFiles(reading));
    Survey survey{site.folder, {{request.input.filename().string()}}, georeferenceOf(scene)};
    survey.roots.front().georeference = survey.georeference;
    const auto grid = as<PagedGrid>(scene.root);
    const BoundingBoxd box = grid ? grid->grid().extent : worldBounds(NodeGraph(scene.root));
    if (!isEmpty(box)) survey.roots.front().bound = {middleOf(box), lengthOf(box.maximum - box.minimum) / 2};
    dismantle(request.registry, scene.root);
    return survey;
}

/// Roots in one place share its projection.
class Places {
public:
    explicit Places(FolderReport& report) : report_(report) {}

    std::shared_ptr<const MapProjection> of(const std::optional<Georeference>& place, const Vec3d& scenePoint) {
        for (const auto& known : known_) {
            if (known->georeference() == place) return known;
        }
        const auto projection = std::make_shared<MapProjection>(requirePlaceOnEarth(place, scenePoint));
        for (const auto& warning : projection->warnings()) report_.add({warning});
        if (std::ranges::count(report_.heightReferences, projection->heightReference()) == 0)
            report_.heightReferences.push_back(projection->heightReference());
        return known_.emplace_back(projection);
    }

private:
    FolderReport& report_;
    std::vector<std::shared_ptr<const MapProjection>> known_;
};

void setFrame(Site& site, const MapProjection& place, const Vec3d& middle) {
    // Some surveys have an origin of 0,0,0, and whole map coordinates in their tiles.
    constexpr double near = 50'000;
    const bool isNear = lengthOf(middle) * place.metresPerUnit().x < near;
    site.toEarth = eastNorthUpAt(place.toGeodetic(isNear ? Vec3d() : middle));
    site.fromEarth = inverseOf(site.toEarth).value_or(Matrix());
}

/// Makes a root of each file that one of these shows without a coarser level. Returns those.
std::vector<SourceFile> openIndexes(const Site& site, std::vector<SourceFile>& roots) {
    std::vector<std::vector<SourceFile>> listed(roots.size());
    parallelFor(roots.size(), site.request.folder.batch.jobs, [&](std::size_t i) {
        try {
            listed[i] = convertSourceFile(site, std::make_shared<SourceFile>(roots[i]), Pass::Plan, [](const Warning&) {
                        }).files;
        } catch (const Error&) {
            // It fails again when it is converted.
        }
    });
    std::vector<SourceFile> more;
    for (std::size_t i = 0; i < roots.size(); ++i) {
        for (SourceFile& file : listed[i]) {
            if (file.inheritance.hasCoarserLevel) continue;
            roots[i].isIndex = file.isRoot = true;
            more.push_back(std::move(file));
        }
    }
    return more;
}

}  // namespace

Survey surveyOf(const Site& site, FolderReport& report) {
    const FolderRequest& request = site.request;
    ReadOptions reading = request.options.read;
    reading.sources = request.newSources();
    reading.threads = request.folder.batch.jobs;
    reading.onWarning = {};
    const bool isSurvey = isFolder(request.input);
    if (const auto unfinished = isSurvey ? unfinishedEditIn(site.folder) : std::nullopt) throw Error(*unfinished);
    Survey survey = isSurvey ? openSurvey(request.registry, site.folder, {reading}) : surveyOfScene(site, reading);

    if (const std::optional<Error> refusal = reading.sources->refusal()) throw Error(*refusal);
    if (!request.decrypts() && (reading.sources->encryption() || !request.options.secretFiles.empty()))
        throw Error(ErrorCode::WouldExpose, "the programs that read 3D Tiles cannot decrypt what is encrypted");
    if (survey.damagedMetadata) throw Error(*survey.damagedMetadata);
    if (survey.roots.empty() && !survey.unreadable.empty()) throw Error(survey.unreadable.front());
    if (survey.roots.empty()) throw Error(ErrorCode::Io, "there are no OpenSceneGraph files in this folder");
    reading.onWarning = [&](const Warning& warning) { report.add(warning); };
    reportOmissions(survey, reading);
    return survey;
}

SourceFiles rootsOf(const Survey& survey, Site& site, FolderReport& report) {
    Places places(report);
    std::vector<SourceFile> newest;
    for (const Survey::Root& root : survey.roots) {
        if (survey.georeference && !root.georeference) {
            throw Error(ErrorCode::Unsupported,
                        Diagnostic{"no metadata.xml says where it lies, though other tiles have one; give it one, or "
                                   "convert it alone with --srs and --origin",
                                   (site.folder / root.name).string()});
        }
        const auto place = places.of(root.georeference, root.bound.center);
        if (newest.empty()) setFrame(site, *place, root.bound.center);
        newest.push_back({root.name, realPathOf(site.folder / root.name), portableHash(root.name), place});
        newest.back().bound = root.bound;
        newest.back().isRoot = true;
    }
    SourceFiles roots;
    for (std::size_t count = 0; !newest.empty();) {
        count += newest.size();
        std::vector<SourceFile> more = count <= manyRoots ? openIndexes(site, newest) : std::vector<SourceFile>();
        for (SourceFile& root : std::exchange(newest, std::move(more))) {
            if (site.isChosen(root.name)) roots.push_back(std::make_shared<SourceFile>(std::move(root)));
        }
    }
    return roots;
}

}  // namespace osgserial::tiling
