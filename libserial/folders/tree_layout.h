#pragma once

#include <osgserial/core/format.h>

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include <osgserial/folders/resume_stamp.h>

namespace osgserial {

/// Which files of a tree are converted, and where each goes. Names are relative to the two folders.
class TreeLayout {
public:
    /// Throws Error if IN, OUT and the options do not fit together.
    explicit TreeLayout(const FolderRequest& request);

    /// Whether the file is converted, and not copied.
    bool isScene(std::string_view name) const;
    /// Whether the scenes become models in an exchange format, which load no other scenes.
    bool isExport() const { return osgserial::isExport(format); }
    /// The name of a file that a scene has led to. Empty if it lies outside the tree.
    std::optional<std::string> nameOf(const std::filesystem::path& file) const;
    std::string outputNameOf(const std::string& name) const;
    /// Whether the file's output would be the file itself, as an image's is when a root is converted beside itself.
    bool isInPlaceAlready(const std::string& name) const;
    /// Any spelling of a scene's name, with the extension that the scene will have.
    std::string withNewExtension(const std::string& name) const;

    ResumeStamp stampFor(const FolderRequest& request, const TreeEntry& file, bool isPlaced) const {
        return {request, {input, output, holdsOutput}, file, isPlaced ? "placed\n" : ""};
    }

    /// For each input that would get the same output name as one that is chosen, that one.
    std::map<std::string, std::string> rivalsAmong(const TreeListing& sortedFiles,
                                                   const std::function<bool(const std::string&)>& isChosen) const;

    std::filesystem::path input;
    std::filesystem::path output;
    const Format* format = nullptr;  ///< Null if each scene keeps its own.
    std::string rootScene;           ///< If IN is a scene, its name.
    std::string rootOutput;          ///< Its new name, if OUT gives one.
    bool holdsOutput = false;        ///< OUT lies inside the folder IN, and is not read.

private:
    void chooseFormat(const std::string& extension);
    void placeRootScene(const FolderRequest& request);
    void placeFolder(const FolderRequest& request);

    const Registry& registry_;
    std::string extension_;  ///< With its dot.
};

}  // namespace osgserial
