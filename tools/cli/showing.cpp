#include "showing.h"

#include <osgserial/spatial/bounds.h>

#include <algorithm>

#include "number_options.h"

namespace osgserial::cli {
namespace {

Option pointOption(const std::string& name, std::optional<Vec3d>& point, std::string help) {
    const auto take = [&point](const NumberList& list) { return (point = list.vectorAt(0)).has_value(); };
    return numbersOption(name, "X,Y,Z", "n,n,n", "three numbers, such as 10,-20,5", take, std::move(help));
}

}  // namespace

std::vector<Option> Showing::options() {
    const auto takeAngle = [this](const NumberList& list) {
        return (fieldOfView = list.numbers[0]) > 0 && fieldOfView < 180;
    };
    return {
        pointOption("--eye", eye, "Where the camera is (default: in front, to the right and above, with all in view)"),
        pointOption("--center", center, "The point that it looks at (default: the middle of the scene)"),
        pointOption("--up", up, "The direction that is up in the picture (default: 0,0,1)"),
        numbersOption("--fov", "DEGREES", "n", "degrees between 0 and 180", takeAngle,
                      "The vertical field of view (default: 30)"),
        option("--path", "FILE", pathFile, "Move the camera along a .path file, as view and osgviewer record them"),
        secondsOption("--time", time, "The time of the animation and of the path (default: 0)")};
}

std::optional<CameraPath> Showing::checkedPath() const {
    if (!pathFile.empty() && placesCamera()) refuse("--path places the camera, so --eye, --center and --up cannot");
    if (eye && center) viewOf({}, 1);
    return pathFile.empty() ? std::nullopt : std::optional(CameraPath::read(pathFile));
}

View Showing::viewOf(const BoundingBoxd& box, double aspect) const {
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
