#pragma once

// Converting a tree of files, on all cores. However a run ends, each output is whole or absent.
//
//     const FolderReport report = convertFolder(registry, "survey", "survey-text", {.write = {.format = "osgt"}},
//                                               {.batch = {.isCancelled = [&] { return token.stop_requested(); }},
//                                                .resume = true});
//     if (!report.isComplete()) ...

#include <osgserial/assets/batch.h>
#include <osgserial/folders/converting.h>

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// One of several parts of a tree. A file's name alone says which part it is in.
struct Shard {
    unsigned number = 1;  ///< From 1.
    unsigned count = 1;

    bool holds(std::string_view name) const;
    std::string name() const { return std::to_string(number) + "/" + std::to_string(count); }
};

struct ConvertedFile {
    std::filesystem::path input;
    std::filesystem::path output;
    bool isScene = false;  ///< Other files are copied.
};

/// What a run has done, or what a dry run would do.
struct FolderReport : BatchReport {
    std::uint64_t converted = 0;
    std::uint64_t copied = 0;
    std::uint64_t skipped = 0;  ///< Done by an earlier run.
    std::uint64_t bytesRead = 0;
    std::uint64_t bytesWritten = 0;  ///< Without side files.
    /// For a tileset, what the input's heights were taken to be measured from, such as "the ellipsoid".
    std::vector<std::string> heightReferences;
};

/// How to go about many files. What becomes of each is in the ConvertOptions.
struct FolderOptions {
    BatchOptions batch = {};
    /// Skip what a run with the same options has done.
    bool resume = false;
    /// Write nothing.
    bool dryRun = false;
    std::optional<Shard> shard = {};

    /// Patterns such as `*.osgt` or `Data/Tile_1*`. If there are any to include, only those files count, and the images
    /// and fonts that they name. An excluded file never counts.
    std::vector<std::string> include = {};
    std::vector<std::string> exclude = {};

    /// Other files that every result depends on, such as plugins and a schema file. If one changes, nothing is skipped.
    std::vector<std::filesystem::path> dependencies = {};
    /// What the journal and messages call an edit in place. Runs with one name make one edit, so each name must stand
    /// for the same Edits. Empty: a name is made from them.
    std::string editName = {};

    /// On the calling thread, in order, for each file that was converted or copied.
    std::function<void(const ConvertedFile&)> onFile = {};
    /// Is given the report before an edit in place counts as finished. Do there whatever could still fail: running a
    /// finished edit again, without `resume`, makes it a second time.
    std::function<void(const FolderReport&)> onReport = {};
};

/// Converts each scene below `input` and copies the other files. If `input` is a scene, it takes the files which that
/// leads to, and `output` is a folder or the new root's name. `write.format` may be an extension such as "osgt.gz".
/// If makesTileset(), a survey or a scene becomes one tileset instead.
///
/// Throws Error, before anything is written, if the run as a whole cannot be right. A file that fails is in the report.
FolderReport convertFolder(const Registry& registry, const std::filesystem::path& input,
                           const std::filesystem::path& output, const ConvertOptions& options = {},
                           const FolderOptions& folder = {});

/// The same for rekeyFile(). It first checks that every file opens.
FolderReport rekeyFolder(const Registry& registry, const std::filesystem::path& input,
                         const std::filesystem::path& output, const RekeyOptions& options,
                         const FolderOptions& folder = {});

}  // namespace osgserial
#pragma GCC visibility pop
