#pragma once

// A picture of a scene, as `osgserial render` draws it. It needs no display:
//
//     savePicture(registry, *render(registry, readDocument(registry, "tile.osgb")), "tile.png");
//
// Starting OpenGL takes longer than drawing most scenes, so for several pictures use a Canvas.

#include <osgserial/core/document.h>
#include <osgserial/rendering/canvas.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Textures and pages are looked for from the document's folder, and opened with its keys. `onWarning` is told what
/// cannot be drawn. Throws Error.
Ref<Image> render(const Registry& registry, const Document& document, const RenderOptions& options = {},
                  const std::function<void(const Warning&)>& onWarning = {});

/// The same for a scene that came from no file. Names in it start from the current folder.
Ref<Image> render(const Registry& registry, const Ref<Node>& root, const RenderOptions& options = {},
                  const std::function<void(const Warning&)>& onWarning = {});

/// A picture as a PNG file's bytes, without alpha if all of it is opaque.
Bytes encodePicture(const Registry& registry, const Image& picture);

/// Saves that file. Given the document's sources, it replaces none of them, and is no more readable than any.
void savePicture(const Registry& registry, const Image& picture, const std::filesystem::path& path,
                 const std::shared_ptr<Sources>& sources = {});

}  // namespace osgserial
#pragma GCC visibility pop
