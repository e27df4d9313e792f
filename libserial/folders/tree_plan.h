#pragma once

#include <map>
#include <set>
#include <string>

#include <osgserial/assets/georeference.h>
#include <osgserial/assets/journal_file.h>
#include "named_files.h"
#include "tree_layout.h"

namespace osgserial {

/// What the conversion of a tree will read and write. All of it is decided before anything is written.
class TreePlan {
public:
    /// Throws Error if an output would destroy something, or the result could not be right.
    TreePlan(const FolderRequest& request, const TreeLayout& layout, const SchemaOutput& schema);

    const FolderRequest& request() const { return request_; }
    const TreeLayout& layout() const { return layout_; }

    /// Visits the inputs of all shards, in order. Throws FolderRequest::Cancelled.
    void list(const TreeVisitor& visit) const;
    TreeListing listing() const {
        return [this](const TreeVisitor& visit) { list(visit); };
    }

    /// The same with those that are not chosen.
    void listAll(const TreeVisitor& visit) const;
    bool isChosen(const std::string& name) const;

    /// Those of the folders above and below IN.
    const std::vector<JournalFile>& otherJournals() const { return otherJournals_; }

    /// Another chosen input that would get the same output name.
    std::optional<std::string> rivalOf(const std::string& name) const;
    /// Finds out which scenes a placement moves: one that another loads is below that one's transform already. Throws
    /// Error if that cannot be told, or if a file cannot take its edits.
    void assignEdits();
    edit::Edits editsOf(const std::string& name) const;
    bool isPlaced(const std::string& name) const;
    /// Whether the metadata.xml above the scene is recentred in this conversion.
    bool isRecentredByMetadata(const std::string& name) const;
    /// One for each pattern that fits no file.
    std::vector<Warning> unusedPatterns() const;

private:
    void requireOneOriginToTurnAbout() const;
    std::optional<Georeference> placeIn(const std::filesystem::path& metadata) const;
    void planRecentring(const Vec3d& translation);
    /// The nearest above the file among `metadata_`.
    std::optional<std::string> metadataOf(const std::string& name) const;
    void includeAssets();
    void requireFinishedEdits();
    void requireInputsToSurvive(bool replacesSchemaFile) const;
    void requireOnlyResultsInOutput() const;

    const FolderRequest& request_;
    const TreeLayout& layout_;
    std::set<std::string> reachedFiles_;  ///< From a root scene.
    std::set<std::string> includedAssets_;
    std::map<std::string, std::string> rivals_;
    LoadedScenes loaded_;
    bool movesEachTile_ = false;  ///< So that each has its place on the map, also when it is opened by itself.
    std::map<std::filesystem::path, std::string> metadata_;  ///< By folder, those that state an origin to recentre.
    std::vector<JournalFile> otherJournals_;
};

}  // namespace osgserial
