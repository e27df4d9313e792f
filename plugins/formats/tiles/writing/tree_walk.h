#pragma once

#include "record.h"

namespace osgserial::tiling {

using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

/// What a walk has made of its roots.
struct WalkResult {
    std::vector<std::vector<Tile>> tiles;  ///< For each root. They have no children, but may be external.
    Audience audience = {};
    std::uint64_t fingerprint = 0;            ///< Of all inputs.
    std::vector<std::uint64_t> reached = {};  ///< The stemHashOf() each.
    std::vector<std::uint64_t> outputs = {};  ///< The portableHash() of each one's URI.
};

struct WalkOptions {
    Pass pass = Pass::Write;
    /// Writes the content of only these files, and no tree.
    std::optional<Shard> shard = {};
    BatchProgress::Amount expected = {};
    edit::NamedEditor* matches = nullptr;  ///< Takes in what the edits by name meet.
};

/// Converts the roots and all that they lead to, on all cores, reading each file once. A file that fails is in the
/// report, and a hole in its parent.
WalkResult walkTrees(const Site& site, const SourceFiles& roots, const WalkOptions& options, FolderReport& report);

void addFailure(const Site& site, const FileFailure& failure, FolderReport& report);

/// The same for a tile in any encoding.
std::uint64_t stemHashOf(const Registry& registry, const std::string& name);

}  // namespace osgserial::tiling
