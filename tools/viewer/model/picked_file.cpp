#include "viewer/model/picked_file.h"

#include <osgserial/core/name_encoding.h>
#include <osgserial/core/text.h>

#include <filesystem>

#include "common/terminal.h"

namespace osgserial::viewer {
namespace {

/// A page of a tileset is no file. It holds a node for each content, which is called after its file.
std::filesystem::path fileHolding(const Pick& pick, const Document& scene) {
    if (scene.format != "3dtiles") return pick.file;
    for (const Node* node : pick.path) {
        std::filesystem::path content = std::filesystem::path(scene.folder) / node->name;
        if (std::error_code error; std::filesystem::is_regular_file(content, error)) return content;
    }
    return pick.file;
}

}  // namespace

std::string nameOfPickedFile(const Pick& pick, const SceneFile& scene) {
    std::filesystem::path file = fileHolding(pick, scene.document).lexically_normal();
    std::error_code error;
    const std::filesystem::path fromHere = file.empty() ? file : std::filesystem::proximate(file, error);
    if (!fromHere.empty() && *fromHere.begin() != "..") file = fromHere;
    return printable(namesOf(scene.document).shown(file.empty() ? cli::inputName(scene.path) : file.string()));
}

}  // namespace osgserial::viewer
