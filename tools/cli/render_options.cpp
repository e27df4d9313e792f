#include <osgserial/spatial/bounds.h>

#include <algorithm>

#include "folders/batch.h"
#include "number_list.h"
#include "render.h"

namespace osgserial::cli {
namespace {

constexpr double longestPictureSide = 16384;

bool isWholeNumberUpTo(double most, double number) {
    return number >= 1 && number <= most && number == std::floor(number);
}

/// `take` is given the numbers if they have that shape, and says whether they will do.
Option numbersOption(const std::string& name, std::string valueName, std::string shape, std::string wanted,
                     std::function<bool(const NumberList&)> take, std::string help) {
    auto set = [name, shape = std::move(shape), wanted = std::move(wanted),
                take = std::move(take)](const std::string& text) {
        const NumberList list(text);
        if (list.shape != shape || !take(list)) refuseValue(name, text, wanted);
    };
    return option(name, std::move(valueName), std::move(set), std::move(help));
}

Option pointOption(const std::string& name, std::optional<Vec3d>& point, std::string help) {
    const auto take = [&point](const NumberList& list) { return (point = list.vectorAt(0)).has_value(); };
    return numbersOption(name, "X,Y,Z", "n,n,n", "three numbers, such as 10,-20,5", take, std::move(help));
}

Option countOption(const std::string& name, int& count, int most, std::string help) {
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
                         "In pixels (default: 800x600, and 256x256 for a folder)");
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
    const auto takeAngle = [this](const NumberList& list) {
        return (fieldOfView = list.numbers[0]) > 0 && fieldOfView < 180;
    };
    const auto takeTime = [this](const NumberList& list) { return (time = list.numbers[0]) >= 0; };
    const auto takeFeature = [this](const NumberList& list) { return (smallestFeature = list.numbers[0]) >= 0; };
    return {
        argument("SCENE", input, "A scene, a folder of scenes, or - for standard input"),
        option("-o", "OUT", output, "The PNG file, - for standard output, or the folder for a folder's thumbnails"),
        sizeOption(size),
        pointOption("--eye", eye, "Where the camera is (default: in front, to the right and above, with all in view)"),
        pointOption("--center", center, "The point that it looks at (default: the middle of the scene)"),
        pointOption("--up", up, "The direction that is up in the picture (default: 0,0,1)"),
        numbersOption("--fov", "DEGREES", "n", "degrees between 0 and 180", takeAngle,
                      "The vertical field of view (default: 30)"),
        numbersOption("--time", "SECONDS", "n", "seconds from 0 on", takeTime,
                      "The time for animation paths and shaders (default: 0)"),
        backgroundOption(background),
        countOption("--samples", samples, 64, "Samples to a pixel, for smooth edges (default: 4)"),
        numbersOption("--smallest", "PIXELS", "n", "a size from 0 on", takeFeature,
                      "Leave out nodes that look smaller (default: 2 with --eye, as OpenSceneGraph does, else 0)"),
        countOption("--frames", timedFrames, 1'000'000, "Afterwards draw N more frames, and print their mean time"),
        jobsOption(reader.jobs)};
}

gl::FrameSettings RenderRequest::frameSettings(const Vec2i& usualSize) const {
    return {.width = size.value_or(usualSize).x,
            .height = size.value_or(usualSize).y,
            .background = background,
            .time = time,
            .smallestFeature = smallestFeature.value_or(eye ? gl::FrameSettings().smallestFeature : 0)};
}

View RenderRequest::viewOf(const BoundingBoxd& box, double aspect) const {
    View view{.center = {}, .up = up.value_or(View().up), .fieldOfView = fieldOfView};
    view.eye = threeQuarterDirection(view.up);
    BoundingBoxd subject = box;
    if (center) {
        // A box that has the centre in its middle, and still holds the scene.
        const auto reach = [&](double Vec3d::*axis) {
            return isEmpty(box) ? 1
                                : std::max(box.maximum.*axis - (*center).*axis, (*center).*axis - box.minimum.*axis);
        };
        const Vec3d half{reach(&Vec3d::x), reach(&Vec3d::y), reach(&Vec3d::z)};
        subject = {*center - half, *center + half};
    }
    view = framed(view, subject, aspect);
    view.eye = eye.value_or(view.eye);
    view.center = center.value_or(view.center);
    if (!up && !isValid(view)) view.up = {0, 1, 0};  // Looking straight down or up.
    if (!isValid(view))
        refuse(
            "the camera has no direction: --eye must differ from --center, and --up must not lie along the line "
            "between them");
    return view;
}

}  // namespace osgserial::cli
