#pragma once

#include <optional>

#include "camera_path.h"
#include "command.h"
#include "gl/frame.h"

namespace osgserial::cli {

/// How `render` and `view` show a scene: from where, and at what time.
struct Showing {
    std::optional<Vec3d> eye;
    std::optional<Vec3d> center;
    std::optional<Vec3d> up;
    double fieldOfView = View().fieldOfView;
    std::string pathFile;
    std::optional<double> time;

    std::vector<Option> options();
    /// Empty without --path. Throws Error for a camera that suits no scene.
    std::optional<CameraPath> checkedPath() const;

    bool placesCamera() const { return eye || center || up; }
    /// What is not given frames the box. Throws Error if what is given makes no view.
    View viewOf(const BoundingBoxd& box, double aspect) const;
};

}  // namespace osgserial::cli
