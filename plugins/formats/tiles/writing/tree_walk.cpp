#include "tree_walk.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/platform/worker_pool.h>

#include <chrono>
#include <map>
#include <new>
#include <utility>

namespace osgserial::tiling {
namespace {

class TreeWalk {
public:
    TreeWalk(const Site& site, const WalkOptions& options, FolderReport& report)
        : site_(site), folder_(site.request.folder), options_(options), report_(report) {}

    /// Goes deep first, so that few trees are open at once. The size of a round does not depend on the number of jobs,
    /// and so neither does the order.
    WalkResult run(const SourceFiles& roots) {
        constexpr std::size_t roundSize = 512;
        result_.tiles.resize(roots.size());
        found_ = roots.size();
        WorkerPool pool(folder_.batch.jobs);
        for (std::size_t next = 0; (next < roots.size() || !waiting_.empty()) && !report_.wasCancelled;) {
            const auto kept = static_cast<std::ptrdiff_t>(waiting_.size() - std::min(waiting_.size(), roundSize));
            std::vector<VisitRef> round(waiting_.begin() + kept, waiting_.end());
            waiting_.erase(waiting_.begin() + kept, waiting_.end());
            for (; next < roots.size() && round.size() < roundSize; ++next)
                round.push_back(std::make_shared<Visit>(Visit{roots[next], std::make_shared<Tree>(), nullptr, next}));
            for (const VisitRef& visit : round) pool.add([this, visit] { return work(visit); });
            pool.finish();
        }
        return std::move(result_);
    }

private:
    /// All below one root.
    struct Tree {
        Record record;
        bool isIndex = false;  ///< Then its tiles lie beside the overview.
        bool isWhole = true;
        std::map<std::uint64_t, unsigned> visits;  ///< By file, and by file and place.
        std::size_t repeats = 0;
        bool isRefused = false;  ///< It has had too many.
    };

    /// A file, until those that it leads to are done.
    struct Visit {
        std::shared_ptr<const SourceFile> file;
        std::shared_ptr<Tree> tree;
        std::shared_ptr<Visit> parent;
        std::size_t position = 0;  ///< Among its parent's files, or among the roots.
        Branch plan = {};
        std::vector<Forest> pieces = {};
        std::vector<Forest> files = {};
        std::size_t unfinished = 1;
    };
    using VisitRef = std::shared_ptr<Visit>;

    bool writesTrees() const { return options_.pass == Pass::Write && !options_.shard; }

    RecordFile recordOf(const SourceFile& root) const {
        const std::string overview = "overview " + std::to_string(site_.errorBelowTop.value_or(0)) + '\n';
        return {site_, digitsOf(root.id),
                root.facts(site_) + (root.isIndex ? "index\n" : "") + (site_.hasOverview ? overview : "")};
    }

    /// On any thread.
    WorkerPool::Conclusion work(const VisitRef& visit) try {
        if (site_.request.isCancelled()) return [this] { report_.wasCancelled = true; };
        const SourceFile& file = *visit->file;
        if (auto record = file.isRoot && options_.pass != Pass::Plan ? recordOf(file).read() : std::nullopt)
            return [this, visit, done = std::move(*record)] { skip(*visit, done); };

        const Pass pass = !options_.shard || options_.shard->holds(file.name) ? options_.pass : Pass::Plan;
        std::vector<Warning> warnings;
        FileOutcome outcome =
            convertSourceFile(site_, visit->file, pass, [&](const Warning& each) { warnings.push_back(each); });
        return [this, visit, pass, warnings, made = std::move(outcome)]() mutable {
            for (const Warning& warning : warnings) report_.add(warning);
            for (const FileFailure& failure : made.failures) addFailure(site_, failure, report_);
            count(*visit->file, made, pass);
            open(visit, made);
        };
    } catch (const Error& error) {
        return [this, visit, error] { fail(visit, error); };
    } catch (const std::bad_alloc&) {
        return [this, visit] { fail(visit, {ErrorCode::OutOfMemory, "out of memory"}); };
    }

    void advance(std::uint64_t bytes, bool isSkipped) {
        auto& [total, done, skipped, seconds] = progress_;
        done = {done.files + 1, done.bytes + bytes};
        if (isSkipped) skipped = {skipped.files + 1, skipped.bytes + bytes};
        if (!folder_.batch.onProgress) return;
        // Below a single root, files are found only on the way.
        total = options_.expected;
        if (total.files < std::max(found_, done.files))
            total = {std::max(found_, done.files), done.bytes / done.files * found_};
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
        folder_.batch.onProgress(progress_);
    }

    void count(const SourceFile& file, const FileOutcome& outcome, Pass pass) {
        const bool isSkipped = outcome.written.empty() && folder_.resume;
        advance(outcome.bytesRead, isSkipped);
        if (options_.matches != nullptr && outcome.editor) options_.matches->add(*outcome.editor);
        if (pass == Pass::Plan) return;
        ++(isSkipped ? report_.skipped : report_.converted);
        if (!isSkipped) report_.bytesRead += outcome.bytesRead;
        report_.bytesWritten += outcome.bytesWritten;
        if (folder_.onFile && !outcome.written.empty())
            folder_.onFile({site_.folder / file.name, outcome.written.front(), true});
    }

    void skip(const Visit& root, const Record& record) {
        for (const UsedFile& file : record.files) {
            if (file.kind != UsedFile::Kind::Scene) continue;
            ++report_.skipped;
            advance(folder_.batch.onProgress ? entryOf(site_.folder, file.name).size : 0, true);
        }
        take(root.position, record);
    }

    void fail(const VisitRef& visit, const Error& error) {
        addFailure(site_, {visit->file->name, error.inFile((site_.folder / visit->file->name).string())}, report_);
        advance(entryOf(site_.folder, visit->file->name).size, false);
        visit->tree->isWhole = false;
        visit->plan.hasHole = true;
        finish(visit);
    }

    void open(const VisitRef& visit, FileOutcome& outcome) {
        Tree& tree = *visit->tree;
        tree.isIndex = tree.isIndex || visit->file->isIndex;
        tree.isWhole = tree.isWhole && !outcome.lacksFile;
        tree.record.audience = tree.record.audience & outcome.audience;
        tree.record.files.insert(tree.record.files.end(), outcome.used.begin(), outcome.used.end());
        visit->plan = std::move(outcome.plan);
        visit->pieces = std::move(outcome.pieces);
        visit->files.resize(outcome.files.size());
        for (std::size_t i = 0; i < outcome.files.size(); ++i) {
            SourceFile& child = outcome.files[i];
            if (visit->file->isIndex && !child.inheritance.hasCoarserLevel) continue;
            visit->files[i].hasHole = true;
            if (!admits(tree, child)) continue;
            ++visit->unfinished;
            ++found_;
            waiting_.push_back(
                std::make_shared<Visit>(Visit{std::make_shared<SourceFile>(std::move(child)), visit->tree, visit, i}));
        }
        finish(visit);
    }

    /// A few files that each name the next twice would make a tree without end.
    bool admits(Tree& tree, const SourceFile& file) {
        constexpr std::size_t mostInOnePlace = 8, mostRepeats = 20'000;
        if (++tree.visits[portableHash(file.realPath.native())] == 1) return true;
        const std::string place = file.realPath.string() + '\n' + file.facts(site_);
        if (++tree.visits[portableHash(place)] < mostInOnePlace && ++tree.repeats <= mostRepeats) return true;
        if (std::exchange(tree.isRefused, true)) return false;
        const Diagnostic problem{"its root leads to this file too often, so further copies are left out",
                                 site_.folder / file.name};
        addFailure(site_, {file.name, {ErrorCode::LimitExceeded, problem}}, report_);
        return false;
    }

    void finish(VisitRef visit) {
        for (; --visit->unfinished == 0; visit = visit->parent) {
            Forest forest = assemble(visit->plan, visit->pieces, visit->files);
            Record& record = visit->tree->record;
            const auto note = [&](const std::string& uri) { record.files.push_back(usedOutput(site_, uri)); };
            if (!writesTrees()) forest.tiles.clear();
            for (Tile& tile : forest.tiles) {
                if (site_.errorBelowTop && !visit->tree->isIndex) tile.limitErrors(*site_.errorBelowTop);
                report_.bytesWritten += site_.output.divide(tile, record.audience, note);
                if (!visit->parent) report_.bytesWritten += site_.output.externalise(tile, record.audience, note);
            }
            if (visit->parent) {
                visit->parent->files[visit->position] = std::move(forest);
                continue;
            }
            record.tiles = std::move(forest.tiles);
            const bool isWhole = visit->tree->isWhole && !visit->tree->isRefused;
            if (writesTrees()) isWhole ? recordOf(*visit->file).write(record) : recordOf(*visit->file).remove();
            return take(visit->position, record);
        }
    }

    void take(std::size_t root, const Record& record) {
        result_.tiles[root] = record.tiles;
        result_.audience = result_.audience & record.audience;
        for (const UsedFile& file : record.files) {
            if (file.kind == UsedFile::Kind::Output) {
                result_.outputs.push_back(portableHash(file.name));
                continue;
            }
            result_.fingerprint += file.fingerprint;
            result_.reached.push_back(stemHashOf(site_.request.registry, file.name));
        }
    }

    const Site& site_;
    const FolderOptions& folder_;
    const WalkOptions& options_;
    FolderReport& report_;
    WalkResult result_;
    std::vector<VisitRef> waiting_;
    std::uint64_t found_ = 0;
    BatchProgress progress_;
    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

WalkResult walkTrees(const Site& site, const SourceFiles& roots, const WalkOptions& options, FolderReport& report) {
    return TreeWalk(site, options, report).run(roots);
}

void addFailure(const Site& site, const FileFailure& failure, FolderReport& report) {
    report.failures.push_back(failure);
    if (const auto& onFailure = site.request.folder.batch.onFailure) onFailure(failure);
}

std::uint64_t stemHashOf(const Registry& registry, const std::string& name) {
    const std::optional<SceneName> parsed = parseSceneName(registry, name);
    return portableHash(parsed ? parsed->stem : name);
}

}  // namespace osgserial::tiling
