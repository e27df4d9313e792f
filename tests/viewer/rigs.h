#pragma once

// The viewer's model, put together as its window does.

#include <semaphore>

#include "stage_props.h"
#include "support/scenes.h"
#include "support/system.h"
#include "viewer/model/preview.h"

namespace osgserial::test {

using Change = viewer::Workspace::Change;

inline cli::SceneInput inputWithoutTerminal() {
    cli::SceneInput input;
    input.secret.mayAskAtTerminal = false;
    return input;
}

struct WorkspaceRig {
    /// Runs until nothing is left to read.
    Change settle() {
        Change most = workspace.update();
        while (!workspace.pathsInProgress().empty()) {
            reads.acquire();
            most = std::max(most, workspace.update());
        }
        return most;
    }

    std::string put(const std::string& file, const std::string& name, const WriteOptions& options = {}) const {
        write(wallCalled(name), folder / file, options);
        return (folder / file).string();
    }

    std::string nameInFirstFile() const { return workspace.files().front()->root->name; }

    TemporaryFolder folder;
    cli::SceneInput input = inputWithoutTerminal();
    viewer::MessageLog log;
    std::counting_semaphore<> reads{0};
    viewer::Workspace workspace{viewer::SceneReader(standardRegistry(), input), log, [this] { reads.release(); }};
};

struct PreviewRig : WorkspaceRig {
    /// Each scene is a file of its own. The picture has 402 by 202 pixels.
    void show(const std::vector<Ref<Node>>& scenes) {
        std::vector<std::string> paths;
        for (const Ref<Node>& scene : scenes) {
            paths.push_back((folder / (std::to_string(paths.size()) + ".osgb")).string());
            write(scene, paths.back());
        }
        open(paths);
    }

    void open(const std::vector<std::string>& paths) {
        workspace.open(paths, false);
        settle();
        tree.show(workspace.files());
        preview.showFiles();
        preview.update({402, 202});
        preview.startAfresh();
        preview.advanceTo(clock);
    }

    void showPlaced(const Ref<Node>& scene, const Georeference& place) {
        open({writePlaced(scene, place, folder / "placed.osgb")});
    }

    /// In frames of a tenth of a second.
    void wait(double seconds) {
        for (long frame = std::lround(seconds * 10); frame > 0; --frame) preview.advanceTo(clock += 0.1);
        preview.update(preview.grid().size());
    }

    void hold(const std::string& key, double seconds) {
        REQUIRE(preview.navigator.press(key, true));
        wait(seconds);
        preview.navigator.press(key, false);
    }

    Vec3d eye() const { return preview.navigator.view().eye; }

    std::counting_semaphore<> arrivals{0};
    cli::ViewRequest request;
    viewer::SceneTree tree;
    viewer::Preview preview{standardRegistry(), workspace, tree, log, request, [this] { arrivals.release(); }};
    double clock = 0;
};

}  // namespace osgserial::test
