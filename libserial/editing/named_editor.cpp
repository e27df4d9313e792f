#include <osgserial/core/object_walk.h>
#include <osgserial/core/text.h>
#include <osgserial/editing/named_editor.h>
#include <osgserial/meaning/child_removal.h>

#include <algorithm>
#include <unordered_set>

#include "field_editor.h"
#include "repathing.h"
#include "selection.h"

namespace osgserial::edit {
namespace {

using ObjectSet = std::unordered_set<const Object*>;

[[noreturn]] void refuseEdit(const char* option, const std::string& name, const std::string& cause) {
    throw Error(ErrorCode::Misuse, std::string(option) + " " + inQuotes(name) + " " + cause);
}

std::vector<std::string> listOf(const std::set<std::string>& words) { return {words.begin(), words.end()}; }

/// A node often has the name of its material, which other nodes may share.
void chooseForRemoval(const Registry& registry, const Selector& scene, const std::string& pattern, Matches& matches,
                      ObjectSet& chosen) {
    const std::vector<Ref<Object>> objects = scene.select(pattern, matches);
    matches.isMade = !objects.empty();
    matches.fitsNodes = std::ranges::any_of(objects, [&](const Ref<Object>& each) { return scene.isNode(*each); });
    if (matches.isMade && !matches.fitsNodes) matches.className = classNameOf(registry, *objects.front());
    for (const Ref<Object>& object : objects) {
        if (!matches.fitsNodes || scene.isNode(*object)) chosen.insert(object.get());
    }
}

void assignTo(const std::vector<Ref<Object>>& objects, const Assignment& assignment, const Registry& registry,
              FieldEditor& fields, Matches& matches) {
    std::set<std::string> lacking;
    for (const Ref<Object>& object : objects) {
        if (fields.has(*object, assignment.field)) {
            fields.set(*object, assignment.field, assignment.value);
            matches.isMade = true;
        } else if (lacking.insert(classNameOf(registry, *object)).second) {
            for (std::string& name : fields.fieldNamesOf(*object)) matches.fields.insert(std::move(name));
        }
    }
    if (!lacking.empty()) matches.className = *lacking.begin();
}

/// The walk looks into each holder after this has changed it, and so never enters what was removed.
void removeObjects(const Registry& registry, const Document& document, const ObjectSet& chosen, FieldEditor& fields) {
    const auto isChosen = [&](const Object& object) { return chosen.contains(&storedFor(object)); };
    const auto chosenIn = [&](const Object& holder) -> Ref<Object> {
        for (const Reference& reference : referencesOf(registry, holder)) {
            if (isChosen(*reference.object)) return reference.object;
        }
        return nullptr;
    };
    forEachObject(registry, document.root, [&](const Ref<Object>& holder) {
        if (const Ref<Node> parent = as<Node>(holder)) removeChildrenIf(*parent, isChosen);
        if (!chosenIn(*holder)) return;
        fields.dropObjects(*holder, isChosen);
        const Ref<Object> held = chosenIn(*holder);
        if (!held) return;
        const std::string what = classNameOf(registry, *held) + " " + inQuotes(namesOf(document).shown(held->name));
        const std::string where = classNameOf(registry, *holder);
        throw Error(ErrorCode::Unsupported,
                    "--remove cannot take " + what + " out of " +
                        (holder->provenance.remnant ? "the unknown content of " + where + makeClassKnown : where));
    });
}

void requireClearMatch(const char* option, const std::string& name, const Matches& matches) {
    if (matches.fitsExactly && matches.fitsByBrackets)
        refuseEdit(option, name, "is one object's name, and as a pattern fits others; write \\[ for a plain bracket");
    if (matches.isMade || !matches.className.empty()) return;
    const std::string nearest = nearestMatch(name, listOf(matches.candidates));
    refuseEdit(option, name,
               "matches no object; " +
                   (nearest.empty() ? "osgserial tree shows the names" : "did you mean " + inQuotes(nearest) + "?"));
}

void requirePathMatch(const PathChange& change, const Matches& matches) {
    if (matches.isMade) return;
    if (!matches.className.empty())
        refuseEdit("--repath", change.from, "matches only embedded images; convert with --images external first");
    if (matches.candidates.empty()) refuseEdit("--repath", change.from, "matches nothing, since no file is named");
    const auto hasIt = [&](const std::string& name) { return name.find(change.from) != std::string::npos; };
    const auto near = std::ranges::find_if(matches.candidates, hasIt);
    refuseEdit("--repath", change.from,
               "matches no file name from its start to a slash or its end, where * stands for anything; one name is " +
                   inQuotes(near != matches.candidates.end() ? *near : *matches.candidates.begin()));
}

}  // namespace

void Matches::add(const Matches& other) {
    isMade |= other.isMade;
    fitsNodes |= other.fitsNodes;
    fitsExactly |= other.fitsExactly;
    fitsByBrackets |= other.fitsByBrackets;
    if (className.empty()) className = other.className;
    if (isMade) return;
    candidates.insert(other.candidates.begin(), other.candidates.end());
    fields.insert(other.fields.begin(), other.fields.end());
}

NamedEditor::NamedEditor(const Registry& registry, const NamedEdits& edits)
    : registry_(registry), edits_(edits), matches_(edits.remove.size() + edits.set.size() + edits.repath.size()) {
    if (std::ranges::count(edits.remove, "") > 0) refuseEdit("--remove", "", "needs a name");
    if (std::ranges::count(edits.set, "", &Assignment::name) > 0) refuseEdit("--set", "", "needs a name");
    for (const auto& [from, to] : edits.repath) {
        if (from.empty()) refuseEdit("--repath", from, "needs an old name; *=FOLDER/* puts a folder before every name");
        if (std::ranges::count(to, '*') > std::ranges::count(from, '*'))
            refuseEdit("--repath", from, "has fewer * than " + inQuotes(to));
        if (std::ranges::count(edits.repath, from, &PathChange::from) > 1)
            refuseEdit("--repath", from, "is given twice");
    }
}

bool NamedEditor::apply(Document& document, Root root) {
    if (matches_.empty()) return false;
    std::vector<Matches> found(matches_.size());
    auto matches = found.begin();

    // All are chosen first, so that every name means the scene as it was.
    const Selector scene(registry_, document);
    ObjectSet removed;
    for (const std::string& name : edits_.remove) chooseForRemoval(registry_, scene, name, *matches++, removed);
    const auto firstAssignment = matches;
    std::vector<std::vector<Ref<Object>>> assigned;
    for (const Assignment& each : edits_.set) assigned.push_back(scene.select(each.name, *matches++));
    const bool losesRoot = document.root && removed.contains(&storedFor(*document.root));
    if (losesRoot && root == Root::Refuse)
        throw Error(
            ErrorCode::Misuse,
            "--remove matches the root, so nothing would be left; name what lies below it, or leave this file out");

    newFileNames_.merge(repath(registry_, document, scene.all(), edits_.repath, {matches, found.end()}));
    FieldEditor fields(registry_, document);
    matches = firstAssignment;
    for (std::size_t i = 0; i < assigned.size(); ++i)
        assignTo(assigned[i], edits_.set[i], registry_, fields, *matches++);
    if (losesRoot) document.root = make<Group>();
    if (!removed.empty()) removeObjects(registry_, document, removed, fields);

    for (std::size_t i = 0; i < found.size(); ++i) matches_[i].add(found[i]);
    return std::ranges::any_of(found, &Matches::isMade);
}

void NamedEditor::add(const NamedEditor& other) {
    for (std::size_t i = 0; i < matches_.size(); ++i) matches_[i].add(other.matches_[i]);
}

void NamedEditor::requireMatches() const {
    auto next = matches_.begin();
    for (const std::string& name : edits_.remove) {
        const Matches& matches = *next++;
        requireClearMatch("--remove", name, matches);
        if (!matches.fitsNodes || matches.className.empty()) continue;
        refuseEdit("--remove", name,
                   "matches nodes in one file, and only an " + matches.className + " in another; say which, as in " +
                       inQuotes("osg::Node:" + name));
    }
    for (const auto& [name, field, value] : edits_.set) {
        const Matches& matches = *next++;
        requireClearMatch("--set", name, matches);
        if (matches.isMade) continue;
        refuseEdit("--set", name,
                   "matches no object with a field " + inQuotes(field) + "; " +
                       suggestChoice(field.substr(0, field.find('[')), listOf(matches.fields)));
    }
    for (const PathChange& change : edits_.repath) requirePathMatch(change, *next++);
}

}  // namespace osgserial::edit
