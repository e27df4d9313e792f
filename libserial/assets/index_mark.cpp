#include <osgserial/assets/index_mark.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/spatial/node_graph.h>

#include <algorithm>

namespace osgserial {
namespace {

/// The start of a description, which unlike a user value survives a conversion to .osg.
constexpr std::string_view indexMark = "osgserial index 1 of ";

}  // namespace

void markAsIndex(Object& root, const std::filesystem::path& survey) {
    const auto values = root.userDataContainer ? as<DefaultUserDataContainer>(root.userDataContainer)
                                               : make<DefaultUserDataContainer>();
    values->descriptions = {std::string(indexMark) + survey.generic_string()};
    root.userDataContainer = values;
}

std::optional<std::filesystem::path> surveyIndexedBy(const Document& document) {
    const NodeGraph graph(document.root);
    if (std::ranges::none_of(graph.entries, [](const auto& entry) { return loadsFiles(*entry.node); }))
        return std::nullopt;
    // An edit such as --translate puts nodes above the root.
    for (const NodeGraph::Entry* top = &graph.entries.back();; top = &graph.entries[top->children.front()]) {
        const auto values = as<DefaultUserDataContainer>(top->node->userDataContainer);
        if (values && !values->descriptions.empty() && values->descriptions.front().starts_with(indexMark))
            return std::filesystem::path(document.folder) / values->descriptions.front().substr(indexMark.size());
        if (top->children.size() != 1) return std::nullopt;
    }
}

}  // namespace osgserial
