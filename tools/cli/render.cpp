#include "render.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <unistd.h>

#include <algorithm>
#include <future>

#include "folders/batch.h"
#include "folders/sealed_tree.h"
#include "heap.h"
#include "render_frames.h"
#include "render_scene.h"
#include "table.h"

namespace osgserial::cli {
namespace {

constexpr Vec2i usualPictureSize{800, 600};
constexpr Vec2i usualThumbnailSize{256, 256};

void refuseTerminalFor(const std::string& output) {
    if (output == pipeName && ::isatty(STDOUT_FILENO) != 0)
        refuse("a picture cannot go to a terminal; give -o a file, or use a pipe");
}

/// Frames and thumbnails would otherwise go into a new folder called `tour.mp4`.
void refuseOtherMedium(const std::string& output) {
    const std::vector<std::string_view> others = split("avi bmp gif jpeg jpg mkv mov mp4 tga tif tiff webm webp", " ");
    if (std::ranges::count(others, extensionOf(output)) > 0 && !isFolder(output))
        refuse("render writes only PNG, so give a name that ends in .png, or a folder for several", output);
}

/// Freeing a large scene would take a quarter of the whole time. It stays reachable, for leak checkers. After a failure
/// the canvas must be freed instead: its thread may still be starting OpenGL, which the program's end would cut into.
void keepCanvasUntilExit(std::unique_ptr<gl::Canvas> canvas) {
    static auto* const kept = new std::vector<std::unique_ptr<gl::Canvas>>;
    kept->push_back(std::move(canvas));
}

int renderPicture(const Registry& registry, const RenderRequest& request, const RenderCamera& camera) {
    const std::string& output = request.output;
    if (output != pipeName && extensionOf(output) != "png")
        refuse("the picture is a PNG file, so its name must end in .png", output);
    Progress progress;
    progress.setStep("drawing " + inputName(request.input));
    std::unique_ptr<gl::Canvas> canvas = gl::openCanvas();
    RenderedScene scene(*canvas, registry, request, request.input, usualPictureSize, printWarning);
    scene.save(*scene.onlyPicture(camera), output);
    keepCanvasUntilExit(std::move(canvas));
    return exitSuccess;
}

int renderFrames(const Registry& registry, const RenderRequest& request, const RenderCamera& camera) {
    const FrameSequence frames(request, camera);
    Progress progress;
    progress.setStep("reading " + inputName(request.input));
    std::unique_ptr<gl::Canvas> canvas = gl::openCanvas();
    RenderedScene scene(*canvas, registry, request, request.input, usualPictureSize, printWarning);
    std::future<void> saving;  // Each frame is compressed while the next is drawn.
    for (std::size_t number = 0; number < frames.count(); ++number) {
        progress.setStep("frame " + grouped(number + 1) + " of " + grouped(frames.count()));
        Ref<Image> picture = scene.pictureAt(frames.timeOf(number), camera);
        if (saving.valid()) saving.get();
        saving = std::async(std::launch::async, [&, number, picture = std::move(picture)] {
            const std::filesystem::path name = frames.nameOf(number);
            if (name.has_parent_path()) makeFolder(name.parent_path());
            scene.save(*picture, name.string());
        });
    }
    saving.get();
    scene.warnIfBlank();
    keepCanvasUntilExit(std::move(canvas));
    if (request.output == pipeName) return exitSuccess;

    std::error_code error;
    if (std::filesystem::exists(frames.nameOf(frames.count()), error))
        printWarning({"the frames from this one on are left from an earlier run", frames.nameOf(frames.count())});
    printResult(counted(frames.count(), "frame") + ", from " + printable(frames.nameOf(0)) + " to " +
                printable(frames.nameOf(frames.count() - 1)) + '\n');
    return exitSuccess;
}

/// One scene's thumbnail could have the name of another's texture.
std::shared_ptr<Sources> filesNamedIn(const Registry& registry, const RenderRequest& request) {
    std::shared_ptr<Sources> named = request.reader.newSources();
    if (!isFolder(request.output) || !realNameInTree(request.input, request.output)) return named;
    walkTree(request.input, [&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || !parseSceneName(registry, entry.name)) return;
        try {
            FileReferenceIndex index;
            const std::filesystem::path file = std::filesystem::path(request.input) / entry.name;
            const Document scene = request.reader.read(registry, file, {}, named, &index);
            protectNamedFiles(scene, index.references());
        } catch (const Error&) {
            // Its own thumbnail will fail, and say why.
        }
    });
    return named;
}

int renderThumbnails(const Registry& registry, const RenderRequest& request, const RenderCamera& camera) {
    if (request.timedFrames > 0) refuse("--benchmark needs one picture, not thumbnails");
    {
        // What would fail for every scene fails once.
        const auto canvas = gl::openCanvas();
        canvas->show({.root = nullptr, .registry = &registry});
        canvas->draw({}, request.frameSettings(usualThumbnailSize), request.samples);
    }
    openSealedFolders(request.input, request.reader);
    const std::shared_ptr<Sources> named = filesNamedIn(registry, request);
    std::uint64_t count = 0;
    Batch batch(request.input, request.reader.jobs);
    const auto isScene = [&](const std::string& name) { return parseSceneName(registry, name).has_value(); };
    batch.runOnTree(isScene, [&](const TreeEntry& file, const WarningSink& onWarning) -> Batch::Conclusion {
        thread_local const auto canvas = gl::openCanvas();
        const std::string path = (std::filesystem::path(request.input) / file.name).string();
        RenderedScene scene(*canvas, registry, request, path, usualThumbnailSize, onWarning);
        const Ref<Image> picture = scene.onlyPicture(camera);
        const std::filesystem::path output = std::filesystem::path(request.output) / (file.name + ".png");
        named->requireReplaceable(output);
        makeFoldersLike(request.input, request.output, std::filesystem::path(file.name).parent_path());
        scene.save(*picture, output.string());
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
        refuse("render needs IN and -o, as in: osgserial render tile.osgb -o tile.png");
    refuseTerminalFor(request.output);
    refuseOtherMedium(request.output);
    request.showing.check(registry);
    const RenderCamera camera(request.showing);
    if (FrameSequence::isAskedFor(request)) return renderFrames(registry, request, camera);
    const bool namesPicture = request.output == pipeName || extensionOf(request.output) == "png";
    return (isFolder(request.input) && !namesPicture ? renderThumbnails : renderPicture)(registry, request, camera);
}

}  // namespace

Command renderCommand() {
    const auto request = std::make_shared<RenderRequest>();
    Command command{
        "render",
        "Draw a scene into a PNG file or numbered frames, or a folder into thumbnails. It needs no display.",
        {"osgserial render tile.osgb -o tile.png",
         "osgserial render pier.osgt -o pier.png --size 1920x1080 --eye 40,-60,25 --center 0,0,5",
         "osgserial render pier.osgt -o frames --path tour.path --fps 30",
         "osgserial render survey -o survey.png --memory 500M",
         "osgserial render models -o thumbnails --background transparent"},
        request->options(),
        [request](const ExtendedRegistry& host) { return render(host.registry(), *request); }};
    command.addGroup("Showing", request->showing.options());
    command.addGroup("Reading", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
