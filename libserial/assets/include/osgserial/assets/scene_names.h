#pragma once

// In a folder, a file's name says whether it is a scene. Its content could not: metadata.xml starts as an .osgx does.

#include <osgserial/core/format.h>
#include <osgserial/core/name_encoding.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

struct SceneName {
    std::string_view stem;  ///< The name, with its folders, without the extension and a .gz or .zst after that.
    const Format* format = nullptr;
};

/// Empty if the extension is no format's.
std::optional<SceneName> parseSceneName(const Registry& registry, std::string_view name);

/// Whether it names one of OpenSceneGraph's own files, and not a model in an exchange format.
bool isTileName(const Registry& registry, std::string_view name);

/// A file's path in UTF-8. Its parts that are not UTF-8 already are taken to be spelled as the names in scenes are.
std::string shownPath(const std::filesystem::path& path, const NameEncoding& names);

/// Whether the file is named after its content, as the copies of embedded images beside a text scene are.
bool isImageCopy(const std::filesystem::path& file, Sources& sources);

}  // namespace osgserial
#pragma GCC visibility pop
