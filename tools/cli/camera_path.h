#pragma once

#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/view.h>

#include <string>

namespace osgserial::cli {

/// The way of a camera, as in the .path files that osgviewer records. Times count from its first point.
class CameraPath {
public:
    /// From the content of a file. Throws Error.
    static CameraPath parse(std::string_view text, const std::string& fileName);
    static CameraPath read(const std::string& fileName);
    std::string toText() const;

    /// Times must ascend. A camera that rests takes only two points.
    void add(double time, const View& view);

    // These need at least one point.

    double duration() const;
    /// After its end the path starts again. It holds no field of view.
    View viewAt(double time, double fieldOfView) const;

private:
    Ref<AnimationPath> path_ = make<AnimationPath>();
};

}  // namespace osgserial::cli
