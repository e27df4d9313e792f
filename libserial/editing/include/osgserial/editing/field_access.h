#pragma once

// Any field of any class that has a wrapper, by its name in files. Both calls throw Error.
//
//     setField(registry, *lod, "RangeList[1]", "100 500");
//     getField(registry, *lod, "RangeList");  // 2 { 0 100 100 500 }
//
// `field` may end in positions, as a comparison shows them. Pass the object's document, if it has one: the fields are
// then those of its versions, and strings are converted between UTF-8 and the encoding of its names.

#include <osgserial/core/document.h>

#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// The value as an .osgt spells it, on one line. An object in it is its class and an ID, `osg::StateSet#7`, and a
/// field that is not set is `NULL`.
std::string getField(const Registry& registry, const Object& object, std::string_view field,
                     const Document& document = {});

/// Takes what getField() returns, a string without its quotes, or the entries of a list without the rest. After an
/// Error the object is as it was.
void setField(const Registry& registry, Object& object, std::string_view field, std::string_view value,
              const Document& document = {});

}  // namespace osgserial
#pragma GCC visibility pop
