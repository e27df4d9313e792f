#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/name_encoding.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>

#include <string>
#include <unordered_map>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Every object of a graph, with the shortest path to it. A stand-in counts as the object that it stands for.
class ObjectIndex {
public:
    ObjectIndex(const Registry& registry, const Document& document);

    const Registry& registry() const { return registry_; }
    /// Null for a file that holds nothing.
    Ref<Object> root() const { return objects_.empty() ? nullptr : objects_.front(); }
    /// Those nearest to the root come first.
    const std::vector<Ref<Object>>& objects() const { return objects_; }

    template <class T>
    std::vector<const T*> all() const {
        std::vector<const T*> found;
        for (const Ref<Object>& object : objects_) {
            if (const auto* typed = dynamic_cast<const T*>(object.get())) found.push_back(typed);
        }
        return found;
    }

    /// The places that hold it. Being the root is one.
    std::size_t usesOf(const Object& object) const { return entryOf(object).uses; }
    std::string classOf(const Object& object) const;
    /// As UTF-8, by the NameEncoding that the document was read with.
    std::string nameOf(const Object& object) const;
    /// The same for any name from the scene, and with quotes for a message.
    std::string shown(std::string_view name) const { return names_.shown(name); }
    std::string quoted(std::string_view name) const { return inQuotes(shown(name)); }
    /// `osg::Geode "pier"`
    std::string labelOf(const Object& object) const;
    /// `/Children[2]/Drawables[0]`. A very long one loses its start.
    std::string pathOf(const Object& object) const;

private:
    struct Entry {
        const Object* holder = nullptr;
        Reference reference;
        std::size_t uses = 0;
    };

    const Entry& entryOf(const Object& object) const;

    const Registry& registry_;
    NameEncoding names_;
    std::vector<Ref<Object>> objects_;
    std::unordered_map<const Object*, Entry> entries_;
};

}  // namespace osgserial
#pragma GCC visibility pop
