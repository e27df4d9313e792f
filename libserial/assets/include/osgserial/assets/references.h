#pragma once

#include <osgserial/core/object.h>

#include <string>
#include <typeinfo>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;
struct Document;

/// A place where a scene names another file.
struct FileReference {
    enum class Kind { Image, Font, Scene };

    Kind kind = Kind::Image;
    Ref<std::string> name;  ///< The member itself: assign to it to point the scene elsewhere. Never empty.
    Ref<Object> owner;      ///< The object that it is a member of.

    /// The name after the DatabasePath of a PagedLOD or ProxyNode: what a reader looks for.
    std::string fullName() const;
    /// Makes it that. A DatabasePath first moves into each of the node's names, so that the others lead where they did.
    void setFullName(std::string fullName) const;
};

/// Remembers the objects that can name a file. Fed by ReadOptions::onObject, it knows a scene's references without a
/// walk.
class FileReferenceIndex {
public:
    /// False if no object of its class names a file.
    bool add(const Ref<Object>& object);
    /// As they are now, in the order that their objects were added.
    std::vector<FileReference> references() const;
    /// Those may name files too; see unknown_references.h.
    bool hasUnknownObjects() const { return hasUnknownObjects_; }

private:
    bool hasUnknownObjects_ = false;
    std::vector<Ref<Object>> owners_;
    std::vector<const std::type_info*> typesWithoutNames_;
};

/// The references of every object in the graph, in file order.
std::vector<FileReference> fileReferencesOf(const Registry& registry, const Ref<Object>& root);

/// Keeps outputs from replacing the files that a scene names, even those that are not read.
void protectNamedFiles(const Document& document, const std::vector<FileReference>& references);

}  // namespace osgserial
#pragma GCC visibility pop
