#pragma once

// What the system keeps about a file besides its bytes.

#include <osgserial/core/files.h>

#include <osgserial/core/file_descriptor.h>

namespace osgserial {

std::optional<FileVersion> versionOf(const FileDescriptor& file);

/// Throws Error if a file that is being read no longer has the version that it had when it was opened.
void requireVersion(const FileDescriptor& file, const std::optional<FileVersion>& version,
                    const std::filesystem::path& path);

/// Gives `file` the owner, group, mode and extended attributes of `original`. Throws Error if the system refuses.
void adoptAttributes(const FileDescriptor& file, const std::filesystem::path& original);

/// The mode to create a file with, so that it is never open to others than `audience`; `full` is that for everyone.
mode_t modeFor(const Audience& audience, mode_t full);

/// Takes all rights from those outside `audience`. With `mayChangeGroup`, the file first joins the audience's group.
void restrictTo(const Audience& audience, const FileDescriptor& file, bool mayChangeGroup);

}  // namespace osgserial
