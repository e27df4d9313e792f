#pragma once

// What to ask before reading a folder as a whole.

#include <osgserial/core/encryption.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// Opens a few of the encrypted files among the first `most` below `folder`. So a wrong secret is one Error, and the
/// keyring knows the sealed folders before it meets a file that is no part of its own.
void openSealedFolders(const std::filesystem::path& folder, const std::shared_ptr<Keyring>& keys,
                       const Limits& limits = {}, std::size_t most = SIZE_MAX);

/// The Error for a folder of which an unfinished edit in place has changed some files; empty if none has. That edit
/// may be one of a folder above.
std::optional<Error> unfinishedEditIn(const std::filesystem::path& folder);

}  // namespace osgserial
#pragma GCC visibility pop
