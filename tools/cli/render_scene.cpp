#include "render_scene.h"

#include <chrono>
#include <cstdio>

#include "folders/world_input.h"
#include "pictures.h"
#include "render_frames.h"

namespace osgserial::cli {

View RenderCamera::viewAt(double time, const BoundingBoxd& sceneBox, double aspect) const {
    return path_ ? path_->viewAt(time, showing_.fieldOfView) : showing_.viewOf(sceneBox, aspect);
}

RenderedScene::RenderedScene(gl::Canvas& canvas, const Registry& registry, const RenderRequest& request,
                             const std::string& path, const Vec2i& usualSize, const WarningSink& onWarning)
    : canvas_(canvas),
      registry_(registry),
      request_(request),
      name_(inputName(path)),
      onWarning_(onWarning),
      document_(readWorld(registry, request.reader, path, onWarning)),
      settings_(request.frameSettings(usualSize)) {
    // So that the first of several frames has the clips' pose, and not the saved one.
    if (!request.showing.clips.empty() || FrameSequence::isAskedFor(request))
        settings_.clips = request.showing.clipsAmong(Animator(NodeGraph(document_.root)).clips());
    gl::SceneSource source = sceneSourceOf(registry, request.reader, path, document_, onWarning);
    request.showing.applyTo(source);
    canvas.show(std::move(source));
    box_ = canvas.bounds();
}

Ref<Image> RenderedScene::pictureAt(double time, const RenderCamera& camera) {
    settings_.time = time;
    const View view = camera.viewAt(time, box_, 1.0 * settings_.width / settings_.height);
    gl::Picture picture = canvas_.draw(view, settings_, request_.samples);
    // An overview may be from further away than any level of detail reaches.
    while (request_.isOverview() && picture.statistics.drawables == 0 && picture.statistics.outOfRange > 0 &&
           settings_.lodScale > 1e-4) {
        settings_.lodScale /= 4;
        picture = canvas_.draw(view, settings_, request_.samples);
    }
    requireAllOpened(*document_.sources);
    hasDrawn_ |= picture.statistics.drawCalls > 0;
    hasLeftOutSmallNodes_ |= picture.statistics.tooSmall > 0;
    return picture.image;
}

void RenderedScene::warnIfBlank() const {
    if (hasDrawn_) return;
    const std::string cause = hasLeftOutSmallNodes_ ? "all that is in view is too small; --smallest 0 draws it"
                                                    : "nothing that can be drawn is in view";
    onWarning_({"the picture is blank: " + cause, name_});
}

Ref<Image> RenderedScene::onlyPicture(const RenderCamera& camera) {
    Ref<Image> picture = pictureAt(settings_.time, camera);
    warnIfBlank();
    if (request_.timedFrames > 0) benchmark(camera);
    return picture;
}

void RenderedScene::save(const Image& picture, const std::string& path) {
    if (FileVersion::of(path) && !std::exchange(protectsNamedFiles_, true))
        protectNamedFiles(document_, fileReferencesOf(registry_, document_.root));
    savePicture(registry_, picture, path, pictureOptionsFor(document_.sources));
}

void RenderedScene::benchmark(const RenderCamera& camera) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < request_.timedFrames; ++frame) pictureAt(settings_.time + 1.0 / 60, camera);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::fprintf(stderr, "mean frame time: %.3f ms over %d frames\n", taken.count() / request_.timedFrames,
                 request_.timedFrames);
}

}  // namespace osgserial::cli
