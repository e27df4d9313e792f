#pragma once

#include "edit_journal.h"
#include "tree_plan.h"

namespace osgserial {

/// Makes the edits by name in every scene of every shard, and writes nothing. Throws Error if one matches nothing in
/// the whole tree, or is refused in any scene. Only an edit in place has a journal.
void rehearseNamedEdits(const TreePlan& plan, EditJournal* journal);

}  // namespace osgserial
