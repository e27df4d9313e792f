#pragma once

#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/view.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// A camera's motion, as in the .path files that osgviewer records. Times count from its first point.
class CameraPath {
public:
    /// Both throw Error. `fileName` is for the message.
    static CameraPath read(const std::filesystem::path& file);
    static CameraPath parse(std::string_view text, const std::string& fileName = {});
    std::string toText() const;

    /// Times must ascend. A camera that rests takes only two points.
    void add(double time, const View& view);

    double duration() const;
    /// After its end the path starts again. It holds no field of view. Throws Error if it has no points.
    View viewAt(double time, double fieldOfView = View().fieldOfView) const;

private:
    Ref<AnimationPath> path_ = make<AnimationPath>();
};

/// Where a picture is taken from. What is left empty is chosen so that the whole scene is in view.
struct CameraOptions {
    std::optional<Vec3d> eye = {};            ///< Empty: in front of the scene, to its right and above it.
    std::optional<Vec3d> center = {};         ///< The point that is looked at. Empty: the middle of the scene.
    std::optional<Vec3d> up = {};             ///< Empty: z, or y for a view along z.
    double fieldOfView = View().fieldOfView;  ///< Vertical, in degrees.
    std::optional<CameraPath> path = {};      ///< Takes the place of `eye`, `center` and `up`.

    /// Whether the camera is left to find its own place.
    bool isFitted() const { return !eye && !path; }
    /// For a scene with these bounds. `aspect` is width over height. Throws Error, with the cause, if there is no view.
    View viewOf(const BoundingBoxd& bounds, double aspect, double time = 0) const;
};

}  // namespace osgserial
#pragma GCC visibility pop
