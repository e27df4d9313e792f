#include "selection.h"

#include <osgserial/core/object_walk.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/wildcards.h>
#include <osgserial/scene/node.h>

#include <algorithm>

#include "field_text.h"

namespace osgserial::edit {
namespace {

/// `osg::Material:Red*` in its two parts. The name is `*` if only a class is given.
struct ClassAndName {
    explicit ClassAndName(const std::string& pattern) {
        const std::size_t scope = pattern.find("::");
        if (scope == std::string::npos) return;
        std::size_t end = scope;
        while (end != std::string::npos && pattern.compare(end, 2, "::") == 0) end = pattern.find(':', end + 2);
        className = pattern.substr(0, end);
        if (end != std::string::npos) name = pattern.substr(end + 1);
    }

    std::string className;
    std::string name = "*";
};

}  // namespace

Selector::Selector(const Registry& registry, const Document& document)
    : registry_(registry), names_(namesOf(document)) {
    forEachObject(registry, document.root, [&](const Ref<Object>& object) { objects_.push_back(object); });
    if (std::ranges::none_of(objects_, [](const Ref<Object>& each) { return bool(as<UnknownObject>(each)); })) return;
    unknownNodes_.insert(objects_.front().get());
    for (const Ref<Object>& holder : objects_) {
        for (const auto& [object, field, position] : referencesOf(registry, *holder)) {
            if (field.empty() || field == "Children" || field == "Drawables") unknownNodes_.insert(object.get());
        }
    }
}

bool Selector::isNode(const Object& object) const {
    if (dynamic_cast<const UnknownObject*>(&object) != nullptr) return unknownNodes_.contains(&object);
    return dynamic_cast<const Node*>(&object) != nullptr;
}

bool Selector::isOfClass(const Object& object, std::string_view className) const {
    if (className == "osg::Object" || (className == "osg::Node" && isNode(object))) return true;
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&object)) return unknown->className == className;
    // A chain may leave out a base: that of PagedLOD has no Group.
    const RegisteredClass* named = registry_.findClass(className);
    if (named != nullptr && !named->wrapper->isDescribed && named->wrapper->isInstance(object)) return true;
    const RegisteredClass* registered = registry_.findClass(object);
    return registered != nullptr && std::ranges::any_of(registered->chain, [&](const Associate& link) {
               return link.wrapper->name == className;
           });
}

std::string Selector::nameOf(const Object& object) const { return names_.toUtf8(object.name).value_or(object.name); }

std::vector<Ref<Object>> Selector::select(const std::string& pattern, Matches& matches) const {
    const auto fits = [&](const std::string& wanted, const Object& object) {
        const std::string name = nameOf(object);
        const bool isExact = name == wanted || object.name == wanted;
        const bool isByPattern = !isExact && matchesWildcards(wanted, name);
        matches.fitsExactly |= isExact;
        matches.fitsByBrackets |= isByPattern && wanted.find('[') != std::string::npos;
        return isExact || isByPattern;
    };
    const ClassAndName parts(pattern);
    std::vector<Ref<Object>> selected;
    std::ranges::copy_if(objects_, std::back_inserter(selected), [&](const Ref<Object>& object) {
        return fits(pattern, *object) || (isOfClass(*object, parts.className) && fits(parts.name, *object));
    });
    if (!selected.empty()) return selected;

    std::set<std::string> candidates;
    for (const Ref<Object>& object : objects_) {
        const std::string name = object->name.empty() ? "" : nameOf(*object);
        if (!name.empty()) candidates.insert(name);
        if (parts.className.empty()) continue;
        candidates.insert(classNameOf(registry_, *object) + (parts.name == "*" ? "" : ":" + name));
    }
    const std::string nearest = nearestMatch(pattern, {candidates.begin(), candidates.end()});
    if (!nearest.empty()) matches.candidates.insert(nearest);
    return {};
}

}  // namespace osgserial::edit
