#pragma once

#include "support/scenes.h"

namespace osgserial::test {

/// A document whose root, with UniqueID 1, has these fields in text.
inline Document recordOf(const std::string& className, const std::string& fields, int version = defaultFileVersion) {
    Warnings warnings;
    const std::string file = textFile(className + " { UniqueID 1 " + fields + " }", version);
    Document document = parse(file, {.onWarning = warnings.collector()});
    CAPTURE(warnings.lines);
    CHECK(warnings.lines.empty());
    return document;
}

template <class T>
Ref<T> objectOf(const std::string& className, const std::string& fields, int version = defaultFileVersion) {
    Ref<T> object = as<T>(recordOf(className, fields, version).root);
    REQUIRE(object);
    return object;
}

}  // namespace osgserial::test
