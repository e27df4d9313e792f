// What the viewer reads and writes when it is asked to.

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/paths.h>
#include <osgserial/rendering/render.h>

#include "viewer/ui/widgets.h"
#include "viewer/viewer.h"

namespace osgserial::viewer {
namespace {

namespace fs = std::filesystem;

/// `pier-1.png`, or with the first number that is free.
std::string freeNameFor(const SceneFile* file, const std::string& extension) {
    const std::string stem = file != nullptr ? fs::path(file->shortName()).stem().string() : "osgserial";
    std::error_code error;
    for (int number = 1;; ++number) {
        std::string name = stem + '-' + std::to_string(number) + extension;
        if (!fs::exists(fs::symlink_status(name, error))) return name;
    }
}

}  // namespace

const SceneFile* Viewer::currentFile() const {
    if (tree_.selection() != nullptr) return tree_.selection()->file;
    return tree_.files().empty() ? nullptr : tree_.files().front().get();
}

void Viewer::openFiles(const std::vector<std::string>& paths, bool keepsOthers) {
    std::vector<std::string> scenes;
    for (const std::string& path : paths) {
        if (extensionOf(path) != "path") {
            scenes.push_back(path);
            continue;
        }
        log_.attempt([&] { preview_.play(*(latestPath_ = CameraPath::read(path))); });
    }
    workspace_.open(scenes, keepsOthers);
}

void Viewer::askForFile(bool keepsOthers) {
    const fs::path folder = currentFile() != nullptr ? fs::path(currentFile()->path).parent_path() : "";
    const auto open = [this, keepsOthers](const std::string& path) { openFiles({path}, keepsOthers); };
    const auto explain = [] { showText("With no name, this folder opens as a survey.", colors::faint); };
    dialog_ = fileDialog(keepsOthers ? "Add a scene" : "Open a scene", {"Open", folder / "", false, open, explain});
}

void Viewer::askWhereToSave() {
    // By its path, since the file may be read again while the dialog is open.
    const auto save = [this, source = currentFile()->path](const std::string& target) {
        const auto file = std::ranges::find(tree_.files(), source, &SceneFile::path);
        if (file == tree_.files().end()) cli::refuse("this scene is no longer open", source);
        std::vector<Warning> warnings;
        (savesEdits_ ? tree_.edits : VisibilityEdits()).whileApplied([&] {
            warnings = (*file)->saveAs(target, request_.reader, preview_.settings.lighting);
        });
        log_.note("Saved " + target);
        for (const Warning& warning : warnings) log_.warn(warning);
    };
    const auto showOptions = [this, isEncrypted = currentFile()->document.packaging.isEncrypted] {
        showText(std::string("The extension chooses the format.") + (isEncrypted ? " The scene stays encrypted." : ""),
                 colors::faint);
        if (tree_.edits.count() > 0) ImGui::Checkbox("Keep what was hidden, shown and switched", &savesEdits_);
    };
    fs::path proposal = currentFile()->path == cli::pipeName ? "scene.osgb" : currentFile()->path;
    if (isFolder(proposal)) proposal = realPathOf(proposal) += ".osgb";
    dialog_ = fileDialog("Save as", {"Save", proposal, true, save, showOptions});
}

void Viewer::saveHoles() {
    for (const auto& file : tree_.files()) {
        if (!file->canSaveHoles()) continue;
        log_.attempt([&] {
            const std::vector<Warning> warnings = file->saveAs(file->path, request_.reader);
            file->hasFlippedHoles = false;
            workspace_.noteOwnChange(file->path);
            log_.note("Saved " + file->path);
            for (const Warning& warning : warnings) log_.warn(warning);
        });
    }
}

void Viewer::saveScreenshot() {
    log_.attempt([&] {
        const std::string name = freeNameFor(currentFile(), ".png");
        writeFile(name, encodePicture(registry_, *viewport_.picture()),
                  {.audience = workspace_.audienceOfPictures(tree_.files())});
        log_.note("Saved " + fs::absolute(name).string());
    });
}

void Viewer::finishRecording() {
    if (!preview_.navigator.isRecording()) return;
    latestPath_ = preview_.navigator.finishRecording();
    log_.attempt([&] {
        const std::string name = freeNameFor(currentFile(), ".path");
        writeFile(name, asBytes(latestPath_->toText()));
        log_.note("Saved " + fs::absolute(name).string() + "; Z plays it");
    });
}

}  // namespace osgserial::viewer
