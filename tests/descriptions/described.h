#pragma once

#include <osgserial/core/text.h>
#include <osgserial/wrappers/descriptions.h>

#include "support/scenes.h"

namespace osgserial::test {

/// The classes' text starts on line 2 of `my.classes`.
inline std::vector<ClassDescription> described(const std::string& classes) {
    return parseClasses("osgserial-classes 1\n" + classes, "my.classes");
}

inline Registry registryWith(const std::string& classes, Registry registry = standardRegistry()) {
    const std::vector<Diagnostic> warnings = addClasses(registry, described(classes));
    CHECK(warnings.empty());
    return registry;
}

inline Document sceneOf(const Registry& registry, const std::string& body) {
    return readDocument(registry, asBytes(textFile(body)));
}

inline std::string saved(const Registry& registry, const Document& document, const WriteOptions& options) {
    return std::string(asText(writeToMemory(registry, document, options)));
}

/// The scene as text after a trip through the format, with single spaces and without the header.
inline std::string textAfter(const Registry& registry, const Document& document, const WriteOptions& options) {
    const std::string text =
        saved(registry, readDocument(registry, asBytes(saved(registry, document, options))), {.format = "osgt"});
    const std::vector<std::string_view> words = split(std::string_view(text).substr(text.find("\n\n")), " \n");
    return join({words.begin(), words.end()}, " ");
}

}  // namespace osgserial::test
