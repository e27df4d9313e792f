#include "edit_rehearsal.h"

#include <osgserial/core/dismantle.h>

namespace osgserial {
namespace {

void rehearse(const TreePlan& plan) {
    const FolderRequest& request = plan.request();
    const TreeLayout& layout = plan.layout();
    edit::NamedEditor all(request.registry, request.options.edits.byName);
    std::optional<Error> refusal;

    const auto scenes = [&](const TreeVisitor& visit) {
        plan.list([&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::File && layout.isScene(entry.name)) visit(entry);
        });
    };
    const auto tryEdits = [&](const TreeEntry& file, const WarningSink& onWarning) -> BatchConclusion {
        Conversion scene(request.registry, request.options, {}, request.newSources(), onWarning);
        scene.read(layout.input / file.name);
        edit::NamedEditor editor(request.registry, request.options.edits.byName);
        std::optional<Error> error;
        try {
            scene.editByName(editor);
        } catch (const Error& each) {
            error = each;
        }
        dismantle(request.registry, scene.document().root);
        return [&, editor, error] {
            all.add(editor);
            if (!refusal) refusal = error;
        };
    };
    // Each warning and failure comes again with its file's conversion.
    BatchOptions options = request.folder.batch;
    options.onFailure = {};
    const BatchReport report = runBatch(layout.input, scenes, tryEdits, options);
    if (report.wasCancelled) throw FolderRequest::Cancelled();
    if (refusal) throw Error(*refusal);
    try {
        all.requireMatches();
    } catch (const Error& error) {
        // The match may be in a file that cannot be read.
        throw report.failures.empty() ? error.inFile(request.input.string()) : report.failures.front().error;
    }
}

}  // namespace

void rehearseNamedEdits(const TreePlan& plan, EditJournal* journal) {
    // An edit that is under way has passed this, and what it has changed no longer matches.
    const auto isUnderWay = [&] { return journal != nullptr && journal->isUnderWay(); };
    if (plan.request().options.edits.byName == edit::NamedEdits() || isUnderWay()) return;
    try {
        rehearse(plan);
    } catch (const Error&) {
        if (!isUnderWay()) throw;  // Another shard may have begun meanwhile.
    }
}

}  // namespace osgserial
