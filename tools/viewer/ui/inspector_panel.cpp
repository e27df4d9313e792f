#include "viewer/ui/inspector_panel.h"

#include <osgserial/core/text.h>
#include <osgserial/scene/sim/groups.h>

#include <algorithm>
#include <utility>

#include "common/object_details.h"
#include "common/table.h"
#include "viewer/ui/widgets.h"

namespace osgserial::viewer {
namespace {

void showSwitchSets(const sim::MultiSwitch& node, VisibilityEdits& edits) {
    const auto nameOf = [&](std::size_t set) {
        return "Set " + std::to_string(set) + (set < node.switchSetNames.size() ? " " + node.switchSetNames[set] : "");
    };
    if (!ImGui::BeginCombo("##sets", "Show a switch set")) return;
    for (std::size_t set = 0; set < node.switchSets.size(); ++set) {
        if (ImGui::Selectable(printable(nameOf(set)).c_str())) edits.setSwitch(node, node.switchSets[set]);
    }
    ImGui::EndCombo();
}

/// Draws the values and the reference, and returns whether the reference was clicked. The other button copies them.
bool showValues(ListRow& row, float x, const FieldLine& line, const ObjectIndex& index, ImU32 color) {
    const std::string reference = line.object ? printable(index.labelOf(*line.object)) : "";
    const std::string values = printable(line.text);
    const float end = row.text(x, row.width(), reference, colors::link);
    row.text(end + (line.object ? ems(0.5F) : 0), row.width(), values, color);
    row.explainIfCut(reference + (line.object ? " " : "") + values);
    if (row.isHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        ImGui::SetClipboardText((values.empty() ? reference : values).c_str());
    return line.object && row.isClicked();
}

}  // namespace

void InspectorPanel::forgetObjects() {
    place_ = nullptr;
    trail_.clear();
    fields_.clear();
}

void InspectorPanel::inspect(Ref<Object> object) {
    const SceneFile& file = *place_->file;
    if (object->provenance.standsFor) object = object->provenance.standsFor;
    std::vector<std::string> details = cli::detailsOf(*object, file.index);
    if (const std::size_t uses = file.index.usesOf(*object); uses > 1) details.push_back(cli::counted(uses, "use"));
    try {
        fields_ = listFields(file.index.registry(), file.document, object);
    } catch (const Error& error) {
        fields_.clear();
        details.emplace_back(error.what());
    }
    details_ = printable(join(details, ", "));
    trail_.push_back(std::move(object));
}

void InspectorPanel::show(SceneTree& tree) {
    if (tree.selection() != place_) {
        forgetObjects();
        place_ = tree.selection();
        if (place_ != nullptr) inspect(place_->node);
    }
    if (place_ == nullptr)
        return showWrapped("Click on the scene or in the graph to see a node's fields.", colors::faint);

    showTitle();
    if (const auto multi = as<sim::MultiSwitch>(trail_.back())) showSwitchSets(*multi, tree.edits);
    ImGui::Separator();
    showFields();
    if (wanted_) inspect(std::exchange(wanted_, nullptr));
}

void InspectorPanel::showTitle() {
    const ObjectIndex& index = place_->file->index;
    if (trail_.size() > 1) {
        const Ref<Object> previous = trail_[trail_.size() - 2];
        ListRow row(0, false);
        row.text(0, row.width(), "‹ " + printable(index.labelOf(*previous)), colors::link);
        if (row.isClicked()) {
            trail_.resize(trail_.size() - 2);
            inspect(previous);
        }
    }
    showWrapped(printable(index.labelOf(*trail_.back())), colors::highlight);

    if (!details_.empty()) showWrapped(details_);
}

bool InspectorPanel::isOpen(const ListedField& field) const {
    constexpr std::size_t mostLinesAtFirst = 8;
    const auto chosen = openFields_.find(field.name);
    return chosen != openFields_.end() ? chosen->second : field.lineCount <= mostLinesAtFirst;
}

void InspectorPanel::showFields() {
    std::vector<std::size_t> firstRows{0};
    for (const ListedField& field : fields_)
        firstRows.push_back(firstRows.back() + 1 + (isOpen(field) ? field.lineCount : 0));

    ImGui::PushID(trail_.back().get());  // Each object has a scroll position of its own.
    showList("fields", firstRows.back(), [&](std::size_t number) {
        const auto first = std::ranges::upper_bound(firstRows, number) - 1;
        const ListedField& field = fields_[static_cast<std::size_t>(first - firstRows.begin())];
        if (number == *first) return showFieldRow(number, field);
        showLineRow(number, field.line(number - *first - 1));
    });
    ImGui::PopID();
}

void InspectorPanel::showFieldRow(std::size_t number, const ListedField& field) {
    ListRow row(number, false);
    const float middle = row.width() * 0.52F;
    const bool hasLines = field.lineCount > 0;
    if (hasLines) row.arrow(-ems(0.3F), isOpen(field));
    if (hasLines && row.isClicked()) openFields_[std::string(field.name)] = !isOpen(field);
    row.text(ems(1), middle - ems(0.3F), field.name, field.isDefault ? colors::faint : colors::text);
    row.explainIfCut(std::string(field.name));
    const ImU32 color = field.isDefault || hasLines ? colors::faint : colors::green;
    if (showValues(row, middle, field.summary, place_->file->index, color)) wanted_ = field.summary.object;
}

void InspectorPanel::showLineRow(std::size_t number, const FieldLine& line) {
    ListRow row(number, false);
    const float end = row.text(ems(1.5F), row.width(), line.position, colors::off);
    if (showValues(row, end + ems(0.5F), line, place_->file->index, colors::green)) wanted_ = line.object;
}

}  // namespace osgserial::viewer
