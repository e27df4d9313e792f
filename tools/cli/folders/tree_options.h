#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "cli/command.h"

namespace osgserial::cli {

/// One of several parts of a tree. A file's name alone says which part it is in.
struct Shard {
    unsigned number = 1;  ///< From 1.
    unsigned count = 1;

    bool holds(std::string_view name) const;
    std::string name() const { return std::to_string(number) + "/" + std::to_string(count); }
};

/// The options of `convert` that say how to go about many files, and not what becomes of each.
struct TreeOptions {
    bool recursive = false;
    bool resume = false;
    bool dryRun = false;
    bool wantsJson = false;
    std::optional<Shard> shard;
    /// The sizes and times of the plugins and the schema file, on which every result depends.
    std::string toolVersions;

    /// Adds these options to the command, and has those that it already holds recorded as they are given.
    void addTo(Command& command, unsigned& jobs);
    /// All of those that can change a result, by which a run knows the work of the same command.
    std::string settings() const;
    /// Those that change the scene, as on a command line.
    std::string edits() const;
    /// Whether any asks for more than another encryption.
    bool changesContent() const;

    /// Throws if one was given that makes no sense for a single file.
    void refuseForOneFile() const;

private:
    struct Given {
        std::string value;
        bool isEdit = false;
    };

    std::multimap<std::string, Given> given_;
};

/// The same on every machine and in every build, as std::hash is not.
std::uint64_t portableHash(std::string_view text);

}  // namespace osgserial::cli
