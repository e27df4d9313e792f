#pragma once

#include <osgserial/spatial/animator.h>

#include <optional>

#include "camera_path.h"
#include "command.h"
#include "folders/world_input.h"
#include "gl/frame.h"

namespace osgserial::cli {

/// How `render` and `view` show a scene: from where, at what time, and by what means.
struct Showing {
    std::optional<Vec3d> eye;
    std::optional<Vec3d> center;
    std::optional<Vec3d> up;
    double fieldOfView = View().fieldOfView;
    std::string pathFile;
    std::optional<double> time;
    std::vector<std::string> clips;
    std::string manager;
    WorldInput world;

    std::vector<Option> options();
    /// Throws Error for what suits no scene.
    void check(const Registry& registry) const;
    /// Empty without --path. Throws Error.
    std::optional<CameraPath> readPath() const;
    void applyTo(gl::SceneSource& source) const;
    /// Without --clip, the first of each manager. Throws Error for one that the scene lacks.
    ClipChoices clipsAmong(const std::vector<ClipSummary>& offered) const;

    bool placesCamera() const { return eye || center || up; }
    /// What is not given frames the box. Throws Error if what is given makes no view.
    View viewOf(const BoundingBoxd& box, double aspect) const;
};

}  // namespace osgserial::cli
