#include "viewer/viewer.h"

#include <osgserial/core/text.h>

#include "cli/table.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

constexpr double secondsBetweenFileChecks = 0.25;
/// A window that is out of sight is not slowed by the screen.
constexpr double shortestFrame = 1.0 / 120;
/// Dear ImGui takes this many layouts to open, size and focus what an event asked for.
constexpr int layoutsToSettle = 4;

std::string namesOf(const std::vector<std::string>& paths) {
    const std::string first = std::filesystem::path(cli::inputName(paths.front())).filename().string();
    return printable(first) + (paths.size() > 1 ? " and " + cli::grouped(paths.size() - 1) + " more" : "");
}

}  // namespace

Viewer::Viewer(const Registry& registry, const cli::ViewRequest& request)
    : registry_(registry),
      request_(request),
      window_({1360, 800}, "osgserial"),
      gui_(window_),
      workspace_(SceneReader(registry, request.reader), log_, Window::wake),
      viewport_(tree_, log_),
      menus_{fileMenu(), cameraMenu(), displayMenu(), nodeMenu(), windowMenu()} {
    showFiles();
    layOut(Window::now());
}

int Viewer::run() {
    if (!readFirstFiles()) return cli::exitFailure;
    window_.show();
    double nextFileCheck = 0;
    double nextFrame = 0;
    for (bool isStale = true; !window_.isClosed(); isStale = viewport_.wantsFrame()) {
        window_.waitForEvents(isStale ? nextFrame - Window::now() : secondsBetweenFileChecks);
        if (Window::now() >= nextFileCheck) {
            workspace_.reloadChangedFiles();
            nextFileCheck = Window::now() + secondsBetweenFileChecks / 2;
        }
        isStale |= takeInFiles();
        for (; const std::optional<InputEvent> event = window_.nextEvent(); isStale = true) handle(*event);
        if (!isStale) continue;

        nextFrame = Window::now() + shortestFrame;
        drawFrame();
    }
    window_.hide();  // A file that is being read is waited for.
    return cli::exitSuccess;
}

// The first layout gives the picture its size, and the second shows its statistics.
void Viewer::drawFrame() {
    layOut(Window::now());
    viewport_.render();
    layOut(Window::now());
    viewport_.draw(window_.pixelSize());
    gui_.draw();
    window_.present();
    window_.setTitle(title());
}

// A mistyped name should give its one line, and no window; but a large file should not keep the window away.
bool Viewer::readFirstFiles() {
    constexpr double patience = 1;
    workspace_.open(request_.files, true);
    for (const double start = Window::now(); Window::now() < start + patience;) {
        takeInFiles();
        if (workspace_.pathsInProgress().empty())
            return request_.files.empty() || !workspace_.files().empty() || workspace_.lockedPath() != nullptr;
        window_.waitForEvents(secondsBetweenFileChecks);
    }
    return true;
}

bool Viewer::takeInFiles() {
    const Workspace::Change change = workspace_.update();
    if (change >= Workspace::Change::Reloaded) showFiles();
    if (change == Workspace::Change::Opened) viewport_.startAfresh();
    if (!dialog_ && workspace_.lockedPath() != nullptr) dialog_ = passwordDialog(workspace_);
    return change != Workspace::Change::None;
}

void Viewer::showFiles() {
    inspector_.forgetObjects();
    const SceneFiles stillInRenderer = tree_.files();
    tree_.show(workspace_.files());
    viewport_.setScene(workspace_.sceneSource());
}

void Viewer::handle(const InputEvent& event) {
    const std::string shortcut = shortcutOf(event);
    const bool isShortcut =
        !shortcut.empty() && !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (dialog_ && (shortcut == "Esc" || shortcut == dialog_->closingKey)) {
        std::exchange(dialog_, std::nullopt)->onDismiss();
    } else if (isShortcut && shortcut == "Esc" && tree_.isSearching()) {
        graph_.clearSearch();
    } else if (isShortcut && !dialog_) {
        runShortcut(menus_, shortcut);
    } else if (event.kind == InputEvent::Kind::Drop) {
        workspace_.open(event.paths, true);
    } else {
        gui_.feed(event);
    }
    layOut(event.time);
    takeInFiles();
}

void Viewer::layOut(double time) {
    for (int pass = 0; pass < layoutsToSettle; ++pass) {
        gui_.layOut(time, [&] {
            showMainWindow();
            if (dialog_ && !dialog_->show()) dialog_.reset();
        });
    }
}

void Viewer::showMainWindow() {
    if (ImGui::BeginMainMenuBar()) {
        showMenus(menus_);
        ImGui::EndMainMenuBar();
    }
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float barHeight = ImGui::GetFrameHeight();
    const float height = std::max(size.y - 2 * barHeight, 1.0F);
    // In a narrow window, the panels give way to the scene.
    float room = size.x - ems(12);
    const auto addPanelColumn = [&](const char* id, bool isWanted, float width) {
        const bool isShown = isWanted && width <= room;
        if (isShown) room -= width;
        ImGui::TableSetupColumn(id, isShown ? 0 : ImGuiTableColumnFlags_Disabled, width);
    };
    const auto showColumns = [&] {
        addPanelColumn("graph", showsGraph_, ems(20));
        ImGui::TableSetupColumn("scene", ImGuiTableColumnFlags_WidthStretch);
        addPanelColumn("fields", showsFields_, ems(24));
        if (ImGui::TableNextColumn())
            showPanel("graph", height, [&] { graph_.show(tree_, [&] { viewport_.frameSelection(); }); });
        if (ImGui::TableNextColumn()) viewport_.show(height);
        if (ImGui::TableNextColumn()) showPanel("fields", height, [&] { inspector_.show(tree_); });
    };
    showFixedWindow("main", {0, barHeight}, {size.x, height}, 0, {0, 0}, [&] {
        if (!ImGui::BeginTable(
                "columns", 3, ImGuiTableFlags_Resizable | ImGuiTableFlags_NoPadInnerX | ImGuiTableFlags_SizingFixedFit))
            return;
        showColumns();
        ImGui::EndTable();
    });
    showFixedWindow("status", {0, size.y - barHeight}, {size.x, barHeight}, colors::bar, {ems(0.7F), 0},
                    [&] { showStatusBar(); });
}

void Viewer::showStatusBar() {
    if (!log_.problems.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, colors::highlight);
        if (ImGui::Button(cli::counted(log_.problems.size(), "problem").c_str())) dialog_ = problemsDialog(log_);
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    if (!workspace_.pathsInProgress().empty())
        return showText("Reading " + namesOf(workspace_.pathsInProgress()) + "…");
    constexpr ImU32 colorsBySeverity[] = {colors::faint, colors::highlight, colors::failure};
    showText(log_.latest.text, colorsBySeverity[static_cast<int>(log_.latest.severity)]);
}

std::string Viewer::title() const {
    std::vector<std::string> parts;
    if (dialog_) parts.push_back(dialog_->title);
    if (const Place* place = tree_.selection()) parts.push_back(printable(place->file->index.labelOf(*place->node)));
    std::vector<std::string> paths;
    std::ranges::transform(tree_.files(), std::back_inserter(paths), &SceneFile::path);
    if (!paths.empty()) parts.push_back(namesOf(paths));
    parts.emplace_back("osgserial");
    return join(parts, " - ");
}

}  // namespace osgserial::viewer
