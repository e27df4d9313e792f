#include "viewer/ui/dialogs.h"

#include <osgserial/platform/process.h>
#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <utility>

#include "viewer/ui/fonts.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

namespace fs = std::filesystem;

/// A line of text that takes the keyboard when it first appears.
class TextField {
public:
    TextField() = default;
    TextField(const TextField&) = delete;
    TextField& operator=(const TextField&) = delete;
    ~TextField() { wipe(text_.data(), text_.size()); }

    std::string_view text() const { return text_.data(); }
    void set(const std::string& text) {
        text_.fill(0);
        text.copy(text_.data(), text_.size() - 1);
        wantsFocus_ = true;
    }

    /// Returns whether Enter was pressed.
    bool show(ImGuiInputTextFlags flags = 0) {
        if ((flags & ImGuiInputTextFlags_Password) == 0) requestCharacters(text());
        if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        wantsFocus_ =
            ImGui::InputText("##text", text_.data(), text_.size(),
                             flags | ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        return wantsFocus_;
    }

private:
    std::array<char, 4096> text_{};
    bool wantsFocus_ = true;
};

/// The dialog's own button follows on the same line.
bool showMainButton(const std::string& label) {
    ImGui::PushStyleColor(ImGuiCol_Button, colors::selected);
    const bool isPressed = ImGui::Button(label.c_str(), {ems(6), 0});
    ImGui::PopStyleColor();
    ImGui::SameLine();
    return isPressed;
}

class FileChooser {
public:
    explicit FileChooser(FileQuestion question) : question_(std::move(question)) {
        enter(question_.start.parent_path());
        name_.set(question_.start.filename().string());
    }

    bool show() {
        showWrapped(printable(folder_.string()), colors::faint);
        const bool isPicked = showEntries();
        const bool isEntered = name_.show();
        const fs::path path = (folder_ / name_.text()).lexically_normal();
        const bool isConfirming = path == fileToReplace_;
        question_.showOptions();
        if (isConfirming) showWrapped("There is a file of this name. Replace it?", colors::highlight);
        if (!failure_.empty()) showWrapped(failure_, colors::failure);
        const bool isPressed = showMainButton(isConfirming ? "Replace" : question_.verb);
        return (isPicked || isEntered || isPressed) && choose(path);
    }

private:
    void enter(const fs::path& folder) {
        std::error_code error;
        folder_ = fs::weakly_canonical("." / folder, error);
        entries_.clear();
        for (fs::directory_iterator entry(folder_, error); entry != fs::directory_iterator(); entry.increment(error)) {
            const std::string name = entry->path().filename().string();
            if (!name.starts_with('.')) entries_.emplace_back(!entry->is_directory(error), name);
        }
        std::ranges::sort(entries_);
        entries_.emplace(entries_.begin(), false, "..");
    }

    /// Returns whether one was double-clicked.
    bool showEntries() {
        bool isPicked = false;
        const auto showEntry = [&](std::size_t number) {
            const auto& [isFile, name] = entries_[number];
            ListRow row(number, name == name_.text());
            row.text(ems(0.5F), row.width(), printable(name) + (isFile ? "" : "/"),
                     isFile ? colors::text : colors::link);
            if (row.isDoubleClicked()) isPicked = true;
            if (row.isClicked()) name_.set(name);
        };
        showList("entries", entries_.size(), showEntry, SIZE_MAX, ListRow::height() * 12);
        return isPicked;
    }

    bool choose(const fs::path& path) {
        failure_.clear();
        std::error_code error;
        const bool opensFolder = !question_.isForWriting && name_.text().empty();
        if (fs::is_directory(path, error) && !opensFolder) {
            enter(path);
            name_.set(question_.start.filename().string());
            return false;
        }
        if (question_.isForWriting && fs::exists(path, error) && std::exchange(fileToReplace_, path) != path)
            return false;
        try {
            question_.accept(path.string());
            return true;
        } catch (const Error& refusal) {
            failure_ = refusal.what();
            return false;
        }
    }

    FileQuestion question_;
    fs::path folder_;
    std::vector<std::pair<bool, std::string>> entries_;  ///< Whether it is a file, and its name.
    TextField name_;
    fs::path fileToReplace_;
    std::string failure_;
};

void shadeWindow() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::veil);
    ImGui::Begin("shade", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::End();
    ImGui::PopStyleColor();
}

}  // namespace

bool Dialog::show() const {
    shadeWindow();
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    if (!ImGui::IsPopupOpen(title.c_str())) ImGui::OpenPopup(title.c_str());
    ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(ems(width), room.x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ems(0.4F));
    const bool isInSight = ImGui::BeginPopupModal(
        title.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    if (!isInSight) return true;
    bool isDone = showContent();
    if (ImGui::Button(dismissal, {ems(6), 0}) && !std::exchange(isDone, true)) onDismiss();
    ImGui::EndPopup();
    return !isDone;
}

Dialog passwordDialog(Workspace& workspace) {
    const auto showContent = [&workspace, field = std::make_shared<TextField>(),
                              name = printable(cli::inputName(*workspace.lockedPath()))] {
        showWrapped(name + " is encrypted.");
        const bool isEntered = field->show(ImGuiInputTextFlags_Password);
        if (workspace.wasPasswordWrong())
            showWrapped("That password does not open it, or the file is cut or was changed.", colors::failure);
        if (!(showMainButton("Open") || isEntered) || field->text().empty()) return false;
        workspace.unlock(Secret::password(field->text()));
        return true;
    };
    return {
        workspace.wasPasswordWrong() ? "Wrong password" : "Password", 28, showContent, "Cancel", "Esc", [&workspace] {
            workspace.skipLockedFile();
        }};
}

Dialog problemsDialog(const MessageLog& log) {
    const auto showContent = [&log] {
        const auto showProblem = [&](std::size_t number) {
            const MessageLog::Message& problem = log.problems[number];
            ListRow row(number, false);
            row.dot(0, problem.severity == MessageLog::Severity::Failure ? colors::failure : colors::highlight, true);
            row.text(ListRow::height(), row.width(), problem.text, colors::text);
            row.explainIfCut(problem.text);
        };
        showList("problems", log.problems.size(), showProblem, SIZE_MAX, ListRow::height() * 14);
        return false;
    };
    return {"Problems", 64, showContent, "Close"};
}

Dialog fileDialog(std::string title, FileQuestion question) {
    return {std::move(title), 38,
            [chooser = std::make_shared<FileChooser>(std::move(question))] { return chooser->show(); }};
}

}  // namespace osgserial::viewer
