#include <osgserial/core/compressor.h>
#include <osgserial/platform/file.h>

#include <atomic>
#include <functional>

#include "convert_tileset.h"
#include "edit_rehearsal.h"
#include "sealed_tree.h"
#include "tileset_to_scenes.h"
#include "tree_file_converter.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// A mistake that every scene would fail on is one error, before anything is written.
void requireUsableOptions(const FolderRequest& request) {
    const ConvertOptions& options = request.options;
    const FolderOptions& folder = request.folder;
    if (options.level || !options.mergeWith.empty()) refuse("--lod and --merge make one scene; leave out --recursive");
    if (!options.read.sources->files().isDisk()) refuse("a folder is converted from the disk, and not from a resolver");
    if (!options.write.sideFiles.empty()) refuse("the scenes of a folder cannot all have the same side files");
    if (folder.shard && (folder.shard->number < 1 || folder.shard->number > folder.shard->count))
        refuse("there is no shard " + folder.shard->name() + "; they count from 1");

    const edit::NamedEditor checked(request.registry, options.edits.byName);
    encryptionFor({}, options.write);
    if (options.inPlace && request.encrypts() && request.keys() != request.keysOfOutput())
        refuse("in place, a folder is read and written with one keyring; rekeyFolder() changes its secret");
    if (options.inPlace && request.changesEncryption() && !(folder.include.empty() && folder.exclude.empty()))
        refuse("a folder is encrypted or plain as a whole; leave out --include and --exclude, or give another OUT");

    if (options.write.compressor.value_or("none") == "none") return;
    MemorySink nowhere;
    const CompressorChain chain(request.registry, *options.write.compressor);
    if (options.write.level) chain.compress({}, nowhere, {.level = options.write.level});
}

/// Keeps other runs from changing the folder, or one above or below it, in place. Shards may work side by side.
std::vector<File> claimFolder(const FolderRequest& request, const fs::path& folder) {
    std::vector<File> claims;
    if (!request.options.inPlace || request.folder.dryRun) return claims;
    std::error_code error;
    for (fs::path each = fs::canonical(folder, error); each.has_relative_path(); each = each.parent_path()) {
        const File::Lock kind = claims.empty() && !request.folder.shard ? File::Lock::Exclusive : File::Lock::Shared;
        const File& claim = claims.emplace_back(each, File::Mode::Read);
        if (!claim.tryLock(kind))
            refuse("another run is changing files of this folder in place; try again when it has ended",
                   folder.string());
    }
    return claims;
}

class TreeConversion {
public:
    TreeConversion(const FolderRequest& request, const TreeLayout& layout, FolderReport& report)
        : request_(request),
          options_(request.folder),
          layout_(layout),
          report_(report),
          schema_(request.registry, request.options.schemaOutput, request.input, request.output),
          claims_(claimFolder(request, layout.input)),
          plan_(request, layout, schema_),
          sealing_(request, layout, plan_.listing()) {
        requireChoiceForExport();
        if (request.editsInPlace()) journal_.emplace(request, layout_, plan_.otherJournals(), sealing_.hasSecrets());
        plan_.assignEdits();
        if (journal_) requireSameRoots();
        rehearseNamedEdits(plan_, journal_ ? &*journal_ : nullptr);
    }

    void run() {
        const std::vector<Warning> unusedPatterns = plan_.unusedPatterns();
        if (!options_.dryRun) begin();
        const TreeFileConverter files(request_, layout_, plan_, journal_ ? &*journal_ : nullptr);
        const auto work = [&](const TreeEntry& file, const WarningSink& onWarning) {
            return conclusionOf(file, files.process(file, onWarning));
        };
        static_cast<BatchReport&>(report_) =
            runBatch(layout_.input, std::bind_front(&TreeConversion::listWork, this), work, options_.batch);
        for (const Warning& warning : unusedPatterns) report_.add(warning);
        report_.skipped = skipped_;
        report_.wasCancelled = report_.wasCancelled || request_.isCancelled();

        const bool isFinished = report_.isComplete() && !options_.dryRun;
        if (!options_.dryRun) schema_.write();
        if (isFinished) sealing_.finish();
        if (options_.onReport) options_.onReport(report_);
        if (isFinished && journal_ && !journal_->finish()) report_.wasCancelled = true;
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
        if (!request_.options.edits.placement || journal_->isNew()) return;
        plan_.list([&](const TreeEntry& file) {
            if (file.kind != TreeEntry::Kind::File || !layout_.isScene(file.name) || plan_.isPlaced(file.name)) return;
            if (!mayAccess(layout_.input / file.name, Access::Read) || !journal_->lookUp(file.name).isPlaced) return;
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
        if (!layout_.rootScene.empty() || !options_.include.empty())
            plan_.list(addFolder);  // These list few folders, or none.
        for (const fs::path& folder : folders) request_.removeLeftoversIn(layout_.output / folder);
    }

    void listWork(const TreeVisitor& visit) const try {
        plan_.list([&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::Folder && !options_.dryRun) prepareFolder(entry.name);
            // Every shard reports what cannot be listed, since some of its own files may be there.
            if (entry.kind != TreeEntry::Kind::File) return visit(entry);
            const bool isOurs = !options_.shard || options_.shard->holds(entry.name);
            const bool isChanged =
                layout_.isScene(entry.name) || request_.changesEncryption() || request_.recentres(entry.name);
            if (isOurs && (isChanged || !request_.options.inPlace)) visit(entry);
        });
    } catch (const FolderRequest::Cancelled&) {
        // The files in hand are still concluded.
    }

    void prepareFolder(const std::string& name) const {
        try {
            makeFoldersLike(layout_.input, layout_.output, name);
        } catch (const Error&) {
            // The files in it will report this.
        }
        request_.removeLeftoversIn(layout_.output / name);
    }

    /// On any thread.
    BatchConclusion conclusionOf(const TreeEntry& file, const FileOutcome& outcome) {
        if (outcome.action == FileOutcome::Action::Skipped) ++skipped_;
        if (outcome.action == FileOutcome::Action::Skipped || outcome.action == FileOutcome::Action::LeftOut) return {};
        return [this, file, outcome] {
            const bool isCopy = outcome.action == FileOutcome::Action::Copied;
            ++(isCopy ? report_.copied : report_.converted);
            report_.bytesRead += file.size;
            report_.bytesWritten += outcome.bytesWritten;
            if (options_.onFile)
                options_.onFile({layout_.input / file.name, layout_.output / layout_.outputNameOf(file.name), !isCopy});
        };
    }

    const FolderRequest& request_;
    const FolderOptions& options_;
    const TreeLayout& layout_;
    FolderReport& report_;
    const SchemaOutput schema_;
    const std::vector<File> claims_;
    TreePlan plan_;
    TreeSealing sealing_;
    std::optional<EditJournal> journal_;
    std::atomic<std::uint64_t> skipped_ = 0;
};

FolderReport runOnFolder(FolderRequest request) {
    ReadOptions& read = request.options.read;
    // Even a run without a secret needs a keyring, which is what knows of sealed folders.
    const auto lack = [](Secret::Kind /*kind*/) -> Secret {
        throw Error(ErrorCode::KeyNeeded, "the file is encrypted, and ReadOptions::keys is not set");
    };
    if (!read.keys && !request.encrypts()) read.keys = std::make_shared<Keyring>(lack);
    if (read.sources && !read.sources->keys()) refuse("ReadOptions::sources for a folder need a keyring");
    if (read.sources) read.sources = read.sources->forAnotherResult();
    read.folder.reset();  // Each scene has its own.
    request.options = completed(request.options);
    const bool isTileset = !request.rekeys && makesTileset(request.output, request.options);
    if (isTileset) requireFitForTileset(request.registry, request.options);
    requireUsableOptions(request);
    if (isTileset) return convertToTileset(std::move(request));
    if (std::optional<FolderReport> report = convertTilesetToScenes(request)) return std::move(*report);

    if (read.sources->place() != PlaceOverride()) {
        refuse(
            "file by file, a folder keeps its metadata.xml, so --srs, --origin and --height-offset would be lost; "
            "edit that file, or make one scene with --lod or a tileset with --to 3dtiles");
    }
    const TreeLayout layout(request);
    requireFitFor(layout.format, request.options);
    request.options.read.sources->addFolder(layout.input);
    FolderReport report;
    try {
        TreeConversion(request, layout, report).run();
    } catch (const FolderRequest::Cancelled&) {
        report.wasCancelled = true;
        if (request.folder.onReport) request.folder.onReport(report);
    }
    return report;
}

}  // namespace

FolderReport convertFolder(const Registry& registry, const fs::path& input, const fs::path& output,
                           const ConvertOptions& options, const FolderOptions& folder) {
    return runOnFolder({registry, input, output, options, folder});
}

FolderReport rekeyFolder(const Registry& registry, const fs::path& input, const fs::path& output,
                         const RekeyOptions& options, const FolderOptions& folder) {
    if (!options.newKeys) refuse("rekeying needs the old keys and the new");
    if (!isFolder(input)) refuse("this is no folder; rekeyFile() takes a file", input);
    ConvertOptions converting = asConvertOptions(options);
    converting.write.encryptWith = options.newKeys;
    FolderRequest request{registry, input, output, converting, folder, true};
    if (request.changesContent()) refuse("rekeying does not parse scenes, so it takes no options for that");
    return runOnFolder(std::move(request));
}

}  // namespace osgserial
