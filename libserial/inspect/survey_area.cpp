#include "survey_area.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/sources.h>
#include <osgserial/math/boxes.h>

#include <map>
#include <utility>

#include "footprint.h"

namespace osgserial {
namespace {

/// A finer level reaches a little beyond the coarse one that stands for it.
bool standsFor(const BoundingBoxd& coarse, const BoundingBoxd& fine) {
    if (isEmpty(coarse)) return false;
    const Vec3d margin = (coarse.maximum - coarse.minimum) * 0.02;
    const Vec3d low = coarse.minimum - margin, high = coarse.maximum + margin;
    return fine.minimum.x >= low.x && fine.minimum.y >= low.y && fine.maximum.x <= high.x && fine.maximum.y <= high.y;
}

/// The tiles that draw something where no tile above them does, by name.
std::map<std::string, std::size_t> coveringTiles(const SurveyScan& scan, const std::vector<BoundingBoxd>& bounds) {
    std::map<std::string_view, std::size_t> unreached;
    std::vector<std::pair<std::size_t, BoundingBoxd>> pending;
    for (std::size_t i = 0; i < scan.tiles.size(); ++i) {
        if (scan.tiles[i].level == 0U) {
            pending.emplace_back(i, BoundingBoxd());
        } else {
            unreached.emplace(scan.tiles[i].name, i);
        }
    }
    std::map<std::string, std::size_t> covering;
    while (!pending.empty()) {
        auto [tile, covered] = pending.back();
        pending.pop_back();
        if (!isEmpty(bounds[tile]) && !standsFor(covered, bounds[tile])) {
            covering.emplace(scan.tiles[tile].name, tile);
            covered = bounds[tile];
        }
        for (const std::string& name : scan.tiles[tile].children) {
            if (const auto child = unreached.extract(name)) pending.emplace_back(child.mapped(), covered);
        }
    }
    return covering;
}

}  // namespace

std::optional<double> areaOfSurvey(const Registry& registry, const SurveyScan& scan,
                                   std::span<const BoundingBoxd> tileBounds, const Matrix& upright,
                                   const SurveyScanOptions& options) {
    std::vector<BoundingBoxd> bounds(tileBounds.begin(), tileBounds.end()), boxes;
    for (BoundingBoxd& box : bounds) box = isEmpty(box) ? box : transformBox(box, upright);
    const std::map<std::string, std::size_t> tiles = coveringTiles(scan, bounds);
    boxes.reserve(tiles.size());
    for (const auto& [name, tile] : tiles) boxes.push_back(bounds[tile]);

    const Footprint empty(boxes);
    Footprint whole = empty;
    const std::shared_ptr<Sources> sources = sourcesFor(options.reading);
    sources->addFolder(scan.survey.folder);
    const TreeListing listing = [&](const TreeVisitor& visit) {
        for (const auto& [name, tile] : tiles) visit(TreeEntry{.name = name});
    };
    const BatchWork work = [&](const TreeEntry& file, const auto&) -> BatchConclusion {
        ReadOptions reading = options.reading;
        reading.sources = sources->forAnotherResult();
        reading.onWarning = [](const Warning&) {};  // The scan has given them.
        const Document document = readDocument(registry, scan.survey.folder / file.name, reading);
        Footprint part = empty;
        part.add(document.root, scan.tiles[tiles.at(file.name)].toSurvey * upright);
        dismantle(registry, document.root);
        return [&whole, part = std::move(part)] { whole.add(part); };
    };
    const BatchReport report =
        runBatch(scan.survey.folder, listing, work, {options.batch.jobs, options.batch.isCancelled});
    return report.isComplete() ? std::optional(whole.area()) : std::nullopt;
}

}  // namespace osgserial
