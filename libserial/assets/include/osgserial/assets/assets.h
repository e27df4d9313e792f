#pragma once

// Moving a scene's images and fonts into it, out of it, or along with it. Names in the scene stay relative.

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/error.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/writing.h>

#include <filesystem>
#include <functional>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct AssetOptions {
    FileFinder finder;  ///< FileFinder::of() the scene's document, whose sources open encrypted files.
    /// Take in files that lie outside the finder's folders. Otherwise such a file is an error.
    bool allowOutside = false;
    Limits limits = {};
    std::function<void(const Warning&)> onWarning = {};
    /// For a scene that is converted along with all else below this folder. The files there need no copy, and
    /// side files are named after their content, since other scenes put theirs in the same place.
    std::optional<std::filesystem::path> tree = {};
};

enum class EmbedAs {
    File,    ///< The file's own bytes. OpenSceneGraph shows these from binary only.
    Pixels,  ///< Decoded, where a codec knows the file.
};

/// Puts external images into the scene. One whose file is missing keeps its reference, with a warning.
void embedImages(const Registry& registry, const Ref<Object>& root, EmbedAs form, const AssetOptions& options);

/// Turns embedded images into references, and adds their files to `sideFiles`, with names that are free in `folder`. An
/// embedded file keeps its bytes. Pixels become PNG or DDS, or stay, with a warning, if neither holds them exactly.
void externaliseImages(const Registry& registry, const Ref<Object>& root, const std::filesystem::path& folder,
                       std::vector<SideFile>& sideFiles, const AssetOptions& options);

/// Where a file is found otherwise than as it is named, changes the name to the one by which OpenSceneGraph finds it
/// too. An image's or font's name that differs only in its encoding keeps its bytes, by which its copy is called.
void repairNames(const std::vector<FileReference>& references, const FileFinder& finder);

/// Adds the images and fonts that the scene names to `sideFiles`. A name is changed only if it needs repair, or would
/// not lead to its copy in `folder`. In a `tree`, the names of other scenes are left to whoever converts those.
void copyAssets(const Registry& registry, const Ref<Object>& root, const std::filesystem::path& folder,
                std::vector<SideFile>& sideFiles, const AssetOptions& options);

}  // namespace osgserial
#pragma GCC visibility pop
