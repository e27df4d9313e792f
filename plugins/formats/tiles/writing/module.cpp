// The steps of writing a tileset. See docs/3d-tiles.md.

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/module.h>

#include <set>

#include "roots.h"
#include "top_levels.h"

namespace osgserial::tiling {
namespace {

/// Visits the scenes of a survey's folder.
void forEachTileFile(const Site& site, const TreeVisitor& visit) {
    if (!isFolder(site.request.input)) return;
    walkTree(
        site.folder,
        [&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::File && isTileName(site.request.registry, entry.name)) visit(entry);
        },
        site.request.output / tilesetContentFolder);
}

/// Edits by name are tried on every scene before anything is written. Returns false if that was cancelled.
bool rehearseNamedEdits(const Site& site, const SourceFiles& roots, const BatchProgress::Amount& expected) {
    const FolderRequest& request = site.request;
    if (request.options.edits.byName == edit::NamedEdits()) return true;
    FolderOptions quiet = request.folder;
    quiet.batch.onFailure = nullptr;  // Each comes again with its file's conversion.
    const FolderRequest rehearsal{request.registry, request.input, request.output, request.options, quiet};
    edit::NamedEditor matches(request.registry, request.options.edits.byName);
    FolderReport report;
    walkTrees({rehearsal, site.folder}, roots, {Pass::Plan, {}, expected, &matches}, report);
    if (report.wasCancelled) return false;
    const auto isTile = [&](const std::string& name) { return isTileName(request.registry, name); };
    if (isFolder(request.input) && std::ranges::any_of(matches.newFileNames(), isTile))
        refuse("--repath would change which tiles this survey loads; convert it to a folder first");
    matches.requireMatches();
    return true;
}

void reportUnusedPatterns(const Site& site, FolderReport& report) {
    const FolderOptions& options = site.request.folder;
    std::set<std::string> unused(options.include.begin(), options.include.end());
    unused.insert(options.exclude.begin(), options.exclude.end());
    if (unused.empty()) return;
    walkTree(site.folder, [&](const TreeEntry& entry) {
        std::erase_if(unused, [&](const std::string& pattern) { return matchesAny({pattern}, entry.name); });
    });
    for (const std::string& pattern : unused)
        report.add({"no file fits the pattern " + inQuotes(pattern), site.request.input});
}

void reportOrphans(const Site& site, const Survey& survey, std::vector<std::uint64_t> reached, FolderReport& report) {
    const FolderRequest& request = site.request;
    if (!report.failures.empty() || !request.folder.include.empty() || !request.folder.exclude.empty()) return;
    std::ranges::sort(reached);
    const auto isReached = [&](const std::string& name) {
        return std::ranges::binary_search(reached, stemHashOf(request.registry, name));
    };
    forEachTileFile(site, [&](const TreeEntry& file) {
        if (file.isLinked || isReached(file.name) || isReached(survey.originalOf(file.name)) ||
            survey.leftOut.contains(file.name))
            return;
        if (survey.indexFiles.contains(file.name)) return;
        const Warning warning{"left out, since no tile that shows leads to it", site.folder / file.name};
        request.options.read.strict ? addFailure(site, {file.name, {ErrorCode::WouldLoseData, warning}}, report)
                                    : report.add(warning);
    });
}

FolderReport writeTileset(const FolderRequest& request) {
    const FolderOptions& options = request.folder;
    const std::filesystem::path& input = request.input;
    Site site{request, isFolder(input) ? input : input.has_parent_path() ? input.parent_path() : "."};
    request.options.read.sources->addFolder(site.folder);
    FolderReport report;
    const Survey survey = surveyOf(site, report);
    SourceFiles roots = rootsOf(survey, site, report);
    const auto tops = static_cast<std::size_t>(std::ranges::count(roots, false, &SourceFile::isIndex));
    site.hasOverview = request.options.tileset.overview.value_or(tops > manyRoots);
    site.errorBelowTop = errorBelowTopOf(site, roots);

    WalkOptions walk{options.dryRun ? Pass::Measure : Pass::Write};
    if (options.batch.onProgress) {
        forEachTileFile(site, [&](const TreeEntry& file) {
            if (site.isChosen(file.name)) walk.expected = {walk.expected.files + 1, walk.expected.bytes + file.size};
        });
    }
    report.wasCancelled = !rehearseNamedEdits(site, roots, walk.expected);
    if (report.wasCancelled) return report;

    const Shard shard = options.shard.value_or(Shard());
    if (roots.size() >= std::size_t{4} * shard.count) {
        std::erase_if(roots, [&](const auto& root) { return !shard.holds(root->name); });
        walk.expected = {walk.expected.files / shard.count, walk.expected.bytes / shard.count};
    } else if (shard.count > 1) {
        walk.shard = shard;
    }
    for (const Error& error : survey.unreadable) {
        if (const std::string name = site.nameOf(error.diagnostic().file); site.isChosen(name))
            addFailure(site, {name, error}, report);
    }
    reportUnusedPatterns(site, report);

    if (!options.dryRun) site.output.begin(Audience::of(site.folder));
    WalkResult trees = walkTrees(site, roots, walk, report);
    if (report.wasCancelled || shard.count > 1) return report;
    std::vector<std::uint64_t> reached = std::move(trees.reached);
    if (!options.dryRun) writeTopLevels(site, roots, std::move(trees), report);
    reportOrphans(site, survey, std::move(reached), report);
    return report;
}

class Writer final : public TilesetWriter {
public:
    FolderReport write(const FolderRequest& request) const override try {
        return writeTileset(request);
    } catch (const Error& error) {
        throw error.inFile(request.input.string());
    }
};

}  // namespace
}  // namespace osgserial::tiling

OSGSERIAL_MODULE(osgserial::TilesetWriter, osgserial::tiling::Writer)
