#pragma once

#include <osgserial/core/name_encoding.h>
#include <osgserial/editing/named_editor.h>

#include <unordered_set>

namespace osgserial::edit {

/// The objects of a scene, for choosing among them by a name as NamedEdits spells one.
class Selector {
public:
    Selector(const Registry& registry, const Document& document);

    const std::vector<Ref<Object>>& all() const { return objects_; }
    /// In the order of the file. Notes how they fit in `matches`.
    std::vector<Ref<Object>> select(const std::string& pattern, Matches& matches) const;
    /// Also true for an object of an unknown class that lies where a node can.
    bool isNode(const Object& object) const;

private:
    bool isOfClass(const Object& object, std::string_view className) const;
    std::string nameOf(const Object& object) const;

    const Registry& registry_;
    const NameEncoding names_;
    std::vector<Ref<Object>> objects_;
    std::unordered_set<const Object*> unknownNodes_;
};

}  // namespace osgserial::edit
