#pragma once

#include <osgserial/editing/editing.h>

#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::edit {

/// What one edit has met, in all scenes so far.
struct Matches {
    bool isMade = false;
    bool fitsNodes = false;
    bool fitsExactly = false;     ///< A name is the pattern itself.
    bool fitsByBrackets = false;  ///< Another name fits a pattern that has brackets.
    /// Of an object that is removed and is no node, that lacks the field, or whose embedded file fits.
    std::string className;
    std::set<std::string> candidates;  ///< Names that may have been meant.
    std::set<std::string> fields;      ///< Of the objects that lack the field.

    void add(const Matches& other);
};

/// Makes NamedEdits in any number of scenes, and judges over all of them whether each edit has matched.
class NamedEditor {
public:
    /// What becomes of a root that is to be removed.
    enum class Root { Refuse, LeaveEmpty };

    /// Both must outlive this. Throws Error if an edit cannot be right for any scene.
    NamedEditor(const Registry& registry, const NamedEdits& edits);

    /// Returns whether any edit has matched. Throws Error, and may then have made some of them.
    bool apply(Document& document, Root root = Root::Refuse);
    /// Takes in what another editor with the same edits has met.
    void add(const NamedEditor& other);
    /// Throws Error for an edit that has matched nothing, or whose name was ambiguous.
    void requireMatches() const;

    /// What the path changes have made, as the scenes spell it.
    const std::set<std::string>& newFileNames() const { return newFileNames_; }

private:
    const Registry& registry_;
    const NamedEdits& edits_;
    std::vector<Matches> matches_;  ///< For the removals, then the assignments, then the path changes.
    std::set<std::string> newFileNames_;
};

}  // namespace osgserial::edit
#pragma GCC visibility pop
