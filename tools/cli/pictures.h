#pragma once

// What the commands that draw have in common.

#include "gl/frame.h"
#include "scene_input.h"
#include "terminal.h"

namespace osgserial {
struct Image;
}

namespace osgserial::cli {

/// `path` is a file or a folder. The files that the scene names are read as it was. `reader` must outlive the result.
gl::SceneSource sceneSourceOf(const Registry& registry, const SceneInput& reader, const std::string& path,
                              const Document& document, const WarningSink& onWarning);

/// As a PNG file, or to standard output. RGBA pixels that are all opaque are saved without alpha.
void savePicture(const Registry& registry, const Image& picture, const std::string& path, const FileOptions& options);

/// For a picture of what these sources hold.
inline FileOptions pictureOptionsFor(const std::shared_ptr<Sources>& sources) {
    return {sources, sources->audienceOfPlainOutput()};
}

}  // namespace osgserial::cli
