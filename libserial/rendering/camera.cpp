#include <osgserial/core/error.h>
#include <osgserial/math/boxes.h>
#include <osgserial/rendering/camera.h>
#include <osgserial/spatial/bounds.h>

#include <array>
#include <cmath>
#include <cstdio>

namespace osgserial {
namespace {

/// The smallest box around `box` that has `center` in its middle.
BoundingBoxd centeredOn(const Vec3d& center, const BoundingBoxd& box) {
    const Vec3d half = isEmpty(box) ? Vec3d{1, 1, 1} : componentMax(box.maximum - center, center - box.minimum);
    return {center - half, center + half};
}

/// Doubles cannot place an eye beside a scene that is huge, or tiny for its distance from the origin.
void requireFrameable(const BoundingBoxd& bounds, double aspect) {
    if (isValid(overviewOf(bounds, aspect))) return;
    const Vec3d reach = centeredOn({}, bounds).maximum;
    std::array<char, 32> distance{};
    std::snprintf(distance.data(), distance.size(), "%.3g", std::max({reach.x, reach.y, reach.z}));
    throw Error(ErrorCode::Unsupported, "no camera can frame the scene, since part of it lies " +
                                            std::string(distance.data()) +
                                            " from the origin; look for a wrong matrix or vertex with osgserial check");
}

/// It names only what the caller has given.
std::string whyThereIsNoView(const CameraOptions& given, const View& view) {
    if (given.up && !std::isnormal(lengthOf(*given.up))) return "--up is zero";
    if (given.eye && view.eye == view.center)
        return given.center ? "--eye must differ from --center" : "--eye is the middle of the scene, which it looks at";
    if (given.up && given.eye && std::isnormal(lengthOf(view.eye - view.center)))
        return "--up lies along the line of sight";
    return std::string(given.center ? "--center" : "--eye") + " lies too far away";
}

}  // namespace

View CameraOptions::viewOf(const BoundingBoxd& bounds, double aspect, double time) const {
    if (!(fieldOfView > 0 && fieldOfView < 180))
        throw Error(ErrorCode::Misuse, "the field of view must be between 0 and 180 degrees");
    if (path) return path->viewAt(time, fieldOfView);
    if (!eye || !center) requireFrameable(bounds, aspect);

    View view{.center = {}, .up = up.value_or(View().up), .fieldOfView = fieldOfView};
    view.eye = threeQuarterDirection(view.up);
    view = framed(view, center ? centeredOn(*center, bounds) : bounds, aspect);
    view.eye = eye.value_or(view.eye);
    view.center = center.value_or(view.center);
    if (!up && !isValid(view)) view.up = {0, 1, 0};
    if (!isValid(view)) throw Error(ErrorCode::Misuse, "the camera has no direction: " + whyThereIsNoView(*this, view));
    return view;
}

}  // namespace osgserial
