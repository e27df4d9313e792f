// `convert` and `rekey` for a folder, and `convert` for all that one scene leads to.

#include <fcntl.h>
#include <osgserial/core/compressor.h>
#include <osgserial/platform/file.h>
#include <osgserial/platform/process.h>
#include <unistd.h>

#include "batch.h"
#include "cli/convert.h"
#include "sealed_tree.h"
#include "tree_file_converter.h"
#include "tree_summary.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

/// A mistake that every scene would fail on is one error, before anything is written.
void checkOptionsOfTree(const Registry& registry, const ConvertRequest& request) {
    const WriteOptions options = writeOptionsOf(request);
    if (options.compressor.value_or("none") == "none") return;
    MemorySink nowhere;
    const CompressorChain chain(registry, *options.compressor);
    if (options.level) chain.compress({}, nowhere, {.level = options.level});
}

/// Keeps other runs from changing the folder, or one above or below it, in place. Shards may work side by side.
std::vector<File> claimFolder(const ConvertRequest& request, const fs::path& folder) {
    std::vector<File> claims;
    if (!request.inPlace || request.tree.dryRun) return claims;
    std::error_code error;
    for (fs::path each = fs::canonical(folder, error); each.has_relative_path(); each = each.parent_path()) {
        const File::Lock kind = claims.empty() && !request.tree.shard ? File::Lock::Exclusive : File::Lock::Shared;
        const File& claim = claims.emplace_back(each, File::Mode::Read);
        if (!claim.tryLock(kind))
            refuse("another run is changing files of this folder in place; try again when it has ended",
                   folder.string());
    }
    return claims;
}

class TreeConversion {
public:
    TreeConversion(const Registry& registry, const ConvertRequest& request)
        : registry_(registry),
          request_(request),
          options_(request.tree),
          layout_(registry, request),
          claims_(claimFolder(request, layout_.input)),
          plan_(registry, request, layout_),
          sealing_(request, layout_, plan_.listing()) {
        requireChoiceForExport();
        if (request.editsInPlace()) journal_.emplace(request, layout_, plan_.otherJournals(), sealing_.hasSecrets());
        plan_.assignEdits();
        if (journal_) requireSameRoots();
    }

    int run() {
        if (!options_.dryRun) begin();
        const DeferredStop deferredStop;
        const TreeFileConverter files(registry_, request_, layout_, plan_, journal_ ? &*journal_ : nullptr);
        batch_ = runBatch(
            layout_.input, [this](const TreeVisitor& visit) { listWork(visit); },
            [&](const TreeEntry& file, const WarningSink& onWarning) {
                return conclusionOf(file, files.process(file, onWarning));
            },
            batchOptions(request_.reader.jobs));
        printWarnings(batch_);
        printResult(options_.wantsJson ? summary_.toJson(request_, batch_).toText()
                                       : summary_.toText(request_, batch_));
        if (!options_.dryRun && !isAskedToStop() && batch_.failures.size() == 0) {
            sealing_.finish();
            if (journal_) journal_->finish();
        }
        return statusUnlessFailed(batch_, exitSuccess);
    }

private:
    void requireChoiceForExport() const {
        if (!layout_.isExport() || !sealing_.hasSecrets() || request_.changesEncryption()) return;
        const std::string format(layout_.format->name());
        throw Error(
            ErrorCode::WouldExpose,
            Diagnostic{"it is encrypted, and the programs that read " + format + " cannot decrypt it", request_.input});
    }

    /// A tile whose parent was missing has been moved by itself, and would move again with that parent.
    void requireSameRoots() {
        if (!request_.editing.edits.placement || journal_->isNew()) return;
        plan_.list([&](const TreeEntry& file) {
            if (file.kind != TreeEntry::Kind::File || !layout_.isScene(file.name) || plan_.isPlaced(file.name)) return;
            if (::access((layout_.input / file.name).c_str(), R_OK) != 0 || !journal_->lookUp(file.name).isPlaced)
                return;
            refuse("this was moved as a root, and now another scene loads it; put back its original first",
                   (layout_.input / file.name).string());
        });
    }

    void begin() {
        sealing_.begin();
        if (journal_) journal_->begin();
        makeFoldersLike(layout_.input, layout_.output, {});
        std::set<fs::path> folders{""};
        const auto addFolder = [&](const TreeEntry& file) { folders.insert(fs::path(file.name).parent_path()); };
        if (!layout_.rootScene.empty()) plan_.list(addFolder);  // It lists no folders.
        for (const fs::path& folder : folders) removeLeftoversIn(layout_.output / folder);
    }

    void listWork(const TreeVisitor& visit) const {
        plan_.list([&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::Folder && !options_.dryRun) prepareFolder(entry.name);
            // Every shard reports what cannot be listed, since some of its own files may be there.
            if (entry.kind != TreeEntry::Kind::File) return visit(entry);
            const bool isOurs = !options_.shard || options_.shard->holds(entry.name);
            if (isOurs && (!request_.inPlace || layout_.isScene(entry.name) || request_.changesEncryption()))
                visit(entry);
        });
    }

    void prepareFolder(const std::string& name) const {
        try {
            makeFoldersLike(layout_.input, layout_.output, name);
        } catch (const Error&) {
            // The files in it will report this.
        }
        removeLeftoversIn(layout_.output / name);
    }

    /// The temporary files of a killed run. A fresh one may belong to another shard that is at work.
    void removeLeftoversIn(const fs::path& folder) const {
        const auto anHourAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
        std::error_code error;
        for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
            if (!isTemporaryName(file->path().filename().native())) continue;
            if (!options_.shard || file->last_write_time(error) < anHourAgo) fs::remove(*file, error);
        }
    }

    /// On any thread.
    BatchConclusion conclusionOf(const TreeEntry& file, const FileOutcome& outcome) {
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
    std::vector<File> claims_;
    TreePlan plan_;
    TreeSealing sealing_;
    std::optional<EditJournal> journal_;
    BatchReport batch_;
    TreeSummary summary_;
};

}  // namespace

int convertTree(const Registry& registry, const ConvertRequest& request) {
    checkOptionsOfTree(registry, request);
    return TreeConversion(registry, request).run();
}

}  // namespace osgserial::cli
