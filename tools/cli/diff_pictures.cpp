// `diff --render`.

#include <osgserial/core/file_names.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "diff.h"
#include "folders/world_input.h"
#include "picture_comparison.h"
#include "pictures.h"
#include "table.h"
#include "terminal.h"

namespace osgserial::cli {
namespace {

class PictureReport {
public:
    PictureReport(const DiffRequest& request, std::vector<PicturePair> cameras)
        : pairs(std::move(cameras)), request_(request) {
        for (const PicturePair& pair : pairs) {
            pixels_ += pair.differs.size();
            differingPixels_ += pair.differingPixels;
        }
    }

    bool provesNothing() const { return differingPixels_ == 0 && isLeftBlank() && isRightBlank(); }
    bool isEqual() const { return differingPixels_ == 0 && !provesNothing(); }

    Json toJson() const {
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
        return Json::object({{"equal", isEqual()},
                             {"blank", provesNothing()},
                             {"pixels", pixels_},
                             {"differingPixels", differingPixels_},
                             {"cameras", Json::array(pairs, describe)}});
    }

    std::string toText() const {
        if (provesNothing()) return {};
        Table table("lrl");
        for (const PicturePair& pair : pairs) {
            if (pair.differingPixels > 0 || pair.isLeftBlank || pair.isRightBlank)
                table.add({std::string(pair.cameraName), counted(pair.differingPixels, "pixel"), blanknessOf(pair)});
        }
        return table.toText() + grouped(differingPixels_) + " of " + grouped(pixels_) + " pixels " +
               (differingPixels_ == 1 ? "differs" : "differ") + ", from " + counted(pairs.size(), "camera") + "\n";
    }

    const std::vector<PicturePair> pairs;

private:
    bool isLeftBlank() const { return std::ranges::all_of(pairs, &PicturePair::isLeftBlank); }
    bool isRightBlank() const { return std::ranges::all_of(pairs, &PicturePair::isRightBlank); }

    std::string blanknessOf(const PicturePair& pair) const {
        if (pair.isLeftBlank && pair.isRightBlank) return "both are blank, which proves nothing";
        if (!pair.isLeftBlank && !pair.isRightBlank) return {};
        return inputName(pair.isLeftBlank ? request_.left : request_.right) + " is blank";
    }

    const DiffRequest& request_;
    std::uint64_t pixels_ = 0;
    std::uint64_t differingPixels_ = 0;
};

void checkPictureRequest(const DiffRequest& request) {
    const std::string& file = request.pictureFile;
    if (file.empty()) return;
    if (extensionOf(file) != "png") refuse("the picture is a PNG file, so its name must end in .png", file);
}

std::vector<PicturePair> drawBoth(const Registry& registry, const DiffRequest& request,
                                  const std::shared_ptr<Sources>& sources) {
    Progress progress;
    std::set<std::string> said;  // A scene is prepared more than once.
    std::mutex mutex;            // Pages are read on other threads.
    const auto warnOnce = [&](const Warning& warning) {
        const std::lock_guard lock(mutex);
        if (said.insert(warning.toString()).second) printWarning(warning);
    };
    const auto read = [&](const std::string& path) {
        progress.setStep("reading " + inputName(path));
        const Document document = readWorld(registry, request.reader, path, warnOnce, sources);
        if (FileVersion::of(request.pictureFile))
            protectNamedFiles(document, fileReferencesOf(registry, document.root));
        return sceneSourceOf(registry, request.reader, path, document, warnOnce);
    };
    const gl::SceneSource left = read(request.left);
    const gl::SceneSource right = read(request.right);
    progress.setStep("drawing");
    return comparePictures(left, right, request.options.tolerance);
}

}  // namespace

int diffPictures(const Registry& registry, const DiffRequest& request) {
    checkPictureRequest(request);
    const std::shared_ptr<Sources> sources = request.reader.newSources();
    const PictureReport report(request, drawBoth(registry, request, sources));
    requireAllOpened(*sources);
    if (!request.pictureFile.empty())
        savePicture(registry, *sideBySide(report.pairs), request.pictureFile, pictureOptionsFor(sources));
    printResult(request.asJson ? report.toJson().toText() : report.toText());
    if (report.provesNothing()) {
        throw Error(ErrorCode::Unsupported,
                    "both scenes are blank from every camera, which proves nothing; compare them without --render");
    }
    return report.isEqual() ? exitSuccess : exitNo;
}

}  // namespace osgserial::cli
