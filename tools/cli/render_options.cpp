#include <algorithm>

#include "batch.h"
#include "common/number_options.h"
#include "render.h"

namespace osgserial::cli {
namespace {

constexpr double longestPictureSide = 16384;

bool isWholeNumberUpTo(double most, double number) {
    return number >= 1 && number <= most && number == std::floor(number);
}

Option countUpToOption(const std::string& name, int& count, int most, std::string help) {
    const auto take = [&count, most](const NumberList& list) {
        return isWholeNumberUpTo(most, list.numbers[0]) && (count = static_cast<int>(list.numbers[0])) > 0;
    };
    return numbersOption(name, "N", "n", "a number from 1 to " + std::to_string(most), take, std::move(help));
}

Option sizeOption(std::optional<Vec2i>& size) {
    const auto take = [&size](const NumberList& list) {
        const double width = list.numbers[0], height = list.numbers[1];
        if (!isWholeNumberUpTo(longestPictureSide, width) || !isWholeNumberUpTo(longestPictureSide, height))
            return false;
        size = {static_cast<int>(width), static_cast<int>(height)};
        return true;
    };
    return numbersOption("--size", "WxH", "nxn", "a width and a height from 1 to 16384, such as 1920x1080", take,
                         "In pixels (default: 800x600, and 256x256 for thumbnails)");
}

Option backgroundOption(Vec4f& background) {
    const auto set = [&background](const std::string& text) {
        if (text == "transparent") return void(background = {});
        const NumberList list(text);
        if (list.shape != "n,n,n" || std::ranges::min(list.numbers) < 0 || std::ranges::max(list.numbers) > 1)
            refuseValue("--background", text, "red, green and blue from 0 to 1, such as 1,1,1, or transparent");
        const Vec3f color = inFloats(list.vectorAt(0));
        background = {color.x, color.y, color.z, 1};
    };
    Option made = option("--background", "R,G,B|transparent", set, "From 0 to 1 (default: 0.2,0.2,0.4)");
    made.choices = {"transparent"};
    return made;
}

}  // namespace

std::vector<Option> RenderRequest::options() {
    const auto takeRate = [this](const NumberList& list) { return (framesPerSecond = list.numbers[0]) > 0; };
    const auto takeFeature = [this](const NumberList& list) { return (smallestFeature = list.numbers[0]) >= 0; };
    return {argument("IN", input, "A scene, a survey's folder, any folder for thumbnails, or - for standard input"),
            option("-o", "OUT", output, "The PNG file, - for standard output, or the folder for thumbnails or frames"),
            sizeOption(size),
            secondsOption("--until", until, "Draw numbered frames from --time to this (default with --path: its end)"),
            numbersOption("--fps", "N", "n", "a number above 0", takeRate, "Frames to a second (default: 25)"),
            backgroundOption(background),
            countUpToOption("--samples", samples, 64, "Samples to a pixel, for smooth edges (default: 4)"),
            numbersOption("--smallest", "PIXELS", "n", "a size from 0 on", takeFeature,
                          "Leave out nodes that look smaller (default: 2 with --eye or --path, else 0)"),
            countUpToOption("--benchmark", timedFrames, 1'000'000,
                            "Afterwards draw N more frames, and print their mean time"),
            jobsOption(reader.jobs)};
}

RenderOptions RenderRequest::renderOptions(const Vec2i& usualSize) const {
    return {
        showing.camera,
        {.width = size.value_or(usualSize).x,
         .height = size.value_or(usualSize).y,
         .background = background,
         .time = showing.time.value_or(0),
         .lighting = showing.lighting,
         .smallestFeature = smallestFeature.value_or(showing.camera.isFitted() ? 0 : FrameSettings().smallestFeature)},
        samples};
}

}  // namespace osgserial::cli
