#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/image.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/tileset_module.h>
#include <osgserial/inspect/survey_report.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>

#include "map_figures.h"
#include "survey_area.h"

namespace osgserial {
namespace {

struct TileInfo {
    TileTotals totals;
    std::pair<std::string, int> format;
    BoundingBoxd bounds;
    ClassNames dependsOnUnknown;
};

TileInfo tileInfo(const Registry& registry, const TreeEntry& file, const Document& tile) {
    const NodeGraph nodes(tile.root);
    TileTotals totals{.tiles = 1, .fileBytes = file.size, .stored = countScene(nodes).stored};
    forEachObject(registry, tile.root, [&](const Ref<Object>& object) {
        const auto* image = dynamic_cast<const Image*>(object.get());
        if (image == nullptr) return;
        ++totals.images;
        totals.imageBytes += image->data.size();
    });
    return {totals,
            {tile.format, tile.header.version},
            worldBounds(nodes, BoundsOf::Content),
            classNamesOf(unknownObjectsAffecting(Aspect::Geometry, nodes))};
}

void addTotals(TileTotals& sum, const TileTotals& part) {
    for (const auto total : {&TileTotals::tiles, &TileTotals::fileBytes, &TileTotals::images, &TileTotals::imageBytes})
        sum.*total += part.*total;
    for (const auto count :
         {&Counts::nodes, &Counts::drawables, &Counts::vertices, &Counts::triangles, &Counts::lines, &Counts::points})
        sum.stored.*count += part.stored.*count;
}

/// What keeps the tiles from being one scene, or is left out of it.
void checkWholeSurvey(const SurveyScan& scan, CheckReport& findings) {
    CommonOrigin origin(scan.survey.georeference);
    for (const Survey::Root& root : scan.survey.roots) {
        try {
            origin.fitFor(extentOf(root.bound).box, root.georeference);
        } catch (const Error& error) {
            findings.problems.push_back(
                {.kind = "other-reference-system", .message = error.diagnostic().message, .file = root.name});
        }
    }
    if (const std::optional<Error>& conflict = scan.survey.conflict) {
        const std::filesystem::path index = conflict->diagnostic().file;
        findings.problems.push_back({.kind = "other-origin",
                                     .message = conflict->diagnostic().message,
                                     .file = index.lexically_relative(scan.survey.folder).generic_string()});
    }
    for (const SurveyScan::Tile& tile : scan.tiles) {
        if (tile.isOrphan())
            findings.notes.push_back(
                {.kind = "orphaned-tile", .message = "no root tile leads to this orphan", .file = tile.name});
        if (tile.isDuplicate)
            findings.notes.push_back(
                {.kind = "duplicate-tile", .message = "the same tile is used in another encoding", .file = tile.name});
    }
}

/// A page of a tileset cannot be read without all its files, but their lack is a finding as in any scene.
void findMissingContent(SurveyScan& scan, CheckReport& findings) {
    std::erase_if(scan.report.failures, [&](const FileFailure& failure) {
        const Diagnostic& cause = failure.error.diagnostic();
        if (!PageName::parse(cause.file) || !cause.message.ends_with(endOfMissingContent)) return false;
        findings.problems.push_back({.kind = "missing-scene",
                                     .message = cause.message,
                                     .file = std::filesystem::path(cause.file).filename().string()});
        return true;
    });
}

/// Each place is checked once, at the first root that has it.
void checkPlaces(const Survey& survey, CheckReport& findings) {
    std::vector<Georeference> checked;
    for (const auto& root : survey.roots) {
        if (!root.georeference || std::ranges::count(checked, *root.georeference) > 0) continue;
        const bool hasBound = root.bound.radius >= 0;
        if (hasBound) checked.push_back(*root.georeference);
        checkPlace(*root.georeference, hasBound ? BoundingBoxd{root.bound.center, root.bound.center} : BoundingBoxd(),
                   {.kind = {}, .message = {}, .file = root.name}, findings);
    }
}

/// Puts the names that reports print into UTF-8.
void showNames(SurveyScan& scan, const NameEncoding& names) {
    for (SurveyScan::Tile& tile : scan.tiles) tile.name = shownPath(tile.name, names);
    for (MissingTile& tile : scan.survey.missing) tile = {names.shown(tile.name), shownPath(tile.namedBy, names)};
}

}  // namespace

SurveyInfo surveyInfo(const Registry& registry, const std::filesystem::path& folder, const SurveyScanOptions& options) {
    std::vector<TileInfo> tiles;
    SurveyInfo info{scanSurvey(registry, folder, options, [&](const TreeEntry& file, const Document& tile) {
        return [&tiles, each = tileInfo(registry, file, tile)] { tiles.push_back(each); };
    })};
    std::vector<BoundingBoxd> tileBounds(tiles.size());
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const SurveyScan::Tile& place = info.scan.tiles[i];
        if (place.isDuplicate) continue;
        const auto& [totals, format, bounds, unknown] = tiles[i];
        info.dependsOnUnknown.insert(unknown.begin(), unknown.end());
        if (place.level && *place.level >= info.levels.size()) info.levels.resize(*place.level + 1);
        addTotals(place.level ? info.levels[*place.level] : info.orphaned, totals);
        addTotals(info.all, totals);
        ++info.formats[format];
        if (!isEmpty(bounds)) tileBounds[i] = transformBox(bounds, place.toSurvey);
        enclose(info.contentBounds, tileBounds[i]);
    }
    if (const std::optional<Georeference>& georeference = info.scan.survey.georeference) {
        info.map = mapInfo(*georeference, info.contentBounds, [&](const Matrix& upright) {
            return areaOfSurvey(registry, info.scan, tileBounds, upright, options);
        });
    }
    showNames(info.scan, sourcesFor(options.reading)->names());
    return info;
}

SurveyCheck checkSurvey(const Registry& registry, const std::filesystem::path& folder,
                        const SurveyScanOptions& options) {
    SurveyCheck result;
    result.scan = scanSurvey(registry, folder, options, [&](const TreeEntry& file, const Document& tile) {
        return [&all = result.findings, name = file.name, found = checkScene(registry, tile)] {
            for (const Finding& problem : found.problems) all.problems.emplace_back(problem).file = name;
            for (const Finding& note : found.notes) all.notes.emplace_back(note).file = name;
        };
    });
    findMissingContent(result.scan, result.findings);
    checkWholeSurvey(result.scan, result.findings);
    checkPlaces(result.scan.survey, result.findings);
    const NameEncoding names = sourcesFor(options.reading)->names();
    showNames(result.scan, names);
    for (auto* findings : {&result.findings.problems, &result.findings.notes}) {
        for (Finding& finding : *findings) finding.file = shownPath(finding.file, names);
    }
    return result;
}

}  // namespace osgserial
