#include <osgserial/assets/index_mark.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/node_graph.h>

#include <algorithm>

namespace osgserial {
namespace {

constexpr std::string_view indexMarkKey = "osgserial.index1";

}  // namespace

void markAsIndex(Object& root, const std::filesystem::path& survey) {
    setUserValue(root, indexMarkKey, survey.generic_string());
}

std::optional<std::filesystem::path> surveyIndexedBy(const Document& document) {
    const auto survey = document.root ? userValueOf<std::string>(*document.root, indexMarkKey) : std::nullopt;
    const auto loads = [](const NodeGraph::Entry& entry) { return loadsFiles(*entry.node); };
    if (!survey || std::ranges::none_of(NodeGraph(document.root).entries, loads)) return std::nullopt;
    return std::filesystem::path(document.folder) / *survey;
}

}  // namespace osgserial
