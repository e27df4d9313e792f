// What the viewer can be asked to do. The keys are osgviewer's, where it has one.

#include <cstdio>
#include <set>

#include "common/table.h"
#include "viewer/ui/widgets.h"
#include "viewer/viewer.h"

namespace osgserial::viewer {
namespace {

std::string asRenderOptions(const View& view) {
    const auto spell = [](const Vec3d& point) {
        std::array<char, 96> text{};
        std::snprintf(text.data(), text.size(), "%.12g,%.12g,%.12g", point.x, point.y, point.z);
        return std::string(text.data());
    };
    return "--eye=" + spell(view.eye) + " --center=" + spell(view.center) + " --up=" + spell(view.up) +
           (view.fieldOfView != View().fieldOfView ? " --fov=" + cli::decimal(view.fieldOfView, 2) : "");
}

}  // namespace

Menu Viewer::fileMenu() {
    const auto hasFile = [this] { return currentFile() != nullptr; };
    const auto hasHolesToSave = [this] { return std::ranges::any_of(tree_.files(), &SceneFile::canSaveHoles); };
    return {"File",
            {{{"Open…", "Ctrl+O", [this] { askForFile(false); }},
              {"Add…", "Ctrl+I", [this] { askForFile(true); }},
              {"Reload", "r", [this] { workspace_.reloadAll(); }, {}, hasFile}},
             {{"Save the holes", "Ctrl+S", [this] { saveHoles(); }, {}, hasHolesToSave},
              {"Save as…", "Ctrl+S", [this] { askWhereToSave(); }, {}, hasFile},
              {"Screenshot", "c", [this] { saveScreenshot(); }}},
             {{"Quit", "Esc", [this] { window_.close(); }}}}};
}

Menu Viewer::cameraMenu() {
    using enum Navigator::Mode;
    using enum OrbitCamera::Side;
    Navigator& navigator = preview_.navigator;
    const auto mode = [&](std::string_view label, std::string_view shortcut, Navigator::Mode value, const char* hint) {
        const auto take = [this, value, hint] {
            log_.note(preview_.navigator.setMode(value) ? hint : "There is no ground below or ahead to walk on");
        };
        return Action{label, shortcut, take, [&navigator, value] { return navigator.mode() == value; }};
    };
    const auto lookFrom = [&](std::string_view label, std::string_view shortcut, OrbitCamera::Side side) {
        return Action{label, shortcut, [&navigator, side] { navigator.lift().lookFrom(side); }};
    };
    const auto scaleWalker = [&](std::string_view label, std::string_view shortcut, double factor) {
        const auto scale = [this, factor] {
            log_.note("The eye is at a height of " + cli::decimal(preview_.navigator.scaleHeight(factor), 2));
        };
        return Action{label, shortcut, scale, {}, [&navigator] { return navigator.mode() == Walk; }};
    };
    const auto copy = [this] {
        const std::string options = asRenderOptions(preview_.navigator.view());
        ImGui::SetClipboardText(options.c_str());
        log_.note("Copied " + options);
    };
    const auto hasSelection = [this] { return tree_.selection() != nullptr; };
    const Action aboveGround{
        "Stay above ground", "G", [this] { preview_.staysAboveGround = !preview_.staysAboveGround; },
        [this] { return preview_.hasGround() && preview_.staysAboveGround; }, [this] { return preview_.hasGround(); }};
    return {"Camera",
            {{mode("Trackball", "1", Trackball, "Drag to orbit, and turn the wheel to zoom"),
              mode("Fly", "2", Fly, "W A S D or the arrows fly, Q and E sink and rise, Shift hurries; drag to look"),
              mode("Walk", "3", Walk, "W A S D or the arrows walk, Shift runs; drag to look"),
              scaleWalker("Taller walker", "+", 1.25), scaleWalker("Shorter walker", "-", 1 / 1.25)},
             {{"Home", "Space", [this] { preview_.goHome(); }},
              {"Frame all", "a", [this] { preview_.frameAll(); }},
              {"Frame the selection", ".", [this] { preview_.frameSelection(); }, {}, hasSelection}},
             {lookFrom("From the front", "7", Front), lookFrom("From the right", "8", Right),
              lookFrom("From above", "9", Above)},
             {aboveGround},
             {{"Copy as options for render", "Ctrl+C", copy}}}};
}

Menu Viewer::timeMenu() {
    Timeline& timeline = preview_.timeline;
    Navigator& navigator = preview_.navigator;
    const auto whenAnimated = [this](Action action) {
        action.isAvailable = [this] { return preview_.isAnimated(); };
        return action;
    };
    const auto isRecording = [&navigator] { return navigator.isRecording(); };
    const auto record = [this] {
        if (preview_.navigator.isRecording()) return finishRecording();
        preview_.navigator.startRecording();
    };
    const auto isOnPath = [&navigator] { return navigator.path() != nullptr; };
    const auto play = [this, isOnPath] {
        finishRecording();
        if (isOnPath()) return void(preview_.navigator.grab());
        preview_.play(*latestPath_);
    };
    const auto takeNextClip = [this] {
        const std::vector<ClipSummary>& clips = preview_.clips();
        auto clip = std::ranges::find_if(clips, [&](const ClipSummary& each) { return preview_.isPlaying(each.name); });
        if (clip == clips.end() || ++clip == clips.end()) clip = clips.begin();
        preview_.chooseClip(std::string(clip->name), false);
    };
    return {"Time",
            {{whenAnimated(toggle("Pause", "p", timeline.isPaused)),
              whenAnimated({"Rewind", "0", [&timeline] { timeline.goTo(0); }}),
              whenAnimated({"A frame back", "<", [&timeline] { timeline.step(-1); }}),
              whenAnimated({"A frame on", ">", [&timeline] { timeline.step(1); }}),
              {"Next clip", "j", takeNextClip, {}, [this] { return !preview_.clips().empty(); }}},
             {{"Record the camera's path", "z", record, isRecording},
              {"Play the path", "Z", play, isOnPath, [this, isRecording] { return latestPath_ || isRecording(); }}}}};
}

Menu Viewer::displayMenu() {
    FrameSettings& settings = preview_.settings;
    const auto scaleLevels = [this](std::string_view label, std::string_view shortcut, double factor) {
        return Action{label, shortcut, [this, factor] {
                          log_.note("The LOD scale is " + cli::decimal(preview_.settings.lodScale *= factor, 2));
                      }};
    };
    using Polygons = FrameSettings::Polygons;
    const auto takeNextPolygons = [&polygons = settings.polygons] {
        polygons = polygons == Polygons::AsInScene ? Polygons::Lines
                   : polygons == Polygons::Lines   ? Polygons::Points
                                                   : Polygons::AsInScene;
    };
    const Action wireframe{"Wireframe, then points", "w", takeNextPolygons,
                           [&settings] { return settings.polygons != Polygons::AsInScene; }};
    const Action lighting{"Lighting", "l", [this] { preview_.toggleLighting(); },
                          [&settings] { return settings.lighting != Lighting::Off; }};
    const auto flipHoles = [this] {
        const std::string state = preview_.flipHoles() == true ? "shown" : "hidden";
        const bool canSave = std::ranges::any_of(tree_.files(), &SceneFile::canSaveHoles);
        log_.note("The terrain's holes are " + state + (canSave ? "; Ctrl+S saves that" : ""));
    };
    const auto hasTerrain = [this] { return std::ranges::any_of(tree_.files(), &SceneFile::hasTerrain); };
    return {"Display",
            {{wireframe, lighting, toggle("Textures", "t", settings.textures),
              toggle("Cull back faces", "b", settings.cullsBackFaces)},
             {scaleLevels("Coarser levels of detail", "*", 1.25),
              scaleLevels("Finer levels of detail", "/", 1 / 1.25),
              toggle("Nodes under two pixels", "n", preview_.showsTinyNodes),
              {"Show or hide terrain holes", "H", flipHoles, {}, hasTerrain}},
             {toggle("Bounds", "o", viewport_.showsBounds),
              toggle("Statistics", "s", viewport_.showsStatistics),
              {"Next background", "g", [this] { viewport_.takeNextBackground(); }}},
             managerActions()}};
}

std::vector<Action> Viewer::managerActions() {
    const auto flipOutlines = [this] {
        viewport_.showsOutlines = !viewport_.showsOutlines;
        if (viewport_.showsOutlines && !viewport_.hasManager()) preview_.setManager("octree");
    };
    const auto takeNext = [this] {
        std::set<std::string> types;
        for (const auto* factory : registry_.services<SceneManagerFactory>()) types.emplace(factory->typeName());
        const auto next = types.upper_bound(preview_.manager());
        preview_.setManager(next != types.end() ? *next : "");
        log_.note("The scene manager is " + (next != types.end() ? *next : "chosen by the scene"));
    };
    return {{"Zones, portals and cells", "m", flipOutlines, [this] { return viewport_.showsOutlines; }},
            {"Next scene manager", "M", takeNext}};
}

Menu Viewer::nodeMenu() {
    const auto onSelection = [this](std::string_view label, std::string_view shortcut, std::function<void()> run) {
        return Action{label, shortcut, std::move(run), {}, [this] { return tree_.selection() != nullptr; }};
    };
    const auto find = [this] {
        showsGraph_ = true;
        graph_.focusSearch();
    };
    const auto flip = [this] { tree_.edits.flipSwitch(*tree_.selection()->parent->node, tree_.selection()->slot); };
    const auto isInSwitch = [this] {
        return tree_.selection() != nullptr && tree_.switchValueOf(*tree_.selection()).has_value();
    };
    return {
        "Node",
        {{{"Find…", "Ctrl+F", find},
          {"Next", "Down", [this] { tree_.moveSelection(1); }},
          {"Previous", "Up", [this] { tree_.moveSelection(-1); }},
          onSelection("Unfold, or first child", "Right", [this] { tree_.stepIn(); }),
          onSelection("Fold, or parent", "Left", [this] { tree_.stepOut(); }),
          onSelection("Unfold all below", "e", [this] { tree_.openAll(*tree_.selection()); })},
         {onSelection("Hide or show", "x", [this] { tree_.edits.toggleHidden(*tree_.selection()->node); }),
          {"Switch on or off", "v", flip, {}, isInSwitch},
          {"Undo all of these", "u", [this] { tree_.edits = {}; }, {}, [this] { return tree_.edits.count() > 0; }}}}};
}

Menu Viewer::windowMenu() {
    const auto showKeys = [this] {
        showHelp(menus_);
        return false;
    };
    const auto layout = [this](std::string_view label, std::string_view shortcut, cli::ViewLayout value) {
        const auto isOn = [this, value] { return preview_.layout() == value; };
        const auto flip = [this, isOn, value] { preview_.setLayout(isOn() ? cli::ViewLayout::Single : value); };
        return Action{label, shortcut, flip, isOn};
    };
    return {
        "Window",
        {{layout("Four views", "4", cli::ViewLayout::Four),
          layout("Files side by side", "5", cli::ViewLayout::SideBySide)},
         {toggle("Graph", "[", showsGraph_),
          toggle("Fields", "]", showsFields_),
          {"Full screen", "f", [this] { window_.toggleFullScreen(); }, [this] { return window_.isFullScreen(); }}},
         {{"Problems", "!", [this] { dialog_ = problemsDialog(log_); }, {}, [this] { return !log_.problems.empty(); }},
          {"Help", "h", [this, showKeys] {
               dialog_ = Dialog{"Help", 80, showKeys, "Close", "h"};
           }}}}};
}

}  // namespace osgserial::viewer
