#pragma once

#include <osgserial/core/files.h>
#include <osgserial/platform/file.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace osgserial {

/// The record of the edits that a folder has had in place. docs/folders.md has the format. Every call throws Error.
class JournalFile {
public:
    /// Of one file, by the digests of its content.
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
        std::map<std::string, std::vector<Change>> files = {};  ///< By their names, as printable() spells them.
        std::set<std::string> finishedShards = {};
        bool isFinished = false;
    };

    /// Reads the folder's journal, if it has one.
    explicit JournalFile(std::filesystem::path folder);
    /// Those of the folders above this one.
    static std::vector<JournalFile> above(const std::filesystem::path& folder);

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path path() const { return folder_ / ".osgserial-edits"; }
    /// The oldest first.
    const std::vector<Edit>& edits() const { return edits_; }
    const Edit* find(std::string_view key) const;
    /// What to tell those who meet this edit unfinished.
    Error errorFor(const Edit& edit) const;
    /// Throws that if an unfinished edit has changed a file in or below `part`.
    void requireFinishedBelow(const std::filesystem::path& part) const;

    /// Takes in the lines that other runs have added.
    void catchUp();
    /// Keeps other runs from writing while the result lives, and catches up. The calls below need it.
    [[nodiscard]] File lock();
    void begin(const File& file, const std::string& key, const std::string& options);
    void add(const File& file, const std::string& key, const std::string& name, const Change& change);
    void endShard(const File& file, const std::string& key, const std::string& shard);
    /// Rewrites the journal so that it is the same however often its runs were broken off.
    File compact();
    void end(const File& file, const std::string& key) const;

private:
    void parse(std::string_view line);
    void write(const File& file, const std::string& line) const;
    void append(const File& file, const std::string& line);
    void shareAsFolderIs(const File& file) const;

    std::filesystem::path folder_;
    std::vector<Edit> edits_;
    FileVersion parsed_;  ///< Its size is that of the lines in `edits_`.
};

}  // namespace osgserial
