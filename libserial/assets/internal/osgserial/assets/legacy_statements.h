#pragma once

// Statements of legacy .osg that the scene has no place for. They stay in an object's Remnant, so other formats carry
// them in the annex, and .osg output has them again.

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/image.h>

#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

inline constexpr std::string_view legacyDialect = "osg";

/// The name of the image, if there is one, ends the statement.
void keepAside(Object& holder, std::string statement, Ref<Image> image = nullptr);

/// An image that is only the name of its file.
Ref<Image> externalImage(std::string fileName);

/// Reading .osg or .ive, OpenSceneGraph leaves a texture without an image if the file is missing. So such a name is
/// kept aside, with the warning that this returns. Without a finder, nothing is missing.
std::optional<std::string> warningIfMissing(const Image& image, const std::optional<FileFinder>& finder);

}  // namespace osgserial
#pragma GCC visibility pop
