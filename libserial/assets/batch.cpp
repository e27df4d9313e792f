#include <osgserial/assets/batch.h>
#include <osgserial/assets/folder_state.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <chrono>
#include <new>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// The message without its digits, without what it quotes, and without an "and 3 more" after that.
std::string patternOf(std::string_view message) {
    std::string pattern;
    bool isQuoted = false;
    for (const char character : message) {
        if (character == '"') isQuoted = !isQuoted;
        if (!isQuoted && (character < '0' || character > '9')) pattern += character;
    }
    constexpr std::string_view more = " and  more";
    if (const std::size_t start = pattern.find(more); start != std::string::npos) pattern.erase(start, more.size());
    return pattern;
}

void countFile(BatchProgress::Amount& amount, const TreeEntry& file) {
    ++amount.files;
    amount.bytes += file.size;
}

/// What became of one file.
struct BatchResult {
    BatchConclusion conclusion = {};
    std::vector<Warning> warnings = {};
    std::optional<Error> failure = {};
};

BatchResult attemptFile(const TreeEntry& entry, const std::string& path, const BatchWork& work) try {
    if (entry.kind == TreeEntry::Kind::Unreadable) throw Error(ErrorCode::Io, entry.problem);
    if (entry.kind == TreeEntry::Kind::Ignored) return {.warnings = {{entry.problem + ", so it is left out", path}}};
    BatchResult result;
    result.conclusion = work(entry, [&](const Warning& warning) { result.warnings.push_back(warning); });
    return result;
} catch (const Error& error) {
    return {.failure = error.inFile(path)};
} catch (const std::bad_alloc&) {
    return {.failure = Error(ErrorCode::OutOfMemory, Diagnostic{"out of memory", path})};
} catch (const std::exception& error) {
    return {.failure = Error(ErrorCode::Io, Diagnostic{error.what(), path})};
}

class BatchRun {
public:
    BatchRun(const TreeListing& listing, const BatchOptions& options, BatchReport earlier)
        : listing_(listing), options_(options), report_(std::move(earlier)) {}

    BatchReport run(const fs::path& root, const BatchWork& work) {
        if (options_.onProgress) {
            forEachFile([this](const TreeEntry& entry) {
                countFile(progress_.total, entry);
                options_.onProgress(progress_);
            });
        }
        start_ = std::chrono::steady_clock::now();
        WorkerPool pool(options_.jobs);
        forEachFile([&](const TreeEntry& entry) {
            pool.add([&, entry]() -> BatchConclusion {
                if (isCancelled()) return [this] { report_.wasCancelled = true; };
                return [this, entry, result = attemptFile(entry, root / entry.name, work)] { conclude(entry, result); };
            });
        });
        pool.finish();
        return std::move(report_);
    }

private:
    bool isCancelled() const { return options_.isCancelled && options_.isCancelled(); }

    void forEachFile(const TreeVisitor& visit) {
        struct Stopped {};
        try {
            listing_([&](const TreeEntry& entry) {
                if (isCancelled()) throw Stopped();
                if (entry.kind != TreeEntry::Kind::Folder && entry.kind != TreeEntry::Kind::Bookkeeping) visit(entry);
            });
        } catch (const Stopped&) {
            report_.wasCancelled = true;
        }
    }

    void conclude(const TreeEntry& entry, const BatchResult& result) {
        for (const Warning& warning : result.warnings) report_.add(warning);
        if (result.failure) {
            report_.failures.push_back({entry.name, *result.failure});
            if (options_.onFailure) options_.onFailure(report_.failures.back());
        } else if (result.conclusion) {
            result.conclusion();
        } else {
            countFile(progress_.skipped, entry);
        }
        countFile(progress_.done, entry);
        progress_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        if (options_.onProgress) options_.onProgress(progress_);
    }

    const TreeListing& listing_;
    const BatchOptions& options_;
    BatchReport report_;
    BatchProgress progress_;
    std::chrono::steady_clock::time_point start_;
};

}  // namespace

void BatchReport::add(const Warning& warning) {
    constexpr std::size_t mostKinds = 50;
    const auto patternOfKind = [](const WarningKind& kind) { return patternOf(kind.first.message); };
    const auto known = std::ranges::find(warnings, patternOf(warning.message), patternOfKind);
    if (known != warnings.end()) {
        ++known->count;
    } else if (warnings.size() < mostKinds) {
        warnings.push_back({warning, 1});
    } else if (warnings.size() == mostKinds) {
        warnings.push_back({{"warnings of further kinds are only counted", warning.file}, 1});
    } else {
        ++warnings.back().count;
    }
}

BatchReport runBatch(const fs::path& root, const TreeListing& listing, const BatchWork& work,
                     const BatchOptions& options) {
    return BatchRun(listing, options, {}).run(root, work);
}

BatchReport runOnTree(const fs::path& root, const std::function<bool(const std::string&)>& isWanted,
                      const BatchWork& work, const BatchOptions& options) {
    const TreeListing listing = [&](const TreeVisitor& visit) {
        walkTree(root, [&](const TreeEntry& entry) {
            if (entry.kind != TreeEntry::Kind::File || isWanted(entry.name)) visit(entry);
        });
    };
    BatchReport report;
    if (const std::optional<Error> unfinished = unfinishedEditIn(root)) report.add(unfinished->diagnostic());
    return BatchRun(listing, options, std::move(report)).run(root, work);
}

}  // namespace osgserial
