#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "viewer/model/message_log.h"
#include "viewer/model/workspace.h"

namespace osgserial::viewer {

/// A box in the middle of the window that takes all input while it is open.
struct Dialog {
    std::string title;
    float width = 30;  ///< In ems.
    /// Returns whether the dialog has done its work.
    std::function<bool()> showContent;
    const char* dismissal = "Cancel";
    std::string_view closingKey = "Esc";  ///< Besides Esc.
    std::function<void()> onDismiss = [] {};

    /// Returns whether it stays open.
    bool show() const;
};

/// For the file that waits in the workspace.
Dialog passwordDialog(Workspace& workspace);
Dialog problemsDialog(const MessageLog& log);

struct FileQuestion {
    std::string verb;             ///< `Open` or `Save`.
    std::filesystem::path start;  ///< A file to propose, or a folder with a slash at its end.
    bool isForWriting = false;    ///< Asks before a file is replaced.
    /// Throws Error to keep the dialog open.
    std::function<void(const std::string& path)> accept;
    std::function<void()> showOptions = [] {};
};

Dialog fileDialog(std::string title, FileQuestion question);

}  // namespace osgserial::viewer
