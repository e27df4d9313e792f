#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/meaning/unknown_classes.h>

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// All that may be strings in the object's unknown content, in any encoding. Its own name is left out, since nodes are
/// often named after files that they do not load.
std::set<std::string> unknownStringsOf(const Object& object);

/// True of `tile.osgb`, and not of `version 1.5`.
bool hasFileExtension(std::string_view name);

/// A string inside an object of an unknown class that leads to a file. Unlike a FileReference it cannot be changed.
struct UnknownReference {
    std::string className;
    std::string name;  ///< After the folder that another string of the object gives, if it takes one.
    std::filesystem::path file;
};

/// The class may load others too, by names that it works out.
std::vector<UnknownReference> unknownReferencesOf(const UnknownObjects& objects, const FileFinder& finder);

/// Those of all its unknown nodes.
std::vector<UnknownReference> unknownReferencesOf(const Document& document);

}  // namespace osgserial
#pragma GCC visibility pop
