#pragma once

#include <osgserial/core/format.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "batch.h"
#include "cli/convert.h"

namespace osgserial::cli {

/// Which files of a tree are converted, and where each goes. Names are relative to the two folders.
class TreeLayout {
public:
    /// Throws Error if IN, OUT and the options do not fit together.
    TreeLayout(const Registry& registry, const ConvertRequest& request);

    /// Whether the file is converted, and not copied.
    bool isScene(std::string_view name) const;
    /// Whether the scenes become models in an exchange format, which load no other scenes.
    bool isExport() const;
    std::string outputNameOf(const std::string& name) const;
    /// Whether the file's output would be the file itself, as an image's is when a root is converted beside itself.
    bool isInPlaceAlready(const std::string& name) const;
    /// Any spelling of a scene's name, with the extension that the scene will have.
    std::string withNewExtension(const std::string& name) const;

    /// For each input that would get the same output name as another, that other.
    std::map<std::string, std::string> clashesAmong(const TreeListing& sortedFiles) const;

    std::filesystem::path input;
    std::filesystem::path output;
    const Format* format = nullptr;  ///< Null if each scene keeps its own.
    std::string rootScene;           ///< With --recursive, the name of IN.
    std::string rootOutput;          ///< Its new name, if OUT gives one.
    bool holdsOutput = false;        ///< OUT lies inside the folder IN, and is not read.

private:
    void chooseFormat(const std::string& extension);
    void placeRootScene(const ConvertRequest& request);
    void placeFolder(const ConvertRequest& request);

    const Registry& registry_;
    std::string extension_;  ///< With its dot.
};

}  // namespace osgserial::cli
