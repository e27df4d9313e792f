// `convert` for a folder, or for all that one scene leads to.

#include <osgserial/core/compressor.h>

#include "batch.h"
#include "cli/convert.h"
#include "cli/interrupts.h"
#include "named_files.h"
#include "tree_file_converter.h"
#include "tree_summary.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

/// A mistake that every scene would fail on is one error, before anything is written.
void checkOptionsOfTree(const Registry& registry, const ConvertRequest& request) {
    const WriteOptions options = writeOptionsOf(request);
    MemorySink nowhere;
    if (options.compressor.value_or("none") != "none") {
        const CompressorChain chain(registry, *options.compressor);
        if (options.level) chain.compress({}, nowhere, {.level = options.level});
    }
    if (request.encrypt && !request.tree.dryRun) request.reader.secret.forWriting()->encrypt({}, nowhere);
}

class TreeConversion {
public:
    TreeConversion(const Registry& registry, const ConvertRequest& request)
        : registry_(registry),
          request_(request),
          options_(request.tree),
          layout_(registry, request),
          files_(registry, request, layout_),
          batch_(layout_.input, request.reader.jobs) {}

    int run() {
        checkOptionsOfTree(registry_, request_);
        if (!layout_.rootScene.empty()) namedFiles_ = filesNamedFromRoot(registry_, request_, layout_);
        if (!options_.dryRun) makeFolder(layout_.output);
        if (options_.resume && !options_.dryRun) removeLeftovers();
        clashes_ = layout_.clashesAmong([this](const TreeVisitor& visit) { listAll(visit); });

        const DeferredStop deferredStop;
        batch_.run([this](const TreeVisitor& visit) { listWork(visit); },
                   [this](const TreeEntry& file, const WarningSink& onWarning) { return process(file, onWarning); });
        batch_.warnings().print();
        printResult(options_.wantsJson ? summary_.toJson(request_, batch_).toText()
                                       : summary_.toText(request_, batch_));
        return batch_.statusUnlessFailed(exitSuccess);
    }

private:
    void listAll(const TreeVisitor& visit) const {
        if (layout_.rootScene.empty()) return walkTree(layout_.input, visit, request_.inPlace ? "" : layout_.output);
        for (const std::string& name : namedFiles_) visit(entryOf(layout_.input, name));
    }

    void listWork(const TreeVisitor& visit) const {
        listAll([&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::Folder && !options_.dryRun) {
                std::error_code error;  // The files in it will report this.
                fs::create_directory(layout_.output / entry.name, error);
            }
            // Every shard reports what cannot be listed, since some of its own files may be there.
            if (entry.kind != TreeEntry::Kind::File) return visit(entry);
            const bool isOurs = !options_.shard || options_.shard->holds(entry.name);
            if (isOurs && (!request_.inPlace || layout_.isScene(entry.name))) visit(entry);
        });
    }

    /// The temporary files of a killed run. A fresh one may belong to another shard that is at work.
    void removeLeftovers() const {
        const auto anHourAgo = std::chrono::system_clock::now().time_since_epoch() - std::chrono::hours(1);
        walkTree(layout_.output, [&](const TreeEntry& entry) {
            if (entry.kind != TreeEntry::Kind::Temporary || entry.isLinked) return;
            std::error_code ignored;
            if (!options_.shard || std::chrono::nanoseconds(entry.modified) < anHourAgo)
                fs::remove(layout_.output / entry.name, ignored);
        });
    }

    /// On any thread.
    Batch::Conclusion process(const TreeEntry& file, const WarningSink& onWarning) {
        if (const auto clash = clashes_.find(file.name); clash != clashes_.end()) {
            refuse("both this and " + inQuotes(clash->second) + " would become " +
                   inQuotes(layout_.outputNameOf(file.name)) + "; rename or remove one");
        }
        const FileOutcome outcome = files_.process(file, onWarning);
        if (outcome.action == FileOutcome::Action::Skipped) ++summary_.skipped;
        if (outcome.action == FileOutcome::Action::Skipped || outcome.action == FileOutcome::Action::LeftOut) return {};
        return [this, file, outcome] {
            const bool isCopy = outcome.action == FileOutcome::Action::Copied;
            ++(isCopy ? summary_.copied : summary_.converted);
            summary_.bytesRead += file.size;
            summary_.bytesWritten += outcome.bytesWritten;
            if (!options_.dryRun || options_.wantsJson) return;
            printResult(printable((isCopy ? "copy " : "convert ") + (layout_.input / file.name).string() + " to " +
                                  (layout_.output / layout_.outputNameOf(file.name)).string()) +
                        "\n");
        };
    }

    const Registry& registry_;
    const ConvertRequest& request_;
    const TreeOptions& options_;
    TreeLayout layout_;
    TreeFileConverter files_;
    Batch batch_;
    std::set<std::string> namedFiles_;
    std::map<std::string, std::string> clashes_;
    TreeSummary summary_;
};

}  // namespace

int convertTree(const Registry& registry, const ConvertRequest& request) {
    return TreeConversion(registry, request).run();
}

}  // namespace osgserial::cli
