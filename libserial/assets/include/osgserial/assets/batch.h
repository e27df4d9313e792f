#pragma once

// Work on the files of a tree, on all cores. A file that fails is reported and stops no other.
//
//     const BatchReport report = runOnTree(folder, isWanted, [&](const TreeEntry& file, const auto& onWarning) {
//         const std::size_t count = ...;          // On any thread.
//         return [&, count] { total += count; };  // On this one, in the order of the files.
//     });

#include <osgserial/assets/file_tree.h>
#include <osgserial/core/error.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct BatchProgress {
    struct Amount {
        std::uint64_t files = 0;
        std::uint64_t bytes = 0;
    };

    Amount total;  ///< It grows while the files are counted, and `done` is 0 until then.
    Amount done;
    Amount skipped;      ///< The part of `done` that took no work, and so says nothing about the rate.
    double seconds = 0;  ///< Since the counting ended.
};

struct FileFailure {
    std::string name;  ///< In the tree.
    Error error;
};

/// Warnings are of one kind if they differ only in their place, their numbers and what they quote.
struct WarningKind {
    Warning first;
    std::uint64_t count = 0;
};

struct BatchOptions {
    unsigned jobs = 0;  ///< How many files at once; 0 is one for each core.
    /// Is asked before each file, from any thread. Once it says yes, only the files in hand are finished.
    std::function<bool()> isCancelled = {};
    /// These two run on the calling thread, in the order of the files. Progress costs one more listing of the tree.
    std::function<void(const BatchProgress&)> onProgress = {};
    std::function<void(const FileFailure&)> onFailure = {};
};

struct BatchReport {
    std::vector<FileFailure> failures;
    std::vector<WarningKind> warnings;
    bool wasCancelled = false;

    bool isComplete() const { return failures.empty() && !wasCancelled; }
    /// Counts a warning with its kind. Memory stays bounded, since the last entry takes all kinds beyond 50.
    void add(const Warning& warning);
};

/// Empty if the file took no work.
using BatchConclusion = std::function<void()>;
/// Throws to fail.
using BatchWork = std::function<BatchConclusion(const TreeEntry&, const std::function<void(const Warning&)>&)>;
/// Visits the same entries each time that it is called.
using TreeListing = std::function<void(const TreeVisitor&)>;

/// Does the work for each file of the listing, fails each unreadable entry, and warns of each ignored one.
BatchReport runBatch(const std::filesystem::path& root, const TreeListing& listing, const BatchWork& work,
                     const BatchOptions& options = {});

/// The same for the files below `root` whose names are wanted. An unfinished edit of the folder is a warning.
BatchReport runOnTree(const std::filesystem::path& root, const std::function<bool(const std::string&)>& isWanted,
                      const BatchWork& work, const BatchOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
