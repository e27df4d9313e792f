#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/command.h"
#include "common/scene_input.h"

namespace osgserial::cli {

/// What the commands that report on one scene have in common.
struct ReportRequest {
    std::string input;
    SceneInput reader;
    bool wantsJson = false;
    bool wantsAll = false;
    std::vector<std::string> roots;

    /// IN, the command's `own` options, --json and those for reading.
    std::vector<Option> options(std::vector<Option> own);
    /// The same with --all, --jobs and --root, for a command that also takes a folder.
    std::vector<Option> optionsWithFolders();
    /// --all, for a command that cuts long lists short.
    Option allOption();

    /// Reads the scene, and prints what `describe` makes of it.
    void report(const Registry& registry, const std::function<std::string(const Document&)>& describe) const;
    /// How many rows a list may have.
    std::size_t rowLimit(std::size_t usual) const { return wantsAll ? SIZE_MAX / 4 : usual; }
};

}  // namespace osgserial::cli
