#pragma once

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/sources.h>

#include <chrono>

#include "tree_layout.h"

namespace osgserial {

/// How --resume knows work that it may skip. The fraction of a second in an output's modification time is a hash of the
/// options, of the files that it was made from, and of its side files; an extended attribute lists those that the
/// input's name does not tell. Where either is lost the work is done again, so an edit in place needs an EditJournal.
class ResumeStamp {
public:
    ResumeStamp(const FolderRequest& request, const TreeLayout& layout, const TreeEntry& input, bool isPlaced);

    void putOn(const std::filesystem::path& written, const Sources& sources,
               const std::vector<std::filesystem::path>& sideFiles) const;
    bool isOn(const std::filesystem::path& output) const;

    /// Whether a run into a folder inside IN wrote this file, and nothing has changed it since.
    static bool isEarlierResult(const std::filesystem::path& file);

private:
    std::chrono::nanoseconds fractionFor(const std::string& dependencies) const;

    const TreeLayout& layout_;
    std::filesystem::path input_;
    bool isInPlace_;
    std::string facts_;
};

}  // namespace osgserial
