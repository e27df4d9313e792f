#include <osgserial/core/compared_fields.h>
#include <osgserial/core/field_listing.h>

#include <algorithm>

#include "values.h"

namespace osgserial::comparison {
namespace {

/// An outline with a line for each row, and for each element of a row that is an array.
class OutlineLines {
public:
    explicit OutlineLines(Outline outline) : outline_(std::move(outline)) {
        for (const Outline::Row& row : outline_.rows) {
            const std::size_t lines = hasElements(row) ? outline_.itemsOf(row).front().size / row.elementSize : 1;
            starts_.push_back(starts_.back() + lines);
        }
    }

    std::size_t size() const { return starts_.back(); }
    /// Whether the first line is only the length of a list, or only says that an object follows.
    bool hasHeading() const {
        if (outline_.rows.empty() || outline_.rows.front().itemCount != 1) return false;
        return outline_.rows.front().opensList || outline_.items.front().kind == Outline::Item::Kind::Bool;
    }
    bool isList() const { return hasHeading() && outline_.rows.front().opensList; }

    FieldLine operator[](std::size_t line) const {
        const auto start = std::ranges::upper_bound(starts_, line) - 1;
        const Outline::Row& row = outline_.rows[static_cast<std::size_t>(start - starts_.begin())];
        const std::string position = outline_.positionOf(row);
        if (hasElements(row))
            return {position + '[' + std::to_string(line - *start) + ']', spellElement({outline_, row}, line - *start)};

        FieldLine spelled{position, spell({outline_, row})};
        if (const ObjectUse* reference = outline_.referenceOf(row)) {
            spelled.object = reference->object;
            if (!spelled.object) spelled.text += spelled.text.empty() ? "NULL" : " NULL";
        }
        return spelled;
    }

private:
    bool hasElements(const Outline::Row& row) const {
        return row.elementSize > 0 && outline_.itemsOf(row).front().kind == Outline::Item::Kind::Numbers;
    }

    Outline outline_;
    std::vector<std::size_t> starts_{0};  ///< The first line of each row, and then the number of lines.
};

void fillListedField(ListedField& field, Outline outline) {
    const auto lines = std::make_shared<const OutlineLines>(std::move(outline));
    const std::size_t first = lines->hasHeading() ? 1 : 0;
    if (lines->isList()) {
        const std::string length = (*lines)[0].text;
        field.summary.text = length + (length == "1" ? " entry" : " entries");
    } else if (lines->size() <= first + 1) {
        field.summary = lines->size() > 0 ? (*lines)[lines->size() - 1] : FieldLine{{}, "none"};
        return;
    } else {
        field.summary.text = std::to_string(lines->size() - first) + " lines";
    }
    field.lineCount = lines->size() - first;
    field.line = [lines, first](std::size_t line) { return (*lines)[first + line]; };
}

}  // namespace
}  // namespace osgserial::comparison

namespace osgserial {

std::vector<ListedField> listFields(const Registry& registry, const Document& document, const Ref<Object>& object) {
    comparison::ComparedFields fields(registry, document, Document(), false);
    const comparison::ObjectUse original = comparison::OutlineRecorder::referenceTo(object);
    std::vector<ListedField> listed;
    for (const comparison::ComparedField& field : fields.of(original)) {
        if (!field.appliesTo(*original.object)) continue;
        const bool isDefault =
            field.fresh != nullptr && field.serializer->state(*original.object, *field.fresh) != FieldState::Changed;
        comparison::Outline outline;
        outline.names = fields.names();
        fields.outline(field, *original.object, outline);
        listed.push_back({field.serializer->name, isDefault});
        comparison::fillListedField(listed.back(), std::move(outline));
    }
    return listed;
}

}  // namespace osgserial
