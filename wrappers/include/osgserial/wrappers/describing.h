#pragma once

// Descriptions that come from an application's own wrappers for OpenSceneGraph. See docs/adapter.md. Both calls throw
// Error.

#include <osgserial/wrappers/descriptions.h>

#include <filesystem>
#include <functional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Loads the libraries and the real OpenSceneGraph into this process, for good, and describes the classes that have a
/// wrapper there and none in `registry`. It needs the module that comes with the adapter.
std::vector<ClassDescription> describeLibraries(const Registry& registry,
                                                const std::vector<std::filesystem::path>& libraries,
                                                const std::function<void(const Warning&)>& onWarning = {});

/// Writes the file. If it exists, its layouts, its higher domain versions and its other classes stay. Returns the
/// warnings of addClasses(), which name the fields that still need a layout.
std::vector<Diagnostic> saveDescriptions(const Registry& registry, std::vector<ClassDescription> classes,
                                         const std::filesystem::path& file);

}  // namespace osgserial
#pragma GCC visibility pop
