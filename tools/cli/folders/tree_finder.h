#pragma once

#include <osgserial/assets/file_finder.h>

#include <filesystem>
#include <optional>
#include <string>

namespace osgserial::cli {

/// Finds the files that the scenes of a tree name, and tells whether they belong to the tree. Threads may share it.
class TreeFinder {
public:
    explicit TreeFinder(const std::filesystem::path& root);

    /// `scene` is a name in the tree.
    FileFinder finderFor(const std::string& scene) const;
    /// Of a file that such a finder has found. Empty if it lies outside the tree.
    std::optional<std::string> nameOf(const std::filesystem::path& found) const;

private:
    std::filesystem::path root_;
    FileFinder finder_;
};

}  // namespace osgserial::cli
