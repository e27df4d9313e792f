#pragma once

#include <osgserial/assets/file_tree.h>
#include <osgserial/platform/worker_pool.h>

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "progress_bar.h"
#include "warning_digest.h"

namespace osgserial::cli {

/// --jobs, for a command that takes a folder.
Option jobsOption(unsigned& jobs);

/// Work on the files of a tree, on all cores, with a progress bar. A file that fails is reported and stops no other.
///
///     Batch batch(folder, jobs);
///     batch.runOnTree(isWanted, [&](const TreeEntry& file, const WarningSink& onWarning) -> Batch::Conclusion {
///         const std::size_t count = ...;          // on any thread
///         return [&, count] { total += count; };  // on this one, in the order of the files
///     });
///     batch.warnings().print();
///     return batch.statusUnlessFailed(exitSuccess);
class Batch {
public:
    using Conclusion = WorkerPool::Conclusion;
    /// Throws to fail. An empty conclusion says that the file took no work.
    using Work = std::function<Conclusion(const TreeEntry&, const WarningSink&)>;
    /// Visits the same entries each time that it is called.
    using Listing = std::function<void(const TreeVisitor&)>;

    /// With 0 jobs, one for each core.
    Batch(std::filesystem::path root, unsigned jobs) : root_(std::move(root)), jobs_(jobs) {}

    /// Does the work for each file, fails each unreadable entry, and warns of each ignored one.
    void run(const Listing& listing, const Work& work);
    /// The same for the files below the root whose names are wanted.
    void runOnTree(const std::function<bool(const std::string&)>& isWanted, const Work& work);

    WarningDigest& warnings() { return warnings_; }
    const WarningDigest& warnings() const { return warnings_; }
    std::size_t failureCount() const { return failures_.size(); }
    Json failuresAsJson() const;
    int statusUnlessFailed(int status) const { return failures_.empty() ? status : exitFailure; }

private:
    struct Failure {
        std::string name;
        std::string message;
    };

    Conclusion attempt(const TreeEntry& entry, const Work& work, ProgressBar& progress);

    std::filesystem::path root_;
    unsigned jobs_;
    WarningDigest warnings_;
    std::vector<Failure> failures_;
    std::set<std::string> lockedFor_;  ///< The faults of secrets so far. Each is printed for its first file only.
};

}  // namespace osgserial::cli
