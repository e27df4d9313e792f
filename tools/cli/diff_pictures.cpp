// `diff --render`.

#include <osgserial/core/file_names.h>
#include <osgserial/editing/reprojection.h>
#include <osgserial/rendering/picture_comparison.h>
#include <osgserial/rendering/render.h>

#include "common/showing.h"
#include "common/table.h"
#include "common/terminal.h"
#include "diff.h"

namespace osgserial::cli {
namespace {

Json picturesAsJson(const PictureComparison& comparison) {
    const auto describe = [](const PicturePair& pair) {
        const auto numbersOf = [](const Vec3d& point) { return std::vector{point.x, point.y, point.z}; };
        return Json::object({{"name", pair.cameraName},
                             {"eye", numbersOf(pair.view.eye)},
                             {"center", numbersOf(pair.view.center)},
                             {"time", pair.time},
                             {"differingPixels", pair.differingPixels},
                             {"blankA", pair.isLeftBlank},
                             {"blankB", pair.isRightBlank}});
    };
    return Json::object({{"equal", comparison.isEqual()},
                         {"blank", comparison.isBlank},
                         {"pixels", comparison.pixels},
                         {"differingPixels", comparison.differingPixels},
                         {"cameras", Json::array(comparison.pairs, describe)}});
}

std::string blanknessOf(const PicturePair& pair, const DiffRequest& request) {
    if (pair.isLeftBlank && pair.isRightBlank) return "both are blank, which proves nothing";
    if (!pair.isLeftBlank && !pair.isRightBlank) return {};
    return inputName(pair.isLeftBlank ? request.left : request.right) + " is blank";
}

std::string picturesAsText(const PictureComparison& comparison, const DiffRequest& request) {
    if (comparison.isBlank) return {};
    Table table("lrl");
    for (const PicturePair& pair : comparison.pairs) {
        if (pair.differingPixels > 0 || pair.isLeftBlank || pair.isRightBlank)
            table.add(
                {std::string(pair.cameraName), counted(pair.differingPixels, "pixel"), blanknessOf(pair, request)});
    }
    return table.toText() + grouped(comparison.differingPixels) + " of " + grouped(comparison.pixels) + " pixels " +
           (comparison.differingPixels == 1 ? "differs" : "differ") + ", from " +
           counted(comparison.pairs.size(), "camera") + "\n";
}

/// A scene whose place is damaged can still be compared in its own coordinates.
std::optional<Georeference> placeIfKnown(const Document& scene) try {
    return as<Node>(scene.root) ? georeferenceOf(scene) : std::nullopt;
} catch (const Error& error) {
    printWarning(error.diagnostic());
    return std::nullopt;
}

/// `sources` are those of A, and take in what the picture owes to B.
PictureComparison drawBoth(const Registry& registry, const DiffRequest& request,
                           const std::shared_ptr<Sources>& sources) {
    Progress progress;
    const auto read = [&](const SceneInput& reader, const std::string& path, const std::shared_ptr<Sources>& own) {
        progress.setStep("reading " + inputName(path));
        Document document = reader.open(registry, path, printWarning, own);
        if (FileVersion::of(request.pictureFile))
            protectNamedFiles(document, fileReferencesOf(registry, document.root));
        return document;
    };
    SceneInput plainReader = request.reader;
    plainReader.place = {};
    const bool placesLeft = request.reader.place != plainReader.place;
    Document left = read(request.reader, request.left, sources);
    Document right = read(plainReader, request.right, placesLeft ? plainReader.newSources(sources->keys()) : sources);

    const std::optional<Georeference> leftPlace = placeIfKnown(left);
    const std::optional<Georeference> rightPlace = leftPlace ? placeIfKnown(right) : std::nullopt;
    if (placesLeft && !rightPlace)
        refuse("this has no place on the map, so A's would change nothing; leave that out", inputName(request.right));
    const bool isMoved = rightPlace && edit::overlay(registry, left, *leftPlace, right, *rightPlace, printWarning);

    progress.setStep("drawing");
    PictureComparison comparison =
        comparePictures(sceneSourceOf(registry, request.reader, request.left, left, printWarning),
                        sceneSourceOf(registry, plainReader, request.right, right, printWarning),
                        {request.options.tolerance, request.lighting, isMoved});
    if (placesLeft && !request.pictureFile.empty()) {
        right.sources->requireReplaceable(request.pictureFile);
        sources->restrictTo(right.sources->audienceOfPlainOutput());
    }
    return comparison;
}

}  // namespace

int diffPictures(const Registry& registry, const DiffRequest& request) {
    const std::string& file = request.pictureFile;
    if (!file.empty() && extensionOf(file) != "png")
        refuse("the picture is a PNG file, so its name must end in .png", file);
    const std::shared_ptr<Sources> sources = request.reader.newSources();
    const PictureComparison comparison = drawBoth(registry, request, sources);
    if (!file.empty()) savePicture(registry, *comparison.sideBySide(), file, sources);
    printResult(request.asJson ? picturesAsJson(comparison).toText() : picturesAsText(comparison, request));
    if (comparison.isBlank) {
        throw Error(ErrorCode::Unsupported,
                    "both scenes are blank from every camera, which proves nothing; compare them without --render");
    }
    return comparison.isEqual() ? exitSuccess : exitNo;
}

}  // namespace osgserial::cli
