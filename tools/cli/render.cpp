#include "render.h"

#include <osgserial/core/files.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "folders/batch.h"
#include "folders/scene_names.h"
#include "gl/offscreen.h"
#include "heap.h"
#include "pictures.h"
#include "table.h"

namespace osgserial::cli {
namespace {

constexpr Vec2i usualPictureSize{800, 600};
constexpr Vec2i usualThumbnailSize{256, 256};

void warnIfBlank(const gl::FrameStatistics& statistics, const std::string& path, const WarningSink& onWarning) {
    if (statistics.drawCalls > 0) return;
    const std::string cause = statistics.tooSmall > 0 ? "all that is in view is too small; --smallest 0 draws it"
                                                      : "nothing that can be drawn is in view";
    onWarning({"the picture is blank: " + cause, inputName(path)});
}

void timeFrames(gl::Canvas& canvas, const View& view, gl::FrameSettings settings, const RenderRequest& request) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 0; frame < request.timedFrames; ++frame) {
        settings.time += 1.0 / 60;
        canvas.draw(view, settings, request.samples);
    }
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::fprintf(stderr, "mean frame time: %.3f ms over %d frames\n", taken.count() / request.timedFrames,
                 request.timedFrames);
}

Ref<Image> drawScene(gl::Canvas& canvas, const Registry& registry, const RenderRequest& request,
                     const std::string& path, const Vec2i& usualSize, const WarningSink& onWarning) {
    const Document document = request.reader.read(registry, path, onWarning);
    if (document.packaging.isEncrypted) onWarning({"the scene is encrypted, and its picture is not", inputName(path)});
    canvas.show(sceneSourceOf(registry, request.reader, path, document.root, onWarning));
    gl::FrameSettings settings = request.frameSettings(usualSize);
    const View view = request.viewOf(canvas.bounds(), 1.0 * settings.width / settings.height);
    gl::Picture picture = canvas.draw(view, settings, request.samples);
    // An overview may be from further away than any level of detail reaches.
    while (!request.eye && picture.statistics.drawables == 0 && picture.statistics.outOfRange > 0 &&
           settings.lodScale > 1e-4) {
        settings.lodScale /= 4;
        picture = canvas.draw(view, settings, request.samples);
    }
    warnIfBlank(picture.statistics, path, onWarning);
    if (request.timedFrames > 0) timeFrames(canvas, view, settings, request);
    return picture.image;
}

int renderFile(const Registry& registry, const RenderRequest& request) {
    const std::string& output = request.output;
    if (output == pipeName && ::isatty(STDOUT_FILENO) != 0)
        refuse("a picture cannot go to a terminal; give -o a file, or use a pipe");
    if (output != pipeName) {
        if (extensionOf(output) != "png") refuse("the picture is a PNG file, so its name must end in .png", output);
        if (isSameFile(request.input, output)) refuse("this is the input too", output);
        request.reader.secret.refuseToReplace(output);
    }
    Progress progress;
    progress.setStep("drawing " + inputName(request.input));
    auto canvas = gl::openCanvas();
    savePicture(registry, *drawScene(*canvas, registry, request, request.input, usualPictureSize, printWarning),
                output);
    // Freeing a large scene would take a quarter of the whole time. It stays reachable, for leak checkers.
    static auto* const kept = new std::vector<std::unique_ptr<gl::Canvas>>;
    kept->push_back(std::move(canvas));
    return exitSuccess;
}

int renderFolder(const Registry& registry, const RenderRequest& request) {
    if (request.output == pipeName || extensionOf(request.output) == "png")
        refuse("a folder gives a picture for each scene, so -o must name a folder", request.output);
    if (request.timedFrames > 0) refuse("--frames needs one scene, not a folder");
    {
        // What would fail for every scene fails once.
        const auto canvas = gl::openCanvas();
        canvas->show({.root = nullptr, .registry = &registry});
        canvas->draw({}, request.frameSettings(usualThumbnailSize), request.samples);
    }
    std::uint64_t count = 0;
    Batch batch(request.input, request.reader.jobs);
    const auto isScene = [&](const std::string& name) { return parseSceneName(registry, name).has_value(); };
    batch.runOnTree(isScene, [&](const TreeEntry& file, const WarningSink& onWarning) -> Batch::Conclusion {
        thread_local const auto canvas = gl::openCanvas();
        const std::string path = (std::filesystem::path(request.input) / file.name).string();
        const Ref<Image> picture = drawScene(*canvas, registry, request, path, usualThumbnailSize, onWarning);
        const std::filesystem::path output = std::filesystem::path(request.output) / (file.name + ".png");
        makeFolder(output.parent_path());
        savePicture(registry, *picture, output.string());
        return [&count] { ++count; };
    });
    batch.warnings().print();
    if (count + batch.failureCount() == 0) refuse("this folder holds no scenes", request.input);
    printResult(counted(count, "thumbnail") + " in " + printable(request.output) +
                (batch.failureCount() > 0 ? ", and " + grouped(batch.failureCount()) + " failed\n" : "\n"));
    return batch.statusUnlessFailed(exitSuccess);
}

int render(const Registry& registry, const RenderRequest& request) {
    if (request.input.empty() || request.output.empty())
        refuse("render needs SCENE and -o, as in: osgserial render tile.osgb -o tile.png");
    if (request.eye && request.center) request.viewOf({}, 1);  // Refuses a bad camera before the scene is read.
    return isFolder(request.input) ? renderFolder(registry, request) : renderFile(registry, request);
}

}  // namespace

Command renderCommand() {
    const auto request = std::make_shared<RenderRequest>();
    Command command{"render",
                    "Draw a scene into a PNG file, or a folder of scenes into thumbnails. It needs no display.",
                    {"osgserial render tile.osgb -o tile.png",
                     "osgserial render pier.osgt -o pier.png --size 1920x1080 --eye 40,-60,25 --center 0,0,5",
                     "osgserial render models -o thumbnails --background transparent"},
                    request->options(),
                    [request](const ExtendedRegistry& host) { return render(host.registry(), *request); }};
    command.addGroup("Options", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
