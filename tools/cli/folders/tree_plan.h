#pragma once

#include <map>
#include <set>
#include <string>

#include <osgserial/assets/journal_file.h>
#include "cli/convert.h"
#include "tree_layout.h"

namespace osgserial::cli {

/// What the conversion of a tree will read and write. All of it is decided before anything is written.
class TreePlan {
public:
    /// Throws Error if an output would destroy something, or the result could not be right.
    TreePlan(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout);

    /// Visits the inputs of all shards, in order.
    void list(const TreeVisitor& visit) const;
    TreeListing listing() const {
        return [this](const TreeVisitor& visit) { list(visit); };
    }

    /// Those of the folders above and below IN.
    const std::vector<JournalFile>& otherJournals() const { return otherJournals_; }

    /// Throws Error if another input would get the same output name.
    void requireOwnName(const std::string& name) const;
    /// Finds out which scenes a placement moves: one that another loads is below that one's transform already. Throws
    /// Error if that cannot be told, or if a file cannot take its edits.
    void assignEdits();
    edit::Edits editsOf(const std::string& name) const;
    bool isPlaced(const std::string& name) const;

private:
    void findLoadedFiles();
    void requireFinishedEdits();
    void requireInputsToSurvive() const;
    void requireOnlyResultsInOutput() const;

    const Registry& registry_;
    const ConvertRequest& request_;
    const TreeLayout& layout_;
    std::set<std::string> namedFiles_;  ///< With --recursive.
    std::map<std::string, std::string> clashes_;
    std::set<std::filesystem::path> loadedFiles_;
    std::vector<JournalFile> otherJournals_;
};

}  // namespace osgserial::cli
