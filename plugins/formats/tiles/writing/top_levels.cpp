#include "top_levels.h"

#include <osgserial/folders/overview.h>

#include <array>
#include <atomic>
#include <iterator>
#include <utility>

#include "earlier_files.h"

namespace osgserial::tiling {
namespace {

/// A hierarchy of neighbours. A client passes through a group as soon as that covers a pixel.
Tile groupOf(std::span<Tile> tiles) {
    constexpr std::size_t mostChildren = 16;
    std::vector<Tile> children;
    if (tiles.size() <= mostChildren) {
        std::ranges::move(tiles, std::back_inserter(children));
    } else {
        const auto halves = [](std::span<Tile> part) {
            BoundingBoxd box;
            for (const Tile& tile : part) enclose(box, tile.box);
            const Vec3d size = box.maximum - box.minimum;
            std::ranges::stable_sort(part, {}, [&](const Tile& tile) {
                return middleOf(tile.box).*(size.x > size.y ? &Vec3d::x : &Vec3d::y);
            });
            return std::array{part.first(part.size() / 2), part.subspan(part.size() / 2)};
        };
        for (const std::span<Tile> half : halves(tiles)) {
            for (const std::span<Tile> quarter : halves(half)) children.push_back(groupOf(quarter));
        }
    }
    Tile group;
    group.adopt(std::move(children), 0);
    group.error = std::max(group.error, errorOfOmitting(group.box));
    return group;
}

class OverviewTiles {
public:
    OverviewTiles(const Site& site, WalkResult& trees, Record& record) : site_(site), trees_(trees), record_(record) {}

    std::vector<Tile> run(const SourceFiles& roots, FolderReport& report) {
        Survey survey{site_.folder};
        for (std::size_t i = 0; i < roots.size(); ++i) {
            // What an index draws itself may lie anywhere, so it stays beside the overview.
            if (roots[i]->isIndex || trees_.tiles[i].empty()) continue;
            survey.roots.push_back({roots[i]->name, roots[i]->bound, roots[i]->place->georeference()});
            positions_.push_back(i);
        }
        if (survey.roots.empty()) return {};

        OverviewOptions options{site_.request.options.read, site_.request.folder.batch};
        options.reading.sources = site_.request.newSources();
        options.reading.onWarning = nullptr;
        options.batch.onFailure = nullptr;
        options.move = [&](std::size_t position, std::span<Vec3d> points) {
            const SourceFile& root = *roots[positions_[position]];
            for (Vec3d& point : points) point = transformPoint(point, root.inheritance.toRoot);
            site_.move(*root.place, points);
        };
        options.onScene = [&](Document& scene, const std::filesystem::path& file) { site_.prepare(scene, file); };
        std::atomic<std::uint64_t> bytes = 0;
        options.onPage = [&](const OverviewPage& page, Document scene) {
            scene.sources = site_.request.newSources();
            scene.sources->restrictTo(trees_.audience);
            edit::apply(site_.request.registry, scene, {.maxTextureSize = site_.request.options.edits.maxTextureSize});
            bytes += site_.output.writeContent(scene, uriOf(page), [](const Warning&) {});
        };
        const Overview overview = makeOverview(site_.request.registry, survey, options);
        report.bytesWritten += bytes;
        report.wasCancelled = overview.report.wasCancelled;
        for (const FileFailure& failure : overview.report.failures) {
            if (std::ranges::count(report.failures, failure.name, &FileFailure::name) == 0)
                addFailure(site_, failure, report);
        }
        return report.wasCancelled ? std::vector<Tile>() : tilesOf(overview, overview.pages.front());
    }

private:
    std::string uriOf(const OverviewPage& page) const { return site_.output.uriFor("overview_" + page.name, 0, 0); }

    std::vector<Tile> tilesOf(const Overview& overview, const OverviewPage& page) {
        Forest finer;
        for (const std::size_t below : page.pages) finer.add({tilesOf(overview, overview.pages[below])});
        for (const std::size_t root : page.roots) finer.add({std::exchange(trees_.tiles[positions_[root]], {})});
        for (Tile& tile : finer.tiles) tile.limitErrors(site_.errorBelowTop.value_or(tile.error));
        if (isEmpty(page.box)) return std::move(finer.tiles);
        Tile tile{site_.output.withMargin(page.box), uriOf(page)};
        tile.adopt(std::move(finer.tiles), page.error);
        record_.files.push_back(usedOutput(site_, tile.uri));
        return {tile};
    }

    const Site& site_;
    WalkResult& trees_;
    Record& record_;
    std::vector<std::size_t> positions_;  ///< Among the site's roots, of those of the overview.
};

}  // namespace

std::optional<double> errorBelowTopOf(const Site& site, const SourceFiles& roots) {
    // Fewer roots are each so large in a view of the whole site that the overview would look blurred.
    constexpr std::size_t fewestRoots = 500;
    if (!site.hasOverview || roots.size() < fewestRoots) return std::nullopt;
    BoundingBoxd middles;
    double diameter = 0;
    for (const auto& root : roots) {
        if (!(root->bound.radius > 0)) continue;
        diameter = std::max(diameter, 2 * root->bound.radius * root->place->metresPerUnit().x);
        try {
            Vec3d middle = root->bound.center;
            site.move(*root->place, {&middle, 1});
            enclose(middles, {middle, middle});
        } catch (const Error&) {
            // It fails again when it is converted.
        }
    }
    if (isEmpty(middles)) return std::nullopt;
    // CesiumJS zooms to a quarter of the diameter above a site. In a window 1,920 pixels wide, this covers 13 of them.
    return std::max(diameter, lengthOf(middles.maximum - middles.minimum)) / 512;
}

void writeTopLevels(const Site& site, const SourceFiles& roots, WalkResult trees, FolderReport& report) {
    std::uint64_t sum = trees.fingerprint;
    for (const auto& root : roots) sum += portableHash(root->name + root->facts(site));
    const RecordFile recordFile(site, "top", std::to_string(sum) + (site.hasOverview ? " overview\n" : "\n"));
    const auto removeAllBut = [&](const Record& current) {
        for (const UsedFile& file : current.files) trees.outputs.push_back(portableHash(file.name));
        removeEarlierFiles(site, roots, std::move(trees.outputs), report);
    };
    if (const std::optional<Record> done = recordFile.read()) return removeAllBut(*done);

    Record record{.audience = trees.audience};
    const std::size_t failures = report.failures.size();
    Forest top{site.hasOverview ? OverviewTiles(site, trees, record).run(roots, report) : std::vector<Tile>()};
    if (report.wasCancelled) return;
    for (std::vector<Tile>& tiles : trees.tiles) top.add({std::move(tiles)});
    if (top.tiles.empty() && failures > 0) return;
    if (top.tiles.empty()) {
        const std::string cause = report.warnings.empty() ? "" : "; " + report.warnings.back().first.toString();
        throw Error(ErrorCode::Unsupported, "it has no mesh to show, so there is no tileset" + cause);
    }

    const bool isOnePage = top.tiles.size() == 1 && !top.tiles.front().children.empty();
    Tile root = isOnePage ? std::move(top.tiles.front()) : groupOf(top.tiles);
    report.bytesWritten += site.output.divide(
        root, record.audience, [&](const std::string& uri) { record.files.push_back(usedOutput(site, uri)); });
    report.bytesWritten += site.output.writeTop(root, site.toEarth, record.audience);
    record.files.push_back(usedOutput(site, "../" + std::string(tilesetFile)));
    report.failures.empty() ? recordFile.write(record) : recordFile.remove();
    removeAllBut(record);
}

}  // namespace osgserial::tiling
