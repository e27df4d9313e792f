#include "viewer/viewer.h"

#include <osgserial/core/text.h>

#include "common/table.h"
#include "viewer/ui/timeline_bar.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

constexpr double secondsBetweenFileChecks = 0.25;
/// A window that is out of sight is not slowed by the screen.
constexpr double shortestFrame = 1.0 / 120;
/// Dear ImGui takes this many layouts to open, size and focus what an event asked for.
constexpr int layoutsToSettle = 4;

std::string namesOf(const std::vector<std::string>& paths) {
    return printable(shortNameOf(paths.front())) +
           (paths.size() > 1 ? " and " + cli::grouped(paths.size() - 1) + " more" : "");
}

std::optional<MouseEvent> mouseEventOf(const InputEvent& event, const Vec2d& pixel) {
    using enum MouseEvent::Kind;
    constexpr MouseEvent::Button buttons[] = {MouseEvent::Button::Left, MouseEvent::Button::Right,
                                              MouseEvent::Button::Middle};
    if (event.kind == InputEvent::Kind::Move) return MouseEvent{Move, pixel};
    if (event.kind == InputEvent::Kind::Scroll)
        return MouseEvent{.kind = Wheel, .pixel = pixel, .notches = event.value.y};
    if (event.kind != InputEvent::Kind::Button || event.code >= std::ssize(buttons)) return std::nullopt;
    return MouseEvent{event.isDown ? Press : Release, pixel, buttons[event.code]};
}

}  // namespace

Viewer::Viewer(const Registry& registry, const cli::ViewRequest& request)
    : registry_(registry),
      request_(request),
      latestPath_(request.showing.camera.path),
      window_({1360, 800}, "osgserial"),
      gui_(window_),
      workspace_(SceneReader(registry, request.reader), log_, Window::wake),
      preview_(registry, workspace_, tree_, log_, request, Window::wake),
      handlers_(registry, preview_, tree_, log_),
      viewport_(preview_, tree_, log_),
      menus_{fileMenu(), cameraMenu(), mapMenu(), timeMenu(), displayMenu(), nodeMenu(), windowMenu()} {
    if (latestPath_) preview_.navigator.play(*latestPath_);
    layOut(Window::now());
}

int Viewer::run() {
    if (!readFirstFiles()) return cli::exitFailure;
    window_.show();
    double nextFileCheck = 0;
    double nextFrame = 0;
    for (bool isStale = true; !window_.isClosed(); isStale = viewport_.wantsFrame() || handlers_.wantsFrame()) {
        window_.waitForEvents(isStale ? nextFrame - Window::now() : secondsBetweenFileChecks);
        if (Window::now() >= nextFileCheck) {
            workspace_.reloadChangedFiles();
            nextFileCheck = Window::now() + secondsBetweenFileChecks / 2;
        }
        isStale |= takeInFiles() || viewport_.wantsFrame();
        for (; const std::optional<InputEvent> event = window_.nextEvent(); isStale = true) handle(*event);
        if (!isStale) continue;

        nextFrame = Window::now() + shortestFrame;
        drawFrame();
    }
    finishRecording();
    window_.hide();  // A file that is being read is waited for.
    return cli::exitSuccess;
}

// The first layout gives the picture its size, and the second shows its statistics.
void Viewer::drawFrame() {
    preview_.advanceTo(Window::now());
    layOut(Window::now());
    handlers_.beginFrame(Window::now());
    preview_.update(preview_.grid().size());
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
    openFiles(request_.files, true);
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
    if (change == Workspace::Change::Opened) preview_.startAfresh();
    if (!dialog_ && workspace_.lockedPath() != nullptr) dialog_ = passwordDialog(workspace_);
    return change != Workspace::Change::None;
}

void Viewer::showFiles() {
    inspector_.forgetObjects();
    tree_.show(workspace_.files());
    preview_.showFiles();
}

void Viewer::handle(const InputEvent& event) {
    preview_.advanceTo(event.time);
    const std::optional<KeyEvent> key = keyNames_.read(event);
    if (event.kind == InputEvent::Kind::Drop) {
        openFiles(event.paths, true);
    } else if (!(key ? takeKey(*key) : takeMouse(event))) {
        gui_.feed(event);
    }
    layOut(event.time);
    takeInFiles();
}

bool Viewer::takeKey(const KeyEvent& key) {
    if (!key.isDown) {
        // Whoever has seen it go down must see it come up.
        handlers_.offer(key);
        preview_.navigator.press(key.name, false);
        return false;
    }
    if (dialog_ && (key.name == "Esc" || key.name == dialog_->closingKey)) {
        std::exchange(dialog_, std::nullopt)->onDismiss();
        return true;
    }
    if (dialog_ || ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
    if (key.name == "Esc" && tree_.isSearching()) {
        graph_.clearSearch();
        return true;
    }
    if (key.name == "Esc" && preview_.measuring.isOn()) {
        preview_.measuring = {};
        return true;
    }
    return handlers_.offer(key) || preview_.navigator.press(key.name, true) || runShortcut(menus_, key.name);
}

// Dear ImGui must always know where the pointer is, and that a button has come up.
bool Viewer::takeMouse(const InputEvent& event) {
    const ImVec2 moved(static_cast<float>(event.value.x), static_cast<float>(event.value.y));
    const bool isMove = event.kind == InputEvent::Kind::Move;
    const auto mouse = mouseEventOf(event, viewport_.pixelAt(isMove ? moved : ImGui::GetIO().MousePos));
    return mouse && viewport_.hasPointer() && handlers_.offer(*mouse) && !isMove &&
           mouse->kind != MouseEvent::Kind::Release;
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
            showPanel("graph", height, [&] { graph_.show(tree_, [&] { preview_.frameSelection(); }); });
        if (ImGui::TableNextColumn()) {
            const bool isAnimated = preview_.isAnimated();
            viewport_.show(isAnimated ? height - timelineBarHeight() : height);
            if (isAnimated) showTimelineBar(preview_, request_.reader.names);
        }
        if (!ImGui::TableNextColumn()) return;
        showPanel("fields", height, [&] {
            showPickedPoint();
            inspector_.show(tree_);
        });
    };
    showFixedWindow("main", {0, barHeight}, {size.x, height}, 0, {0, 0}, [&] {
        if (!ImGui::BeginTable(
                "columns", 3, ImGuiTableFlags_Resizable | ImGuiTableFlags_NoPadInnerX | ImGuiTableFlags_SizingFixedFit))
            return;
        showColumns();
        ImGui::EndTable();
    });
    showFixedWindow("status", {0, size.y - barHeight}, {size.x, barHeight}, colors::bar, {ems(0.7F), 0}, [&] {
        showStatusBar();
        showPointerPosition();
    });
}

void Viewer::showStatusBar() {
    if (!log_.problems.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, colors::highlight);
        if (ImGui::Button(cli::counted(log_.problems.size(), "problem").c_str())) dialog_ = problemsDialog(log_);
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
    ImGui::AlignTextToFramePadding();
    if (preview_.navigator.isRecording()) {
        showText("Recording; z ends it.", colors::failure);
        ImGui::SameLine();
    }
    const std::string pages = viewport_.pageStatus();
    if (!pages.empty()) {
        showText(pages, colors::link);
        ImGui::SameLine(0, ems(1.5F));
    }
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
