#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/registry.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct ExtractedFile {
    enum class Form {
        Original,  ///< The bytes that the scene holds.
        Encoded,   ///< Pixels, in an image file that gives them back exactly.
        Raw,       ///< Pixels that no image file holds exactly, as the scene has them.
    };

    std::filesystem::path file;
    std::string kind;  ///< `image` or `shader`.
    Form form = Form::Original;
    std::uint64_t bytes = 0;
    std::string path;  ///< Of its object; see ObjectIndex::pathOf().
};

/// Saves the images and shaders that are inside a scene into `folder`, which is made if need be. No file is replaced:
/// a name that is taken by other content gets a checksum. Returns one entry for each object. Throws Error.
std::vector<ExtractedFile> extractFiles(const Registry& registry, const Document& document,
                                        const std::filesystem::path& folder);

}  // namespace osgserial
#pragma GCC visibility pop
