#pragma once

#include <cstdint>
#include <filesystem>

#include <osgserial/folders/resume_stamp.h>
#include "edit_journal.h"
#include "tree_plan.h"

namespace osgserial {

struct FileOutcome {
    enum class Action { Converted, Copied, Skipped, LeftOut };

    Action action = Action::LeftOut;
    std::uint64_t bytesWritten = 0;
};

/// Converts or copies one file of a tree after another, on any number of threads.
class TreeFileConverter {
public:
    /// Only an edit in place has a journal.
    TreeFileConverter(const FolderRequest& request, const TreeLayout& layout, const TreePlan& plan,
                      EditJournal* journal);

    /// Throws Error. In a dry run it only says what it would do.
    FileOutcome process(const TreeEntry& file, const WarningSink& onWarning) const;

private:
    /// One file on its way.
    struct Turn {
        const TreeEntry& file;
        std::filesystem::path input;
        std::filesystem::path output;
        std::shared_ptr<Sources> sources;
        ResumeStamp stamp;
        std::optional<EditJournal::Entry> journalEntry = {};

        bool needsEdit() const { return !journalEntry || journalEntry->state == EditJournal::Entry::State::Untouched; }
    };

    bool isWanted(const TreeEntry& file, const WarningSink& onWarning) const;
    Audience audienceOfFolders(std::filesystem::path name) const;
    bool isDone(const Turn& turn, bool isParsed) const;
    bool hasWantedEncryption(const std::filesystem::path& output) const;
    bool isNeedlessUnlessNamed(const std::filesystem::path& file) const;
    void requireInside(const std::filesystem::path& file) const;
    void record(const Turn& turn, const std::filesystem::path& written,
                const std::vector<std::filesystem::path>& sideFiles) const;
    /// With a `translation`, the file is a survey's metadata.
    void copy(const std::filesystem::path& input, const std::filesystem::path& output,
              const std::shared_ptr<Sources>& sources, const BeforeCommit& beforeCommit = {},
              const std::optional<Vec3d>& translation = {}) const;
    /// False if the scene was left as it is, since no edit matches there.
    bool convert(const Turn& turn, const WarningSink& onWarning) const;

    const FolderRequest& request_;
    const TreeLayout& layout_;
    const TreePlan& plan_;
    EditJournal* journal_;
    ConvertOptions options_;            ///< With a format in place of an extension.
    std::shared_ptr<Sources> outputs_;  ///< They remember the listings of OUT.
    bool keepsBytes_;                   ///< Only the encryption changes, so scenes are copied like other files.
};

}  // namespace osgserial
