#include "viewer/ui/graph_panel.h"

#include <osgserial/scene/drawable.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/transform.h>

#include <algorithm>
#include <utility>

#include "common/table.h"
#include "viewer/ui/fonts.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

ImU32 colorOfKind(const Ref<Node>& node) {
    if (node->provenance.standsFor) return colors::failure;
    if (as<Drawable>(node) || as<Geode>(node)) return colors::green;
    if (as<Transform>(node)) return colors::highlight;
    return as<LOD>(node) || as<Switch>(node) || as<Sequence>(node) || as<ProxyNode>(node) ? colors::violet
                                                                                          : colors::link;
}

/// The name and then the class; for a root among several, the file first.
std::pair<std::string, std::string> captionsOf(const SceneTree& tree, const Place& place) {
    std::string kind = place.file->index.classOf(*place.node);
    if (kind.starts_with("osg::")) kind.erase(0, kind.find_first_not_of(':', 3));
    if (place.closesCycle) kind += " (cycle)";
    if (place.isFromPage) kind += " (in a page)";
    const bool namesFile = place.parent == nullptr && tree.files().size() > 1;
    const std::string name = namesFile ? place.file->shortName() : place.file->index.nameOf(*place.node);
    return name.empty() ? std::pair(printable(kind), std::string()) : std::pair(printable(name), printable(kind));
}

/// Returns whether the node was double-clicked.
bool showNodeRow(SceneTree& tree, Place& place, std::size_t number) {
    ListRow row(number, &place == tree.selection());
    const float icon = ListRow::height();
    const float arrowAt =
        tree.isSearching() ? -icon * 0.7F : std::min(ems(0.8F) * static_cast<float>(place.depth), row.width() / 2);
    const float eyeAt = row.width() - icon;
    const float leverAt = eyeAt - icon;
    const bool hasArrow = !tree.isSearching() && !tree.childrenOf(place).empty();
    const bool isShown = tree.isShown(place);
    const bool isHidden = tree.edits.isHidden(*place.node);
    const std::optional<bool> switchValue = tree.switchValueOf(place);

    if (hasArrow) row.arrow(arrowAt, place.isOpen);
    row.dot(arrowAt + icon * 0.7F, isShown ? colorOfKind(place.node) : colors::off,
            as<Drawable>(place.node) != nullptr);
    const auto [first, second] = captionsOf(tree, place);
    const float limit = switchValue.has_value() ? leverAt : eyeAt;
    const float end = row.text(arrowAt + icon * 1.65F, limit, first, isShown ? colors::text : colors::off);
    row.text(end + ems(0.5F), limit, second, isShown ? colors::faint : colors::off);
    if (switchValue.has_value()) row.lever(leverAt, *switchValue);
    if (isHidden || row.isHovered()) row.eye(eyeAt, !isHidden, colors::text);

    if (row.pointsAt(eyeAt)) {
        if (row.isClicked()) tree.edits.toggleHidden(*place.node);
    } else if (switchValue.has_value() && row.pointsAt(leverAt)) {
        if (row.isClicked()) tree.edits.flipSwitch(*place.parent->node, place.slot);
    } else if (hasArrow && row.pointsAt(arrowAt)) {
        if (row.isClicked() && ImGui::GetIO().KeyShift) {
            tree.openAll(place);
        } else if (row.isClicked()) {
            tree.setOpen(place, !place.isOpen);
        }
    } else {
        row.explainIfCut(first + ' ' + second);
        if (row.isClicked()) tree.select(&place);
        return row.isDoubleClicked();
    }
    return false;
}

}  // namespace

void GraphPanel::showSearchField(SceneTree& tree) {
    if (std::exchange(wantsSearchFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const bool isEntered =
        ImGui::InputTextWithHint("##search", "Find by name or class", searchText_.data(), searchText_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    requestCharacters(searchText_.data());
    if (tree.search(searchText_.data())) selectionInSight_ = nullptr;
    if (!tree.isSearching()) return;
    if (isEntered) tree.moveSelection(1);
    showText(cli::counted(tree.rows().size(), "match", "matches"), colors::faint);
}

void GraphPanel::show(SceneTree& tree, const std::function<void()>& onActivate) {
    showSearchField(tree);
    // A click in one row may replace the list.
    const std::vector<Place*> rows = tree.rows();
    const bool hasNewSelection = std::exchange(selectionInSight_, tree.selection()) != tree.selection();
    const auto wanted = hasNewSelection ? std::ranges::find(rows, tree.selection()) : rows.end();
    const auto showRow = [&](std::size_t number) {
        if (showNodeRow(tree, *rows[number], number)) onActivate();
    };
    showList("nodes", rows.size(), showRow, static_cast<std::size_t>(wanted - rows.begin()));
}

}  // namespace osgserial::viewer
