#include "index_writer.h"

#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/index_mark.h>
#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/tilesets.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/writing.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "index_nodes.h"
#include "page_tree.h"

namespace osgserial::overview {
namespace fs = std::filesystem;
namespace {

/// The newest that a release wrote, and that whoever opens a tile of this version can open too. User values, which hold
/// the place, need that of OpenSceneGraph 3.0.
int indexVersionFor(int tileVersion) {
    const int oldest = fileVersionOfRelease("3.0").value();
    int version = std::clamp(tileVersion, oldest, defaultFileVersion);
    while (version > oldest && !isReleaseVersion(version)) --version;
    return version;
}

/// Turns the scene so that Z is up, which it is already unless its coordinates are Earth-centred.
Matrix uprightOf(const std::optional<Georeference>& place, const Vec3d& middle) try {
    if (!place || MapProjection(*place).kind() != SystemKind::Geocentric) return {};
    Matrix frame = eastNorthUpAt(geodeticOf(place->origin + middle));
    frame.rows[3] = {middle.x, middle.y, middle.z, 1};
    return inverseOf(frame).value_or(Matrix());
} catch (const Error&) {
    return {};  // An index needs no system that PROJ knows.
}

class IndexWriter {
public:
    IndexWriter(const Registry& registry, const fs::path& folder, const fs::path& output, const IndexOptions& options)
        : registry_(registry), folder_(folder), output_(output), options_(options) {
        reading_.threads = options.batch.jobs;
    }

    IndexReport run() {
        if (const std::string kind = extensionOf(output_.string()); kind != "osgb" && kind != "osgt" && kind != "osgx")
            throw Error(ErrorCode::Misuse,
                        Diagnostic{"the name of an index must end in .osgb, .osgt or .osgx", output_.string()});
        const Survey survey = openWholeSurvey();
        std::set<fs::path> stale = earlierPages();
        Document index = indexOf(survey);
        report_.roots = survey.roots.size();
        if (output_.has_parent_path()) makeFolder(output_.parent_path());
        if (options_.overview) {
            for (const OverviewPage& page : addOverview(survey, *as<Group>(index.root))) stale.erase(fileOf(page));
        }
        if (report_.wasCancelled) return std::move(report_);
        write(index.root, output_);
        std::error_code error;
        for (const fs::path& page : stale) fs::remove(page, error);
        if (!stale.empty() && fs::is_empty(pages_, error)) fs::remove(pages_, error);
        return std::move(report_);
    }

private:
    /// The search also reads an earlier index, so the result gets sources of its own, with the same duties.
    Survey openWholeSurvey() {
        if (!isFolder(folder_))
            throw Error(ErrorCode::Io, Diagnostic{"a survey is a folder, and this is none", folder_.string()});
        if (tilesetAt(registry_, folder_)) {
            throw Error(
                ErrorCode::Unsupported,
                Diagnostic{"OpenSceneGraph cannot open 3D Tiles; convert --to osgb writes a root file that it can",
                           folder_.string()});
        }
        if (const std::optional<Error> unfinished = unfinishedEditIn(folder_)) throw Error(*unfinished);
        const std::shared_ptr<Sources> searched = reading_.sources;
        Survey survey = openSurvey(registry_, folder_, {reading_});
        if (const std::optional<Error> refusal = searched->refusal()) throw Error(*refusal);
        if (survey.damagedMetadata) throw Error(*survey.damagedMetadata);
        if (survey.roots.empty() && !survey.unreadable.empty()) throw Error(survey.unreadable.front());
        if (survey.roots.empty())
            throw Error(ErrorCode::Io, Diagnostic{"this folder holds no tiles", folder_.string()});
        reportOmissions(survey, reading_);

        reading_.sources = searched->forAnotherResult();
        reading_.sources->restrictTo(searched->audience());
        // What their folders keep from others stays so, also in an index that lies elsewhere.
        for (const Survey::Root& root : survey.roots) {
            for (fs::path above = root.name; !above.empty();) {
                above = above.parent_path();
                reading_.sources->restrictTo(Audience::of(folder_ / above));
            }
        }
        const auto encrypted = std::ranges::find_if(survey.roots, &Survey::Root::isEncrypted);
        const Survey::Root& sample = encrypted != survey.roots.end() ? *encrypted : survey.roots.front();
        writing_.targetVersion =
            indexVersionFor(readDocument(registry_, folder_ / sample.name, reading_).header.version);
        if (!reading_.sources->encryption()) writing_.encryptWith = searched->encryption().keys;
        return survey;
    }

    bool isOurs(const fs::path& file) const try {
        ReadOptions reading = reading_;
        reading.sources = reading_.sources->forAnotherResult();
        reading.onWarning = {};
        return surveyIndexedBy(readDocument(registry_, file, reading)).has_value();
    } catch (const Error&) {
        return false;
    }

    /// Throws Error if another's file has the name of the index, or of a page.
    std::set<fs::path> earlierPages() const {
        const auto refuse = [](const fs::path& file) {
            throw Error(ErrorCode::Misuse,
                        Diagnostic{"this file is no part of an earlier index, or cannot be read; move it away, or give "
                                   "the index another name",
                                   file.string()});
        };
        const bool replaces = FileVersion::of(output_).value_or(FileVersion()).size > 0;
        if (replaces && !isOurs(output_)) refuse(output_);
        std::set<fs::path> earlier;
        if (!isFolder(pages_) || !(replaces || options_.overview)) return earlier;
        for (const std::string& name : reading_.sources->files().namesIn(pages_)) {
            if (!name.starts_with('0') || name.substr(std::min(name.find_first_not_of("0123"), name.size())) != ".osgb")
                continue;
            if (isOurs(pages_ / name)) {
                earlier.insert(pages_ / name);
            } else if (options_.overview) {
                refuse(pages_ / name);
            }
        }
        return earlier;
    }

    /// The survey as one scene, seen from the output's folder.
    Document indexOf(const Survey& survey) {
        for (const Error& error : survey.unreadable) {
            const std::string& file = error.diagnostic().file;
            report_.failures.push_back({nameInTree(folder_, file).value_or(file), error});
            if (options_.batch.onFailure) options_.batch.onFailure(report_.failures.back());
        }
        Survey seen{output_.parent_path(), survey.roots, survey.georeference};
        const fs::path here = realPathOf(seen.folder), there = realPathOf(folder_);
        for (Survey::Root& root : seen.roots) root.name = (there / root.name).lexically_relative(here).generic_string();
        if (seen.soleFile()) seen.roots.front().name.insert(0, "./");
        return sceneOf(registry_, seen, {reading_});
    }

    fs::path fileOf(const OverviewPage& page) const { return pages_ / (page.name + ".osgb"); }

    /// A page's mesh lies in the file of the page above it, so that siblings arrive together.
    std::vector<OverviewPage> addOverview(const Survey& survey, Group& index) {
        const std::vector<Ref<Node>> loaders = index.children;
        const Matrix upright = uprightOf(survey.georeference, Extents().of(loaders.front()).sphere.center);
        const Matrix back = inverseOf(upright).value();
        makeFolder(pages_, reading_.sources->audience());

        std::mutex mutex;
        std::map<std::string, Ref<Node>> waiting;
        OverviewOptions settings{.reading = reading_, .batch = options_.batch};
        settings.move = [&](std::size_t root, std::span<Vec3d> points) {
            const Matrix matrix = localMatrixOf(*loaders[root]) * upright;
            for (Vec3d& point : points) point = transformPoint(point, matrix);
        };
        settings.onPage = [&](const OverviewPage& page, const Document& scene) {
            const auto parts = make<Group>();
            for (const std::size_t root : page.roots) parts->children.push_back(proxyFor(loaders[root], "../"));
            const fs::path name = fileOf(page).lexically_relative(page.name == "0" ? pages_.parent_path() : pages_);
            {
                const std::lock_guard lock(mutex);
                for (std::size_t part = 0; part < page.pages.size(); ++part)
                    parts->children.push_back(waiting.extract(page.name + std::to_string(part)).mapped());
                waiting[page.name] = pagedLevel(placedBy(back, as<Node>(scene.root)), page.error, parts,
                                                reading_.sources->names().spelled(name.generic_string()));
            }
            write(parts, fileOf(page));
        };
        Overview overview = makeAllPages(registry_, survey, settings);
        std::ranges::move(overview.report.failures, std::back_inserter(report_.failures));
        report_.warnings = std::move(overview.report.warnings);
        report_.wasCancelled = overview.report.wasCancelled;
        report_.pages = overview.pages.size();
        index.children = {waiting["0"]};
        return std::move(overview.pages);
    }

    void write(const Ref<Object>& root, const fs::path& file) const {
        markAsIndex(*root, realPathOf(folder_).lexically_relative(realPathOf(file.parent_path())));
        writeDocument(registry_, {.root = root, .folder = file.parent_path().string(), .sources = reading_.sources},
                      file, writing_);
    }

    const Registry& registry_;
    const fs::path& folder_;
    const fs::path& output_;
    const IndexOptions& options_;
    const fs::path pages_ =
        (output_.extension() == ".osgb" ? output_.parent_path() / output_.stem() : output_).string() + "_overview";
    ReadOptions reading_ = forManyFiles(options_.reading);
    WriteOptions writing_{.limits = reading_.limits, .onWarning = reading_.onWarning};
    IndexReport report_;
};

}  // namespace

IndexReport indexSurvey(const Registry& registry, const fs::path& folder, const fs::path& output,
                        const IndexOptions& options) {
    return IndexWriter(registry, folder, output, options).run();
}

}  // namespace osgserial::overview
