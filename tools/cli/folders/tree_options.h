#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"

namespace osgserial::cli {

/// One of several parts of a tree. A file's name alone says which part it is in.
struct Shard {
    unsigned number = 1;  ///< From 1.
    unsigned count = 1;

    bool holds(std::string_view name) const;
};

/// The options of `convert` that say how to go about many files, and not what becomes of each.
struct TreeOptions {
    bool recursive = false;
    bool resume = false;
    bool dryRun = false;
    bool wantsJson = false;
    std::optional<Shard> shard;
    /// All other options as they were given, by which --resume knows the work of the same command.
    std::string others;

    /// Adds these options to the command, and has those that it already holds recorded in `others`.
    void addTo(Command& command, unsigned& jobs);
    /// Throws if one was given that makes no sense for a single file.
    void refuseForOneFile() const;
};

/// The same on every machine and in every build, as std::hash is not.
std::uint64_t portableHash(std::string_view text);

}  // namespace osgserial::cli
