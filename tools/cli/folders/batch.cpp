#include "batch.h"

#include <osgserial/core/encryption.h>
#include <osgserial/platform/process.h>

#include "journal_file.h"

namespace osgserial::cli {

Option jobsOption(unsigned& jobs) {
    const auto set = [&jobs](const std::string& text) {
        constexpr int most = 1024;
        const int number = wholeNumber(text).value_or(0);
        if (number < 1 || number > most)
            refuse("--jobs cannot be " + inQuotes(text) + "; give a number from 1 to " + std::to_string(most));
        jobs = static_cast<unsigned>(number);
    };
    return option("--jobs", "N", set, "Use N threads; in a folder, work on N files at once (default: all cores)");
}

void Batch::run(const Listing& listing, const Work& work) {
    const auto forEachTurn = [&](const TreeVisitor& visit) {
        struct Stopped {};
        try {
            listing([&](const TreeEntry& entry) {
                if (isAskedToStop()) throw Stopped();
                if (entry.kind != TreeEntry::Kind::Folder && entry.kind != TreeEntry::Kind::Bookkeeping) visit(entry);
            });
        } catch (const Stopped&) {
            // The files that were begun are still concluded.
        }
    };
    ProgressBar progress;
    if (Progress::isShown()) forEachTurn([&](const TreeEntry& entry) { progress.expect(entry.size); });

    WorkerPool pool(jobs_);
    forEachTurn([&](const TreeEntry& entry) {
        pool.add([&, entry] { return isAskedToStop() ? Conclusion() : attempt(entry, work, progress); });
    });
    pool.finish();
}

void Batch::runOnTree(const std::function<bool(const std::string&)>& isWanted, const Work& work) {
    const auto listing = [&](const TreeVisitor& visit) {
        walkTree(root_, [&](const TreeEntry& entry) {
            if (entry.kind != TreeEntry::Kind::File || isWanted(entry.name)) visit(entry);
        });
    };
    if (const std::optional<Error> unfinished = unfinishedEditIn(root_)) warnings_.add(unfinished->diagnostic());
    run(listing, work);
}

Batch::Conclusion Batch::attempt(const TreeEntry& entry, const Work& work, ProgressBar& progress) {
    const std::string path = (root_ / entry.name).string();
    std::vector<Warning> warnings;
    Conclusion conclusion;
    try {
        if (entry.kind == TreeEntry::Kind::Unreadable) throw Error(ErrorCode::Io, entry.problem);
        if (entry.kind == TreeEntry::Kind::Ignored) {
            warnings.push_back({entry.problem + ", so it is left out", path});
        } else {
            conclusion = work(entry, [&](const Warning& warning) { warnings.push_back(warning); });
        }
    } catch (const std::exception& error) {
        warnings.clear();
        const auto* own = dynamic_cast<const Error*>(&error);
        const std::string lock = own != nullptr && isAboutSecret(*own) ? own->diagnostic().message : "";
        conclusion = [this, lock, failure = Failure{entry.name, describeFailure(error, path)}] {
            if (lock.empty() || lockedFor_.insert(lock).second) printError(failure.message);
            failures_.push_back(failure);
        };
    }
    return [this, &progress, size = entry.size, warnings = std::move(warnings), conclusion = std::move(conclusion)] {
        for (const Warning& warning : warnings) warnings_.add(warning);
        if (!conclusion) return progress.skip(size);
        conclusion();
        progress.advance(size);
    };
}

Json Batch::failuresAsJson() const {
    return Json::array(failures_, [](const Failure& failure) {
        return Json::object({{"file", failure.name}, {"error", failure.message}});
    });
}

}  // namespace osgserial::cli
