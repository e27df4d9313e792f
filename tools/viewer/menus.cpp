// What the viewer can be asked to do. The keys are osgviewer's, where it has one.

#include <osgserial/core/files.h>

#include <cstdio>

#include "cli/pictures.h"
#include "cli/table.h"
#include "viewer/ui/widgets.h"
#include "viewer/viewer.h"

namespace osgserial::viewer {
namespace {

namespace fs = std::filesystem;

/// `pier-1.png`, or with the first number that is free.
std::string freeScreenshotName(const SceneFile* file) {
    const std::string stem = file != nullptr ? fs::path(file->shortName()).stem().string() : "osgserial";
    std::error_code error;
    for (int number = 1;; ++number) {
        std::string name = stem + '-' + std::to_string(number) + ".png";
        if (!fs::exists(fs::symlink_status(name, error))) return name;
    }
}

std::string asRenderOptions(const View& view) {
    const auto spell = [](const Vec3d& point) {
        std::array<char, 96> text{};
        std::snprintf(text.data(), text.size(), "%.12g,%.12g,%.12g", point.x, point.y, point.z);
        return std::string(text.data());
    };
    return "--eye=" + spell(view.eye) + " --center=" + spell(view.center) + " --up=" + spell(view.up);
}

}  // namespace

const SceneFile* Viewer::currentFile() const {
    if (tree_.selection() != nullptr) return tree_.selection()->file;
    return tree_.files().empty() ? nullptr : tree_.files().front().get();
}

void Viewer::askForFile(bool keepsOthers) {
    const fs::path folder = currentFile() != nullptr ? fs::path(currentFile()->path).parent_path() : "";
    const auto open = [this, keepsOthers](const std::string& path) { workspace_.open({path}, keepsOthers); };
    dialog_ = fileDialog(keepsOthers ? "Add a scene" : "Open a scene", {"Open", folder / "", false, open});
}

void Viewer::askWhereToSave() {
    // By its path, since the file may be read again while the dialog is open.
    const auto save = [this, source = currentFile()->path](const std::string& target) {
        const auto file = std::ranges::find(tree_.files(), source, &SceneFile::path);
        if (file == tree_.files().end()) cli::refuse("this scene is no longer open", source);
        request_.reader.secret.refuseToReplace(target);
        std::vector<Warning> warnings;
        (savesEdits_ ? tree_.edits : VisibilityEdits()).whileApplied([&] {
            warnings = (*file)->saveAs(target, request_.reader.limits);
        });
        log_.note("Saved " + target);
        for (const Warning& warning : warnings) log_.warn(warning);
    };
    const auto showOptions = [this, isEncrypted = currentFile()->document.packaging.isEncrypted] {
        showText(std::string("The extension chooses the format.") + (isEncrypted ? " The scene stays encrypted." : ""),
                 colors::faint);
        if (tree_.edits.count() > 0) ImGui::Checkbox("Keep what was hidden, shown and switched", &savesEdits_);
    };
    const fs::path proposal = currentFile()->path == cli::pipeName ? "scene.osgb" : currentFile()->path;
    dialog_ = fileDialog("Save as", {"Save", proposal, true, save, showOptions});
}

void Viewer::saveScreenshot() {
    const std::string name = freeScreenshotName(currentFile());
    try {
        cli::savePicture(registry_, *viewport_.picture(), name);
        log_.note("Saved " + fs::absolute(name).string());
    } catch (const Error& error) {
        log_.fail(error.what());
    }
}

Menu Viewer::fileMenu() {
    const auto hasFile = [this] { return currentFile() != nullptr; };
    return {"File",
            {{{"Open…", "Ctrl+O", [this] { askForFile(false); }},
              {"Add…", "Ctrl+I", [this] { askForFile(true); }},
              {"Reload", "r", [this] { workspace_.reloadAll(); }, {}, hasFile}},
             {{"Save as…", "Ctrl+S", [this] { askWhereToSave(); }, {}, hasFile},
              {"Screenshot", "c", [this] { saveScreenshot(); }}},
             {{"Quit", "Esc", [this] { window_.close(); }}}}};
}

Menu Viewer::cameraMenu() {
    const auto lookFrom = [this](std::string_view label, std::string_view shortcut, const Vec3d& side) {
        return Action{label, shortcut, [this, side] { viewport_.camera.lookFrom(side); }};
    };
    const auto copy = [this] {
        const std::string options = asRenderOptions(viewport_.camera.view());
        ImGui::SetClipboardText(options.c_str());
        log_.note("Copied " + options);
    };
    return {"Camera",
            {{{"Home", "Space", [this] { viewport_.goHome(); }},
              {"Frame all", "a", [this] { viewport_.frameAll(); }},
              {"Frame the selection",
               ".",
               [this] { viewport_.frameSelection(); },
               {},
               [this] { return tree_.selection() != nullptr; }}},
             {lookFrom("From the front", "1", {0, -1, 0}), lookFrom("From the right", "2", {1, 0, 0}),
              lookFrom("From above", "3", {0, 0, 1})},
             {{"Copy as options for render", "Ctrl+C", copy}}}};
}

Menu Viewer::displayMenu() {
    gl::FrameSettings& settings = viewport_.settings;
    const auto isAnimated = [this] { return viewport_.isAnimated(); };
    const auto scaleLevels = [this](std::string_view label, std::string_view shortcut, double factor) {
        return Action{label, shortcut, [this, factor] {
                          log_.note("The LOD scale is " + cli::decimal(viewport_.settings.lodScale *= factor, 2));
                      }};
    };
    using Polygons = gl::FrameSettings::Polygons;
    const auto takeNextPolygons = [&polygons = settings.polygons] {
        polygons = polygons == Polygons::AsInScene ? Polygons::Lines
                   : polygons == Polygons::Lines   ? Polygons::Points
                                                   : Polygons::AsInScene;
    };
    const Action wireframe{"Wireframe, then points", "w", takeNextPolygons,
                           [&settings] { return settings.polygons != Polygons::AsInScene; }};
    Action pause = toggle("Pause", "p", viewport_.isPaused);
    pause.isAvailable = isAnimated;
    return {"Display",
            {{wireframe, toggle("Lighting", "l", settings.lighting), toggle("Textures", "t", settings.textures),
              toggle("Cull back faces", "b", settings.cullsBackFaces)},
             {scaleLevels("Coarser levels of detail", "*", 1.25), scaleLevels("Finer levels of detail", "/", 1 / 1.25),
              toggle("Nodes under two pixels", "n", viewport_.showsTinyNodes)},
             {toggle("Bounds", "o", viewport_.showsBounds),
              toggle("Statistics", "s", viewport_.showsStatistics),
              {"Next background", "g", [this] { viewport_.takeNextBackground(); }}},
             {pause, {"Rewind", "0", [&settings] { settings.time = 0; }, {}, isAnimated}}}};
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
    return {
        "Window",
        {{toggle("Graph", "[", showsGraph_),
          toggle("Fields", "]", showsFields_),
          {"Full screen", "f", [this] { window_.toggleFullScreen(); }, [this] { return window_.isFullScreen(); }}},
         {{"Problems", "!", [this] { dialog_ = problemsDialog(log_); }, {}, [this] { return !log_.problems.empty(); }},
          {"Help", "h", [this, showKeys] {
               dialog_ = Dialog{"Help", 62, showKeys, "Close", "h"};
           }}}}};
}

}  // namespace osgserial::viewer
