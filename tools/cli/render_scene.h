#pragma once

#include "gl/offscreen.h"
#include "render.h"
#include "terminal.h"

namespace osgserial::cli {

/// The camera that the options describe.
class RenderCamera {
public:
    /// Reads the path, if there is one. Throws Error.
    explicit RenderCamera(const Showing& showing) : showing_(showing), path_(showing.readPath()) {}

    const std::optional<CameraPath>& path() const { return path_; }
    View viewAt(double time, const BoundingBoxd& sceneBox, double aspect) const;

private:
    const Showing& showing_;
    std::optional<CameraPath> path_;
};

/// A scene on a canvas, drawn as the options say.
class RenderedScene {
public:
    /// Reads a file, or a folder as one scene. Throws Error.
    RenderedScene(gl::Canvas& canvas, const Registry& registry, const RenderRequest& request, const std::string& path,
                  const Vec2i& usualSize, const WarningSink& onWarning);

    Ref<Image> pictureAt(double time, const RenderCamera& camera);
    /// If no picture so far has shown anything.
    void warnIfBlank() const;
    /// The one at --time, with that warning and with --benchmark.
    Ref<Image> onlyPicture(const RenderCamera& camera);
    /// Another thread may draw meanwhile.
    void save(const Image& picture, const std::string& path);

private:
    void benchmark(const RenderCamera& camera);

    gl::Canvas& canvas_;
    const Registry& registry_;
    const RenderRequest& request_;
    std::string name_;
    WarningSink onWarning_;
    Document document_;
    bool protectsNamedFiles_ = false;
    gl::FrameSettings settings_;
    BoundingBoxd box_;
    bool hasDrawn_ = false;
    bool hasLeftOutSmallNodes_ = false;
};

}  // namespace osgserial::cli
