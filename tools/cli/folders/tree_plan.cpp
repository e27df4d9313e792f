#include "tree_plan.h"

#include <osgserial/assets/scene_names.h>

#include <algorithm>

#include "named_files.h"
#include "resume_stamp.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

using LoadedFiles = std::map<fs::path, std::set<fs::path>>;

fs::path resolvedPathOf(const fs::path& file) {
    std::error_code error;
    return fs::weakly_canonical("." / file, error);
}

bool leadsTo(const LoadedFiles& loadedBy, const fs::path& from, const fs::path& target) {
    std::set<fs::path> reached{from};
    for (std::vector waiting{from}; !waiting.empty();) {
        const auto children = loadedBy.find(waiting.back());
        waiting.pop_back();
        if (children == loadedBy.end()) continue;
        std::ranges::copy_if(children->second, std::back_inserter(waiting),
                             [&](const fs::path& child) { return reached.insert(child).second; });
    }
    return reached.contains(target);
}

}  // namespace

TreePlan::TreePlan(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout)
    : registry_(registry), request_(request), layout_(layout) {
    if (!layout.rootScene.empty()) namedFiles_ = filesNamedFromRoot(registry, request, layout);
    clashes_ = layout.clashesAmong(listing());
    requireFinishedEdits();
    requireInputsToSurvive();
    if (layout.holdsOutput && !request.force) requireOnlyResultsInOutput();
}

void TreePlan::list(const TreeVisitor& visit) const {
    if (layout_.rootScene.empty()) return walkTree(layout_.input, visit, request_.inPlace ? "" : layout_.output);
    for (const std::string& name : namedFiles_) visit(entryOf(layout_.input, name));
}

void TreePlan::requireOwnName(const std::string& name) const {
    const auto clash = clashes_.find(name);
    if (clash == clashes_.end()) return;
    refuse("both this and " + inQuotes(clash->second) + " would become " + inQuotes(layout_.outputNameOf(name)) +
           "; rename or remove one");
}

void TreePlan::requireFinishedEdits() {
    otherJournals_ = JournalFile::above(layout_.input);
    list([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::Folder) return;
        JournalFile journal(layout_.input / entry.name);
        if (!journal.edits().empty()) otherJournals_.push_back(std::move(journal));
    });
    // An edit that has yet to reach IN would not know what was done there meanwhile.
    for (const JournalFile& journal : otherJournals_)
        journal.requireFinishedBelow(request_.inPlace ? journal.folder() : layout_.input);
    // An edit in place may be about to finish that of IN itself.
    if (!request_.editsInPlace()) JournalFile(layout_.input).requireFinishedBelow(layout_.input);
}

void TreePlan::requireInputsToSurvive() const {
    std::error_code error;
    if ((request_.inPlace || !fs::exists(layout_.output, error)) && !fs::exists(request_.outputSchemaFile, error))
        return;

    std::vector<std::size_t> inputs;  // Hashes, so that a million files take little memory.
    list([&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File)
            inputs.push_back(hash_value(resolvedPathOf(layout_.input / entry.name)));
    });
    std::ranges::sort(inputs);
    const std::shared_ptr<Sources> others = request_.reader.newSources();
    if (request_.newSecret) request_.newSecret->protectFiles(*others);
    const auto require = [&](const fs::path& output) {
        if (!FileVersion::of(output)) return;
        others->requireReplaceable(output);
        if (std::ranges::binary_search(inputs, hash_value(resolvedPathOf(output))))
            refuse("an output would replace this input; give another OUT, or use --in-place", output.string());
    };
    if (request_.replacesSchemaFile(registry_)) require(request_.outputSchemaFile);
    if (request_.inPlace) return;
    list([&](const TreeEntry& entry) {
        const fs::path input = layout_.input / entry.name;
        const fs::path output = layout_.output / layout_.outputNameOf(entry.name);
        if (entry.kind != TreeEntry::Kind::File || request_.holdsSecret(input)) return;
        if (layout_.isScene(entry.name) || !layout_.isInPlaceAlready(entry.name)) require(output);
    });
}

/// OUT is not read, so a scene of the user's own there would be replaced, or be missing from the result.
void TreePlan::requireOnlyResultsInOutput() const {
    std::set<std::string> results;
    const auto refuseUnlessResult = [&](const std::string& name) {
        const fs::path file = layout_.output / name;
        if (results.contains(name) || !FileVersion::of(file) || ResumeStamp::isEarlierResult(file)) return;
        refuse("this is part of IN, and no earlier result; give an OUT outside IN, or add --force", file.string());
    };
    list([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File) return;
        const std::string name = layout_.outputNameOf(entry.name);
        const auto isStamped = [&](bool isPlaced) {
            return ResumeStamp(request_, layout_, entry, isPlaced).isOn(layout_.output / name);
        };
        if (isStamped(false) || isStamped(true) || isImageCopy(layout_.output / name, *request_.reader.newSources()))
            results.insert(name);
        refuseUnlessResult(name);
    });
    walkTree(layout_.output, [&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File && isTileName(registry_, entry.name)) refuseUnlessResult(entry.name);
    });
}

void TreePlan::assignEdits() {
    if (request_.editing.edits == edit::Edits()) return;
    findLoadedFiles();
    list([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || layout_.isScene(entry.name) ||
            !parseSceneName(registry_, entry.name))
            return;
        if (editsOf(entry.name) == edit::Edits()) return;
        refuse("this model would be left without the edit; convert it too, with --to and an OUT, or take it out of IN",
               (layout_.input / entry.name).string());
    });
}

edit::Edits TreePlan::editsOf(const std::string& name) const {
    edit::Edits edits = request_.editing.edits;
    if (!isPlaced(name)) edits.placement.reset();
    return edits;
}

void TreePlan::findLoadedFiles() {
    if (!request_.editing.edits.placement || !layout_.rootScene.empty() || layout_.isExport()) return;

    const auto ignore = [](const Warning& /*warning*/) {};  // Each comes again with its file's conversion.
    std::map<fs::path, Error> unreadable;
    const auto read = [&](const fs::path& file) {
        try {
            return request_.reader.read(registry_, file.string(), ignore);
        } catch (const Error& error) {
            unreadable.emplace(resolvedPathOf(file), error);
            return Document{.root = make<Object>()};
        }
    };
    LoadedFiles loadedBy;
    list([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || !isTileName(registry_, entry.name)) return;
        const fs::path file = layout_.input / entry.name;
        const std::set<fs::path>& children = loadedBy[resolvedPathOf(file)] =
            edit::editor().filesLoadedBy(file, {{.onWarning = ignore}, registry_, read});
        loadedFiles_.insert(children.begin(), children.end());
    });

    // A damaged root may load any scene, and another damaged tile any in its folder or below.
    for (const auto& [damaged, error] : unreadable) {
        for (const auto& [scene, children] : loadedBy) {
            if (loadedFiles_.contains(scene) || unreadable.contains(scene)) continue;
            if (loadedFiles_.contains(damaged) && !nameInTree(damaged.parent_path(), scene)) continue;
            if (leadsTo(loadedBy, scene, damaged)) continue;
            Diagnostic cause = error.diagnostic();
            cause.message += "; nothing was moved, since it may load " + inQuotes(scene.filename().string()) +
                             ", which would then move twice; mend it first";
            throw Error(error.code(), std::move(cause));
        }
    }
}

bool TreePlan::isPlaced(const std::string& name) const {
    if (!request_.editing.edits.placement) return false;
    if (layout_.isExport()) return true;
    const fs::path file = resolvedPathOf(layout_.input / name);
    return layout_.rootScene.empty() ? !loadedFiles_.contains(file) : file == resolvedPathOf(request_.input);
}

}  // namespace osgserial::cli
