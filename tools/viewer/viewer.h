#pragma once

#include <optional>
#include <vector>

#include "common/view_request.h"
#include "viewer/model/plugin_handlers.h"
#include "viewer/model/scene_tree.h"
#include "viewer/model/workspace.h"
#include "viewer/ui/actions.h"
#include "viewer/ui/dialogs.h"
#include "viewer/ui/graph_panel.h"
#include "viewer/ui/gui.h"
#include "viewer/ui/inspector_panel.h"
#include "viewer/ui/key_names.h"
#include "viewer/ui/viewport.h"

namespace osgserial::viewer {

/// The window and all that is in it. It draws only when something has changed.
class Viewer {
public:
    /// Both must outlive this. Throws Error if no window can be opened, or the camera cannot be had.
    Viewer(const Registry& registry, const cli::ViewRequest& request);

    /// Returns the exit status when the window is closed, or at once if none of the files can be read.
    int run();

private:
    // viewer.cpp
    bool readFirstFiles();
    bool takeInFiles();
    void showFiles();
    void drawFrame();
    void handle(const InputEvent& event);
    /// Both return whether the event is used up.
    bool takeKey(const KeyEvent& key);
    bool takeMouse(const InputEvent& event);
    void layOut(double time);
    void showMainWindow();
    void showStatusBar();
    std::string title() const;

    // map_menu.cpp
    Menu mapMenu();
    /// With the system and the file.
    Figures describePoint(const Vec3d& point, const std::string& file) const;
    void copyPosition();
    /// At the top of the fields.
    void showPickedPoint() const;
    /// At the right end of the status bar.
    void showPointerPosition() const;

    // menus.cpp
    Menu fileMenu();
    Menu cameraMenu();
    Menu timeMenu();
    Menu displayMenu();
    std::vector<Action> managerActions();
    Menu nodeMenu();
    Menu windowMenu();

    // file_actions.cpp
    /// Scenes, and camera paths by their extension.
    void openFiles(const std::vector<std::string>& paths, bool keepsOthers);
    void askForFile(bool keepsOthers);
    void askWhereToSave();
    void saveHoles();
    void saveScreenshot();
    void finishRecording();
    /// The one that holds the selection, or else the first; null if none is open.
    const SceneFile* currentFile() const;

    const Registry& registry_;
    const cli::ViewRequest& request_;
    std::optional<CameraPath> latestPath_;
    Window window_;
    KeyNames keyNames_;
    Gui gui_;
    MessageLog log_;
    Workspace workspace_;
    SceneTree tree_;
    Preview preview_;
    PluginHandlers handlers_;
    Viewport viewport_;
    GraphPanel graph_;
    InspectorPanel inspector_;
    std::optional<Dialog> dialog_;
    std::vector<Menu> menus_;
    bool showsGraph_ = true;
    bool showsFields_ = true;
    bool savesEdits_ = true;
};

}  // namespace osgserial::viewer
