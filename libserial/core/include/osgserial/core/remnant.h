#pragma once

#include <osgserial/core/object.h>

#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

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
};

/// An object whose class has no wrapper. Whatever it holds is in `provenance.remnant`.
struct UnknownObject : Object {
    std::string className;
    std::vector<Ref<Object>> weakStandIns;  ///< What weak references of another type point to, in place of this.
};

}  // namespace osgserial
#pragma GCC visibility pop
