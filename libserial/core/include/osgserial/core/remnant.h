#pragma once

#include <osgserial/core/object.h>

#include <string>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct RemnantOrigin;

/// Content that no wrapper describes, as its file spelled it, with the objects found inside it.
struct Remnant {
    /// Unparsed content, then the object that follows it, if any.
    struct Piece {
        std::string content;
        Ref<Object> object;
        bool isImageRecord = false;
    };

    /// Only an iterator of this dialect can write the content back in place. Other files carry it in their annex.
    std::string dialect;
    std::vector<Piece> pieces;
    /// The file version and the domains that it was written with. Null: it fits any.
    std::shared_ptr<const RemnantOrigin> origin = {};
};

/// An object whose class has no wrapper. Whatever it holds is in `provenance.remnant`. It shows its `name`, but is
/// read-only: writing refuses any change, except to the known objects inside.
struct UnknownObject : Object {
    std::string className;
    std::vector<Ref<Object>> weakStandIns;  ///< What weak references of another type point to, in place of this.
};

/// What a field of type T holds in place of an object that is no T. Writing refuses any change to it.
template <class T>
Ref<T> makeStandIn(const Ref<Object>& original) {
    Ref<T> standIn = make<T>();
    if (as<UnknownObject>(original)) standIn->name = original->name;
    standIn->provenance.standsFor = original;
    return standIn;
}

}  // namespace osgserial
#pragma GCC visibility pop
