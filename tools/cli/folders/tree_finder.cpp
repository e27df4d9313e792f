#include "tree_finder.h"

#include <osgserial/assets/file_tree.h>

namespace osgserial::cli {
namespace fs = std::filesystem;

TreeFinder::TreeFinder(const fs::path& root)
    : root_(fs::weakly_canonical("." / root)), finder_(FileFinder::forSceneIn(root_)) {}

FileFinder TreeFinder::finderFor(const std::string& scene) const {
    return finder_.forAnotherSceneIn((root_ / scene).parent_path());
}

std::optional<std::string> TreeFinder::nameOf(const fs::path& found) const {
    std::optional<std::string> name = nameInTree(root_, found);
    return name ? name : realNameInTree(root_, found);
}

}  // namespace osgserial::cli
