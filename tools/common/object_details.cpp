#include "object_details.h"

#include <osgserial/core/error.h>
#include <osgserial/core/remnant.h>
#include <osgserial/inspect/info.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>

#include "table.h"

namespace osgserial::cli {
namespace {

void addFileNames(std::vector<std::string> names, const ObjectIndex& index, std::vector<std::string>& details) {
    std::erase(names, "");
    if (names.empty()) return;
    details.push_back("loads " + index.quoted(names.front()) +
                      (names.size() > 1 ? " and " + grouped(names.size() - 1) + " more" : ""));
}

void addNodeDetails(const Node& node, const ObjectIndex& index, std::vector<std::string>& details) {
    const Counts counts = countNode(node);
    if (counts.vertices > 0) details.push_back(counted(counts.vertices, "vertex", "vertices"));
    if (counts.triangles > 0) details.push_back(counted(counts.triangles, "triangle"));
    if (counts.lines > 0) details.push_back(counted(counts.lines, "line"));
    if (counts.points > 0) details.push_back(counted(counts.points, "point"));
    if (const auto* paged = dynamic_cast<const PagedLOD*>(&node)) addFileNames(paged->fileNames, index, details);
    if (const auto* proxy = dynamic_cast<const ProxyNode*>(&node)) addFileNames(proxy->fileNames, index, details);
    if (node.nodeMask == 0) details.emplace_back("hidden");
}

}  // namespace

std::vector<std::string> detailsOf(const Object& object, const ObjectIndex& index) {
    std::vector<std::string> details;
    if (const auto* node = dynamic_cast<const Node*>(&object)) {
        const auto* drawable = dynamic_cast<const Drawable*>(node);
        if (drawable != nullptr && drawable->shape) details.push_back(index.classOf(*drawable->shape));
        addNodeDetails(*node, index, details);
    } else if (const auto* image = dynamic_cast<const Image*>(&object)) {
        const ImageInfo info = imageInfo(index.registry(), *image);
        details = {image->fileName.empty() ? "" : index.quoted(image->fileName), info.sizeText(),
                   info.format.value_or(info.storage)};
        std::erase(details, "");
    } else if (const auto elements = viewOf(dynamic_cast<const Array*>(&object))) {
        details.push_back(counted(elements->size, "element"));
    } else if (dynamic_cast<const UnknownObject*>(&object) != nullptr) {
        details.emplace_back("unknown class");
    }
    return details;
}

}  // namespace osgserial::cli
