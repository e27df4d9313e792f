#pragma once

#include <mutex>

#include <osgserial/assets/journal_file.h>
#include "tree_layout.h"

namespace osgserial {

/// Tells which files of a folder have had one edit in place, so that none gets it twice. It goes by their content,
/// which a copy keeps, and a file is entered before it is replaced. Threads and shards may share it.
class EditJournal {
public:
    /// What is known of one file.
    struct Entry {
        enum class State { Untouched, EditedWithOtherSettings, Done, Unknown };

        std::string name;
        std::string original;  ///< The digest from before the edit.
        State state = State::Untouched;
        bool isPlaced = false;  ///< The edit gave it a transform of its own.
    };

    /// Writes nothing yet. `others` are the journals above and below IN. With `isSecret`, the edit is not spelled out.
    /// Throws Error if this run may not edit the folder now.
    EditJournal(const FolderRequest& request, const TreeLayout& layout, std::vector<JournalFile> others, bool isSecret);

    /// Whether no file can have had the edit yet.
    bool isNew() const { return isNew_ && others_.empty(); }
    /// Whether this edit has been begun, by now, and this run continues it.
    bool isUnderWay();
    /// Starts the edit, or joins it if it is unfinished. Throws Error.
    void begin();
    Entry lookUp(const std::string& name);
    /// `edited` is about to replace the file.
    void record(const Entry& entry, const std::filesystem::path& edited, bool isPlaced);
    /// Says that this run has done all its files. Whoever sees it fail will start it again, so nothing should follow.
    /// False if it was cancelled first.
    bool finish();

private:
    using Edit = JournalFile::Edit;

    bool startsAfresh() const;
    void noteResults(const JournalFile& journal, const Edit& edit);
    /// False if that edit has no record of the file.
    bool consult(const JournalFile& journal, const Edit& edit, const std::string& digest, Entry& entry) const;

    const FolderRequest& request_;
    const FolderOptions& options_;
    std::string editKey_;  ///< The same for all runs with these editing options.
    std::string key_;      ///< It also tells the root scene and the patterns, if there are any.
    std::string shownOptions_;
    std::string settings_;
    bool isNew_ = false;
    bool hasBegun_ = false;

    std::mutex mutex_;
    JournalFile file_;
    std::vector<JournalFile> others_;       ///< With --resume, their runs of the same edit count too.
    std::map<std::string, Entry> results_;  ///< What the edit has made, by digest, for files that have no record.
};

}  // namespace osgserial
