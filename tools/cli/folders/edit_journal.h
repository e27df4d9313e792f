#pragma once

#include <osgserial/core/file_descriptor.h>
#include <osgserial/core/files.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tree_options.h"

namespace osgserial::cli {

/// The Error for a folder that is partly edited; empty if it is not.
std::optional<Error> unfinishedEditIn(const std::filesystem::path& folder);

/// Which files of a folder have had an edit in place, so that none gets it twice. It goes by their content, which a
/// copy keeps, and a file is entered before it is replaced. docs/folders.md has the format. Threads and shards may
/// share it.
class EditJournal {
public:
    static constexpr std::string_view fileName = ".osgserial-edits";

    struct Run {
        std::string edit;       ///< The options that change scenes, as they were typed.
        std::string settings;   ///< All options.
        bool isSecret = false;  ///< The edit may not be spelled out in a plain file.
    };

    /// What is known of one file.
    struct Entry {
        enum class State { Untouched, EditedWithOtherSettings, Done };

        std::string name;
        std::string original;  ///< The digest from before the edit.
        State state = State::Untouched;
    };

    /// Writes nothing yet. Throws Error if this run may not edit the folder now.
    EditJournal(std::filesystem::path folder, const Run& run, const TreeOptions& options);

    /// Starts the edit, or joins it if it is unfinished. Throws Error.
    void begin();
    /// Throws Error if there is no telling whether the file has had the edit.
    Entry lookUp(const std::string& name);
    /// Whether an earlier run of this edit gave the file a transform of its own.
    bool hasPlaced(const std::string& name) const;
    /// `edited` is about to replace the file.
    void record(const Entry& entry, const std::filesystem::path& edited, bool isPlaced);
    /// Says that this run has done all its files.
    void finish();

private:
    struct Change {
        std::string before;
        std::string after;
        std::string settings;
        bool isPlaced = false;
        bool operator==(const Change&) const = default;
    };

    struct Edit {
        std::string key;
        std::string options;
        std::map<std::string, std::vector<Change>> files = {};
        std::set<std::string> finishedShards = {};
        bool isFinished = false;
    };

    friend std::optional<Error> unfinishedEditIn(const std::filesystem::path& folder);
    explicit EditJournal(std::filesystem::path folder);

    FileDescriptor lock();
    void catchUp();
    void parse(std::string_view line);
    void write(const FileDescriptor& file, const std::string& line) const;
    void append(const FileDescriptor& file, const std::string& line);
    std::string compacted() const;
    Edit* find(std::string_view key);
    std::optional<Error> unfinishedEdit() const;
    bool startsAfresh();

    std::filesystem::path folder_;
    std::filesystem::path path_;
    std::string key_;
    std::string shownOptions_;
    std::string settings_;
    bool resumes_ = false;
    std::optional<Shard> shard_;
    bool hasBegun_ = false;

    mutable std::mutex mutex_;
    std::vector<Edit> edits_;  ///< The oldest first.
    FileVersion parsed_;       ///< Its size is that of the lines in `edits_`.
};

}  // namespace osgserial::cli
