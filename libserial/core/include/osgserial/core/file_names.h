#pragma once

#include <osgserial/core/bytes.h>

#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;
struct Image;

/// A name from a scene, whose folders may be divided by either slash, reduced to its last part and made safe as a
/// file name on any system.
std::string safeFileName(std::string_view name);

/// The name with `/` for each `\`.
std::string withSlashes(std::string_view name);

/// The extension of such a name, in lower case and without the dot.
std::string extensionOf(std::string_view name);

/// The name with a checksum of `content` before the extension, so that different contents get different files.
std::string nameWithChecksum(std::string_view fileName, ByteView content);

/// A safe name for saving an image file that a scene calls `name`, with an extension that fits its content.
std::string imageFileName(const Registry& registry, std::string_view name, ByteView file);

/// The name of the copy of an embedded file that text and XML point OpenSceneGraph to.
std::string sideFileName(const Registry& registry, const Image& image);

/// Whether the name starts from a root, a drive or a URL's scheme, on any system.
bool isAbsoluteName(std::string_view name);

}  // namespace osgserial
#pragma GCC visibility pop
