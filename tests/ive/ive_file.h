#pragma once

// Builds .ive files of any version and byte order from a spelling of their values:
//
//     #1001 -1 7      32 bits: a tag in hexadecimal, or a number
//     1b 7s           8 and 16 bits
//     1.5f 1.5d       a float and a double
//     f3 d16          that many floats or doubles, each unlike the one before
//     'text' name     a string, and a new name
//     @               a new ID, from 0
//     ( a | b )       a list, after its count
//     [12 a] [-12 a]  from version 12, and before it
//     +Node           one of the parts in ive_file.cpp

#include <string>
#include <string_view>
#include <vector>

#include "tools/command_support.h"

namespace osgserial::test {

struct IveForm {
    int version = 45;
    bool isBigEndian = false;
    bool isCompressed = false;
};

std::string iveFile(std::string_view root, const IveForm& form = {});

/// A node with a state set that has these attributes, each followed by its flags.
std::string iveNodeWith(const std::string& attributes, const std::string& textureAttributes = {});

struct IveSample {
    std::string name;
    std::string root;
};

/// Together they hold every record that OpenSceneGraph can read, and every field that depends on the version.
const std::vector<IveSample>& iveSamples();

/// The root of a file that must read without a warning.
template <class T>
Ref<T> iveRoot(std::string_view root, const IveForm& form = {}) {
    Warnings warnings;
    Ref<T> object = as<T>(parse(iveFile(root, form), {.onWarning = warnings.collector()}).root);
    CHECK(warnings.lines == std::vector<std::string>());
    REQUIRE(object);
    return object;
}

}  // namespace osgserial::test
