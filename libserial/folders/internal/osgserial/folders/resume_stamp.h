#pragma once

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/sources.h>
#include <osgserial/folders/folder_request.h>

#include <chrono>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// How --resume knows work that it may skip. The fraction of a second in an output's modification time is a hash of the
/// options, of the files that it was made from, and of its side files; an extended attribute lists those that the
/// input's name does not tell. Where either is lost the work is done again, so an edit in place needs an EditJournal.
class ResumeStamp {
public:
    struct Folders {
        std::filesystem::path input;
        std::filesystem::path output;
        bool holdsOutput = false;  ///< Then isEarlierResult() will be asked.
    };

    /// `facts` are all else that the output depends on.
    ResumeStamp(const FolderRequest& request, Folders folders, const TreeEntry& input, const std::string& facts);

    void putOn(const std::filesystem::path& written, const Sources& sources,
               const std::vector<std::filesystem::path>& sideFiles) const;
    bool isOn(const std::filesystem::path& output) const;
    /// The files besides the input that a stamped output was made from.
    std::vector<std::filesystem::path> furtherInputsOf(const std::filesystem::path& output) const;

    /// Whether a run into a folder inside IN wrote this file, and nothing has changed it since.
    static bool isEarlierResult(const std::filesystem::path& file);

private:
    std::chrono::nanoseconds fractionFor(const std::string& dependencies) const;

    Folders folders_;
    std::filesystem::path input_;
    bool isInPlace_;
    std::string facts_;
};

}  // namespace osgserial
#pragma GCC visibility pop
