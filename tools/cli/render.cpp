#include "render.h"

#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/process.h>
#include <osgserial/rendering/render.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <future>

#include "batch.h"
#include "common/table.h"
#include "render_frames.h"

namespace osgserial::cli {
namespace {

constexpr Vec2i usualPictureSize{800, 600};
constexpr Vec2i usualThumbnailSize{256, 256};

void refuseTerminalFor(const std::string& output) {
    if (output == pipeName && isTerminal(stdout))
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
void keepCanvasUntilExit(std::unique_ptr<Canvas> canvas) {
    static auto* const kept = new std::vector<std::unique_ptr<Canvas>>;
    kept->push_back(std::move(canvas));
}

/// A file, or a folder as one scene, on a canvas with the options that the command line gives.
class ShownInput {
public:
    ShownInput(Canvas& canvas, const Registry& registry, const RenderRequest& request, const std::string& path,
               const Vec2i& usualSize, const WarningSink& onWarning)
        : canvas_(canvas),
          registry_(registry),
          name_(inputName(path)),
          document_(request.reader.open(registry, path, onWarning)),
          options_(request.renderOptions(usualSize)) {
        SceneSource source = sceneSourceOf(registry, request.reader, path, document_, onWarning);
        source.manager = request.showing.manager;
        source.memoryBudget = request.showing.memory;
        canvas.show(std::move(source));
        // So that the first of several frames has the clips' pose, and not the saved one.
        if (!request.showing.clips.empty() || FrameSequence::isAskedFor(request))
            options_.frame.clips = request.showing.clipsAmong(canvas.renderer().animator().clips());
    }

    Ref<Image> pictureAt(double time) {
        options_.frame.time = time;
        try {
            return canvas_.render(options_).image;
        } catch (const Error& error) {
            throw error.inFile(name_);
        }
    }

    /// Another thread may draw meanwhile.
    void save(const Image& picture, const std::string& path) {
        if (path == pipeName) return printResult(asText(encodePicture(registry_, picture)));
        if (FileVersion::of(path) && !std::exchange(protectsNamedFiles_, true))
            protectNamedFiles(document_, fileReferencesOf(registry_, document_.root));
        savePicture(registry_, picture, path, document_.sources);
    }

private:
    Canvas& canvas_;
    const Registry& registry_;
    std::string name_;
    Document document_;
    RenderOptions options_;
    bool protectsNamedFiles_ = false;
};

void timeFrames(ShownInput& scene, double firstTime, int count) {
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 1; frame <= count; ++frame) scene.pictureAt(firstTime + frame / 60.0);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::fprintf(stderr, "mean frame time: %.3f ms over %d frames\n", taken.count() / count, count);
}

int renderPicture(const Registry& registry, const RenderRequest& request) {
    const std::string& output = request.output;
    if (output != pipeName && extensionOf(output) != "png")
        refuse("the picture is a PNG file, so its name must end in .png", output);
    Progress progress;
    progress.setStep("drawing " + inputName(request.input));
    auto canvas = std::make_unique<Canvas>();
    ShownInput scene(*canvas, registry, request, request.input, usualPictureSize, printWarning);
    const double time = request.showing.time.value_or(0);
    const Ref<Image> picture = scene.pictureAt(time);
    canvas->warnIfBlank();
    if (request.timedFrames > 0) timeFrames(scene, time, request.timedFrames);
    scene.save(*picture, output);
    keepCanvasUntilExit(std::move(canvas));
    return exitSuccess;
}

int renderFrames(const Registry& registry, const RenderRequest& request) {
    const FrameSequence frames(request);
    Progress progress;
    progress.setStep("reading " + inputName(request.input));
    auto canvas = std::make_unique<Canvas>();
    ShownInput scene(*canvas, registry, request, request.input, usualPictureSize, printWarning);
    std::future<void> saving;  // Each frame is compressed while the next is drawn.
    for (std::size_t number = 0; number < frames.count(); ++number) {
        progress.setStep("frame " + grouped(number + 1) + " of " + grouped(frames.count()));
        Ref<Image> picture = scene.pictureAt(frames.timeOf(number));
        if (saving.valid()) saving.get();
        saving = std::async(std::launch::async, [&, number, picture = std::move(picture)] {
            const std::filesystem::path name = frames.nameOf(number);
            if (name.has_parent_path()) makeFolder(name.parent_path());
            scene.save(*picture, name.string());
        });
    }
    saving.get();
    canvas->warnIfBlank();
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

int renderThumbnails(const Registry& registry, const RenderRequest& request) {
    if (request.timedFrames > 0) refuse("--benchmark needs one picture, not thumbnails");
    if (request.reader.place != PlaceOverride()) refuse("--srs, --origin and --height-offset change no thumbnail");
    {
        // What would fail for every scene fails once.
        Canvas canvas;
        canvas.show({.root = nullptr, .registry = &registry});
        canvas.draw({}, request.renderOptions(usualThumbnailSize).frame, request.samples);
    }
    openSealedFolders(request.input, request.reader.secret.forReading(), request.reader.limits);
    const std::shared_ptr<Sources> named = filesNamedIn(registry, request);
    std::uint64_t count = 0;
    const auto isScene = [&](const std::string& name) { return parseSceneName(registry, name).has_value(); };
    const auto drawThumbnail = [&](const TreeEntry& file, const WarningSink& onWarning) -> BatchConclusion {
        thread_local Canvas canvas;
        const std::string path = (std::filesystem::path(request.input) / file.name).string();
        ShownInput scene(canvas, registry, request, path, usualThumbnailSize, onWarning);
        const Ref<Image> picture = scene.pictureAt(request.showing.time.value_or(0));
        canvas.warnIfBlank();
        const std::filesystem::path output = std::filesystem::path(request.output) / (file.name + ".png");
        named->requireReplaceable(output);
        makeFoldersLike(request.input, request.output, std::filesystem::path(file.name).parent_path());
        scene.save(*picture, output.string());
        return [&count] { ++count; };
    };
    const BatchReport batch = runOnTree(request.input, isScene, drawThumbnail, batchOptions(request.reader.jobs));
    printWarnings(batch);
    if (count + batch.failures.size() == 0) refuse("this folder holds no scenes", request.input);
    printResult(counted(count, "thumbnail") + " in " + printable(request.output) +
                (!batch.failures.empty() ? ", and " + grouped(batch.failures.size()) + " failed\n" : "\n"));
    return statusUnlessFailed(batch, exitSuccess);
}

int runRender(const Registry& registry, RenderRequest& request) {
    if (request.input.empty() || request.output.empty())
        refuse("render needs IN and -o, as in: osgserial render tile.osgb -o tile.png");
    refuseTerminalFor(request.output);
    refuseOtherMedium(request.output);
    request.showing.prepare(registry, request.reader.names);
    if (FrameSequence::isAskedFor(request)) return renderFrames(registry, request);
    const bool namesPicture = request.output == pipeName || extensionOf(request.output) == "png";
    return (isFolder(request.input) && !namesPicture ? renderThumbnails : renderPicture)(registry, request);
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
        [request](const ExtendedRegistry& host) { return runRender(host.registry(), *request); }};
    command.addGroup("Showing", request->showing.options());
    command.addGroup("Place on the map", request->reader.placeOptions());
    command.addGroup("Reading", request->reader.options());
    return command;
}

}  // namespace osgserial::cli
