#pragma once

#include <osgserial/core/files.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>

#include "tools/command_support.h"

/// Runs the rest of the test once for each file in samples/. Together they hold nearly every class.
#define EACH_LEGACY_SAMPLE \
    GENERATE(std::string("nodes.osg"), std::string("state.osg"), std::string("motion.osg"), std::string("terrain.osg"))

namespace osgserial::test {

inline std::string legacySample(const std::string& name) {
    return std::string(asText(readFile(sourceFolder() / "tests/legacy/samples" / name)));
}

/// The root of a file that must read without a warning.
template <class T>
Ref<T> legacyRoot(std::string_view file) {
    Warnings warnings;
    Ref<T> root = as<T>(parse(file, {.onWarning = warnings.collector()}).root);
    CHECK(warnings.lines == std::vector<std::string>());
    REQUIRE(root);
    return root;
}

template <class T>
std::vector<T> elementsIn(const Ref<Array>& array) {
    const auto typed = as<ArrayOf<T>>(array);
    REQUIRE(typed);
    return typed->elements;
}

}  // namespace osgserial::test
