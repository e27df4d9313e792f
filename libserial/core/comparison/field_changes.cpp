#include "field_changes.h"

#include <algorithm>

#include "values.h"

namespace osgserial::comparison {
namespace {

/// More changed rows than this are summarised.
constexpr std::size_t mostRowsListed = 5;

class FieldChanges {
public:
    FieldChanges(const Both<Outline>& outlines, const Alignment& alignment, double tolerance)
        : outlines_(outlines), alignment_(alignment), tolerance_(tolerance) {}

    std::vector<Difference> find() {
        findChangedRows();
        for (const std::size_t side : bothSides) findSingleRows(side);
        if (changes_.empty() && !objectsDiffer_ && changedLength_ != noIndex)
            changes_.push_back(changeOf(changedLength_));
        return std::move(changes_);
    }

private:
    RowOf rowAt(std::size_t side, std::size_t index) const { return {outlines_[side], outlines_[side].rows[index]}; }
    bool hasObject(std::size_t side, std::size_t index) const { return rowAt(side, index).row.reference != noIndex; }
    std::string positionOf(std::size_t side, std::size_t index) const {
        return outlines_[side].positionOf(outlines_[side].rows[index]);
    }

    Difference changeOf(std::size_t right) const {
        const std::size_t left = alignment_.partnerOf(rightSide, right);
        Difference change = describeChange(rowAt(leftSide, left), rowAt(rightSide, right), tolerance_);
        change.path = positionOf(rightSide, right);
        return change;
    }

    void findChangedRows() {
        std::vector<std::size_t> changed;
        std::size_t entries = 0;
        std::size_t worst = 0;
        double largest = -1;
        for (std::size_t right = 0; right < outlines_[rightSide].rows.size(); ++right) {
            const std::size_t left = alignment_.partnerOf(rightSide, right);
            if (left == noIndex) continue;
            if (hasObject(leftSide, left) != hasObject(rightSide, right)) {
                objectsDiffer_ = true;
                continue;
            }
            const RowOf row = rowAt(rightSide, right);
            const Distance distance = distanceBetween(rowAt(leftSide, left), row, tolerance_);
            if (!row.row.opensList || (distance.differs && !distance.isOnlyInLength)) ++entries;
            if (distance.isOnlyInLength) {
                changedLength_ = right;
            } else if (distance.differs && row.row.elementSize > 0) {
                changes_.push_back(changeOf(right));
            } else if (distance.differs) {
                changed.push_back(right);
                if (distance.largest > largest) worst = right;
                largest = std::max(largest, distance.largest);
            }
        }
        if (changed.size() > mostRowsListed) {
            changes_.push_back(
                summarise(changeOf(worst), positionOf(rightSide, worst), changed.size(), entries, "entries"));
            changes_.back().path.clear();
        } else {
            for (const std::size_t right : changed) changes_.push_back(changeOf(right));
        }
    }

    /// A run of rows that only one side has is one difference. With an object among them, they go with the object.
    void findSingleRows(std::size_t side) {
        const std::size_t count = outlines_[side].rows.size();
        for (std::size_t first = 0; first < count; ++first) {
            std::size_t end = first;
            bool holdsObject = false;
            for (; end < count && alignment_.partnerOf(side, end) == noIndex; ++end)
                holdsObject = holdsObject || hasObject(side, end);
            if (holdsObject) {
                objectsDiffer_ = true;
            } else if (end > first) {
                changes_.push_back(describeRun(side, first, end));
            }
            first = end;
        }
    }

    Difference describeRun(std::size_t side, std::size_t first, std::size_t end) const {
        std::string text = spell(rowAt(side, first));
        for (std::size_t i = first + 1; i < std::min(end, first + mostRowsListed); ++i)
            text += ", " + spell(rowAt(side, i));
        const bool isLong = end - first > mostRowsListed;
        text = excerpt(isLong ? text + ", ..." : text);

        const bool isAdded = side == rightSide;
        const std::string amount = isLong ? std::to_string(end - first) + " lines: " : "";
        return {.path = positionOf(side, first),
                .description = (isAdded ? "added " : "removed ") + amount + text,
                .kind = isAdded ? Difference::Kind::Added : Difference::Kind::Removed,
                .left = isAdded ? "" : text,
                .right = isAdded ? text : ""};
    }

    const Both<Outline>& outlines_;
    const Alignment& alignment_;
    double tolerance_;
    std::vector<Difference> changes_;
    bool objectsDiffer_ = false;
    std::size_t changedLength_ = noIndex;
};

}  // namespace

std::vector<Difference> valueChanges(const Both<Outline>& outlines, const Alignment& alignment, double tolerance) {
    if (outlines[leftSide].rows.empty() && outlines[rightSide].rows.empty()) {
        const auto state = [&](std::size_t side) { return outlines[side].isSet ? "set" : "not set"; };
        return {changeBetween(state(leftSide), state(rightSide))};
    }
    return FieldChanges(outlines, alignment, tolerance).find();
}

}  // namespace osgserial::comparison
