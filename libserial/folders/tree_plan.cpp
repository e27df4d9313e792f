#include "tree_plan.h"

#include <osgserial/assets/georeference.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/paths.h>

#include <algorithm>
#include <functional>

#include <osgserial/folders/resume_stamp.h>

namespace osgserial {
namespace fs = std::filesystem;

TreePlan::TreePlan(const FolderRequest& request, const TreeLayout& layout, const SchemaOutput& schema)
    : request_(request), layout_(layout) {
    if (!layout.rootScene.empty()) reachedFiles_ = filesNamedFromRoot(request, layout);
    if (!request.folder.include.empty()) includeAssets();
    rivals_ = layout.rivalsAmong(std::bind_front(&TreePlan::listAll, this), std::bind_front(&TreePlan::isChosen, this));
    requireFinishedEdits();
    requireInputsToSurvive(schema.replacesAFile());
    if (layout.holdsOutput && !request.options.force) requireOnlyResultsInOutput();
}

void TreePlan::listAll(const TreeVisitor& visit) const {
    const auto step = [&](const TreeEntry& entry) {
        if (request_.isCancelled()) throw FolderRequest::Cancelled();
        visit(entry);
    };
    if (layout_.rootScene.empty()) return walkTree(layout_.input, step, request_.options.inPlace ? "" : layout_.output);
    for (const std::string& name : reachedFiles_) step(entryOf(layout_.input, name));
}

void TreePlan::list(const TreeVisitor& visit) const {
    listAll([&](const TreeEntry& entry) {
        // A folder that cannot be listed may hold included files.
        const bool mayHide = entry.kind == TreeEntry::Kind::Unreadable && isFolder(layout_.input / entry.name);
        if (isChosen(entry.name) || (mayHide && !matchesAny(request_.folder.exclude, entry.name))) visit(entry);
    });
}

bool TreePlan::isChosen(const std::string& name) const {
    const FolderOptions& folder = request_.folder;
    return !matchesAny(folder.exclude, name) &&
           (folder.include.empty() || matchesAny(folder.include, name) || includedAssets_.contains(name));
}

void TreePlan::includeAssets() {
    bool isEmpty = true;
    list([&](const TreeEntry& entry) { isEmpty = isEmpty && entry.kind != TreeEntry::Kind::File; });
    if (isEmpty) refuse("--include chooses no file here; a pattern with a slash starts inside IN", request_.input);
    if (!request_.options.inPlace && !layout_.isExport()) includedAssets_ = assetsNamedBy(request_, layout_, listing());
}

std::optional<std::string> TreePlan::rivalOf(const std::string& name) const {
    const auto rival = rivals_.find(name);
    return rival != rivals_.end() ? std::optional(rival->second) : std::nullopt;
}

void TreePlan::requireFinishedEdits() {
    otherJournals_ = JournalFile::above(layout_.input);
    listAll([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::Folder) return;
        JournalFile journal(layout_.input / entry.name);
        if (!journal.edits().empty()) otherJournals_.push_back(std::move(journal));
    });
    // An edit that has yet to reach IN would not know what was done there meanwhile.
    for (const JournalFile& journal : otherJournals_)
        journal.requireFinishedBelow(request_.options.inPlace ? journal.folder() : layout_.input);
    // An edit in place may be about to finish that of IN itself.
    if (!request_.editsInPlace()) JournalFile(layout_.input).requireFinishedBelow(layout_.input);
}

void TreePlan::requireInputsToSurvive(bool replacesSchemaFile) const {
    std::error_code error;
    if ((request_.options.inPlace || !fs::exists(layout_.output, error)) && !replacesSchemaFile) return;

    std::vector<std::size_t> inputs;  // Hashes, so that a million files take little memory.
    listAll([&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File) inputs.push_back(hash_value(realPathOf(layout_.input / entry.name)));
    });
    std::ranges::sort(inputs);
    const std::shared_ptr<Sources> others = request_.newSources();
    const auto require = [&](const fs::path& output) {
        if (!FileVersion::of(output)) return;
        others->requireReplaceable(output);
        if (std::ranges::binary_search(inputs, hash_value(realPathOf(output))))
            refuse("an output would replace this input; give another OUT, or use --in-place", output.string());
    };
    if (replacesSchemaFile) require(request_.options.schemaOutput);
    if (request_.options.inPlace) return;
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
            return layout_.stampFor(request_, entry, isPlaced).isOn(layout_.output / name);
        };
        if (isStamped(false) || isStamped(true) || isImageCopy(layout_.output / name, *request_.newSources()))
            results.insert(name);
        refuseUnlessResult(name);
    });
    walkTree(layout_.output, [&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File && isTileName(request_.registry, entry.name))
            refuseUnlessResult(entry.name);
    });
}

void TreePlan::assignEdits() {
    if (request_.options.edits == edit::Edits()) return;
    if (request_.options.edits.placement && layout_.rootScene.empty() && !layout_.isExport()) {
        loaded_ = scenesLoadedBy(request_, layout_, std::bind_front(&TreePlan::listAll, this),
                                 std::bind_front(&TreePlan::isChosen, this));
    }
    list([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || layout_.isScene(entry.name) ||
            !parseSceneName(request_.registry, entry.name))
            return;
        if (editsOf(entry.name) == edit::Edits()) return;
        refuse(
            "this model would be left without the edit; convert it too, with --to and an OUT, or leave it out with "
            "--exclude",
            (layout_.input / entry.name).string());
    });
    if (const auto translation = translationOf(request_.options.edits)) return planRecentring(*translation);
    if (request_.options.edits.placement) requireOneOriginToTurnAbout();
}

void TreePlan::requireOneOriginToTurnAbout() const {
    std::optional<Georeference> first;
    listAll([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || !isMetadataName(entry.name)) return;
        const std::optional<Georeference> place = placeIn(layout_.input / entry.name);
        if (!first) first = place;
        if (!place || place->origin == first->origin) return;
        refuse(
            "its surveys have different origins, and each would turn or grow about its own; join them with --lod, "
            "or take one at a time",
            layout_.input);
    });
}

std::optional<Georeference> TreePlan::placeIn(const fs::path& metadata) const try {
    return parseMetadata(request_.newSources()->read(metadata));
} catch (const Error& error) {
    throw error.inFile(metadata.string());
}

void TreePlan::planRecentring(const Vec3d& translation) {
    const auto hasOrigin = [&](const fs::path& file, bool isMoved) {
        try {
            const std::optional<Georeference> place = placeIn(file);
            if (place && isMoved) recentred(*place, translation);
            return place.has_value();
        } catch (const Error& error) {
            throw error.inFile(file.string());
        }
    };
    const bool inPlace = request_.options.inPlace;
    listAll([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || !isMetadataName(entry.name)) return;
        if ((inPlace || isChosen(entry.name)) && hasOrigin(layout_.input / entry.name, isChosen(entry.name)))
            metadata_.emplace(fs::path(entry.name).parent_path(), entry.name);
    });
    const std::optional<fs::path> outer = metadataFileFor(layout_.input, *request_.options.read.sources);
    const bool hasOuterOrigin = outer && !realNameInTree(layout_.input, *outer) && hasOrigin(*outer, false);
    if (!layout_.rootScene.empty()) return requireRootToRecentre(request_.registry, request_.input, request_.options);

    movesEachTile_ = loaded_.areInPlace && !layout_.isExport();
    listAll([&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File && layout_.isScene(entry.name) && !metadataOf(entry.name))
            movesEachTile_ = false;
    });
    if (!inPlace) return;

    // An origin and its tiles must move together, for the programs that know only the metadata.xml too.
    listAll([&](const TreeEntry& entry) {
        if (entry.kind != TreeEntry::Kind::File || !layout_.isScene(entry.name) || !isPlaced(entry.name)) return;
        const std::optional<std::string> metadata = metadataOf(entry.name);
        if (metadata && isChosen(*metadata) != isChosen(entry.name)) {
            refuse("this and the origin in " + inQuotes(*metadata) +
                       " must move together to keep its place on the map; leave out --include and --exclude",
                   layout_.input / entry.name);
        }
        if (!metadata && hasOuterOrigin) {
            refuse("its origin lies outside, and must move too to keep its place on the map; translate all of " +
                       inQuotes(outer->parent_path().string()),
                   layout_.input);
        }
    });
}

std::optional<std::string> TreePlan::metadataOf(const std::string& name) const {
    for (fs::path above = name; above.has_relative_path();) {
        above = above.parent_path();
        if (const auto found = metadata_.find(above); found != metadata_.end()) return found->second;
    }
    return std::nullopt;
}

bool TreePlan::isRecentredByMetadata(const std::string& name) const { return metadataOf(name).has_value(); }

std::vector<Warning> TreePlan::unusedPatterns() const {
    std::vector<std::string> unused = request_.folder.include;
    unused.insert(unused.end(), request_.folder.exclude.begin(), request_.folder.exclude.end());
    if (unused.empty()) return {};
    listAll([&](const TreeEntry& entry) {
        std::erase_if(unused, [&](const std::string& pattern) { return matchesAny({pattern}, entry.name); });
    });
    std::vector<Warning> warnings;
    warnings.reserve(unused.size());
    for (const std::string& pattern : unused) {
        warnings.push_back({"the pattern " + inQuotes(pattern) + " fits no file; one with a slash starts inside IN",
                            request_.input.string()});
    }
    return warnings;
}

edit::Edits TreePlan::editsOf(const std::string& name) const {
    edit::Edits edits = request_.options.edits;
    if (!isPlaced(name)) edits.placement.reset();
    if (edits.placement) edits.placement->leavesFiles = movesEachTile_;
    return edits;
}

bool TreePlan::isPlaced(const std::string& name) const {
    if (!request_.options.edits.placement || request_.recentres(name)) return false;
    if (layout_.isExport()) return true;
    const fs::path file = realPathOf(layout_.input / name);
    return layout_.rootScene.empty() ? movesEachTile_ || !loaded_.files.contains(file)
                                     : file == realPathOf(request_.input);
}

}  // namespace osgserial
