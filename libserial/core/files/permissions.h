#pragma once

// Keeps an output from being more readable than its sources, or than the file that it replaces.

#include <osgserial/core/files.h>
#include <osgserial/platform/file.h>

namespace osgserial {

/// Gives `file` the owner, group, mode and extended attributes of `original`. Throws Error if the system refuses.
void adoptAttributes(const File& file, const std::filesystem::path& original);

/// `full` without the rights of those outside `audience`.
std::filesystem::perms permissionsFor(const Audience& audience, std::filesystem::perms full);

/// Takes all rights from those outside `audience`. With `mayChangeGroup`, the file first joins the audience's group.
void restrictTo(const Audience& audience, const File& file, bool mayChangeGroup);

}  // namespace osgserial
