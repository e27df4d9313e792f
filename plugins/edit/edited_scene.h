#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/texture.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <typeinfo>
#include <unordered_map>

#include <osgserial/editing/editor.h>

namespace osgserial::edit {

/// Whether the object is of that very class, and not of one derived from it or a stand-in.
template <class Class>
bool isExactly(const Object& object) {
    return typeid(object) == typeid(Class) && !object.described && !object.provenance.standsFor;
}

inline bool usesMipmaps(const Texture& texture) {
    return texture.minFilter != GlEnum::Linear && texture.minFilter != GlEnum::Nearest;
}

/// The root as a node, or a stand-in if it is of an unknown class. Throws Error if it is neither.
Ref<Node> rootNodeOf(const Document& document);

/// Whether one file is damaged or unreadable, and not a secret, a permission or a limit at fault.
bool isFaultOfFile(const Error& error);

/// `"a.osgb" and 2 more`. There must be one.
std::string someOf(const std::set<std::string>& names);

/// Counts what an operation leaves as it is, for one warning.
class Skipped {
public:
    void add(const std::string& kind) { ++counts_[kind]; }
    /// `not smoothed: damaged meshes (2)`
    void report(const std::string& heading, const Context& context) const;

private:
    std::map<std::string, std::size_t> counts_;
};

/// For each object, those that refer to it, once for each reference.
using Holders = std::unordered_map<const Object*, std::vector<const Object*>>;

template <class Holder>
bool isHeldOnlyBy(const Holders& holders, const Object& object) {
    const auto found = holders.find(&object);
    return found != holders.end() && std::ranges::all_of(found->second, [](const Object* holder) {
               return dynamic_cast<const Holder*>(holder) != nullptr;
           });
}

/// The picture of an image, wherever the scene keeps it.
struct DecodedImage {
    Ref<Image> pixels;  ///< For reading only: it may be the image itself. Null if there are none to be had.
    std::string codec;  ///< What they were decoded by, if anything.
};

/// A document that is being edited.
class EditedScene {
public:
    EditedScene(Document& edited, const Context& given) : document(edited), context(given) {}

    /// Every object of that type, once, parents first.
    template <class T>
    std::vector<Ref<T>> all() const {
        std::vector<Ref<T>> found;
        forEachObject(context.registry, document.root, [&](const Ref<Object>& object) {
            if (Ref<T> typed = as<T>(object)) found.push_back(std::move(typed));
        });
        return found;
    }

    Holders holders() const;

    /// The meshes whose arrays are theirs to change. Other drawables with a surface go to `skipped`.
    std::vector<Ref<Geometry>> plainMeshes(Skipped& skipped) const;

    DecodedImage pictureOf(const Ref<Image>& image) const;

    /// An embedded schema has to list the classes that the scene has now.
    void refreshSchema() const;

    Document& document;
    const Context& context;
};

}  // namespace osgserial::edit
