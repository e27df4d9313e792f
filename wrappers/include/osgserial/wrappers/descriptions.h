#pragma once

// Classes without C++: wrappers that are filled at run time, from text. See docs/class-descriptions.md.

#include <osgserial/core/error.h>
#include <osgserial/core/versions.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

struct FieldDescription {
    std::string name;
    /// As a description spells it: `float`, `list vec3f`, `enum { BLUE 0 RED 1 }`, `user { int endl }`.
    std::string type;
    VersionRange versions = {};
    std::string defaultValue = {};  ///< As .osgt spells it. Empty for zero, an empty list or the identity matrix.
    std::size_t line = 0;
};

/// A value that a class's constructor gives to a field of another link.
struct InheritedDefault {
    std::string field;  ///< `NodeMask`, or `osg::Node/NodeMask`.
    std::string value;  ///< As .osgt spells it.
    std::size_t line = 0;
};

struct ClassDescription {
    std::string name;
    std::string chain;      ///< As ObjectWrapper::chain.
    std::string base = {};  ///< The class that it behaves as. Empty for the most derived one of the chain.
    bool isAbstract = false;
    std::string domain = {};
    int domainVersion = 0;  ///< Raised to the newest version that a field needs.
    std::vector<FieldDescription> fields = {};
    std::vector<InheritedDefault> defaults = {};
    std::string file = {};  ///< With `line`, for messages.
    std::size_t line = 0;
};

/// Throws Error, with `fileName` and the line, for a mistake.
std::vector<ClassDescription> parseClasses(std::string_view text, const std::string& fileName = {});
std::vector<ClassDescription> readClasses(const std::filesystem::path& file);
/// The text that parseClasses() reads.
std::string toText(std::span<const ClassDescription> classes);

/// Registers the classes, which may come in any order. Wrappers in C++ that they derive from must be there already.
/// Returns a warning for each class that stays unknown because a user field has no layout, and for each associate that
/// has no wrapper. A mistake throws Error, with its file and line, and leaves the registry as it was.
std::vector<Diagnostic> addClasses(Registry& registry, std::span<const ClassDescription> classes);

}  // namespace osgserial
#pragma GCC visibility pop
