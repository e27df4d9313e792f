// Ukkonen's diagonal method: the time grows with the length times the number of edits.

#include "edit_script.h"

#include <algorithm>

namespace osgserial::comparison {
namespace {

using Index = std::ptrdiff_t;

constexpr Index mostEdits = 1000;
constexpr Index unreached = -1;

/// On diagonal d, position i on the left faces position i + d on the right.
class Search {
public:
    Search(std::span<const Hash> left, std::span<const Hash> right) : left_(left), right_(right) {}

    void appendUnchanged(std::size_t offset, std::vector<Both<std::size_t>>& unchanged) {
        Index diagonal = std::ssize(right_) - std::ssize(left_);
        if (left_.empty() || right_.empty() || std::abs(diagonal) > mostEdits) return;
        Index edits = -1;
        while (reach(edits, diagonal) < std::ssize(left_)) {
            if (++edits > mostEdits) return;
            extend(edits);
        }
        for (; edits >= 0; --edits) {
            const Step step = bestStep(edits, diagonal);
            for (Index i = step.position; i < reach(edits, diagonal); ++i)
                unchanged.push_back({offset + unsign(i), offset + unsign(i + diagonal)});
            diagonal = step.fromDiagonal;
        }
    }

private:
    struct Step {
        Index position;
        Index fromDiagonal;
    };

    static std::size_t unsign(Index index) { return static_cast<std::size_t>(index); }

    /// How far along the left list so many edits get on a diagonal.
    Index reach(Index edits, Index diagonal) const {
        return std::abs(diagonal) > edits ? unreached : reaches_[unsign(edits * edits + edits + diagonal)];
    }

    /// Where the last of so many edits best ends.
    Step bestStep(Index edits, Index diagonal) const {
        Step best{edits == 0 ? 0 : unreached, diagonal};
        for (const Index from : {diagonal, diagonal + 1, diagonal - 1}) {
            const Index before = reach(edits - 1, from);
            const Index position = from < diagonal ? before : before + 1;
            const bool fits = position <= std::ssize(left_) && position + diagonal <= std::ssize(right_);
            if (before != unreached && fits && position > best.position) best = {position, from};
        }
        return best;
    }

    void extend(Index edits) {
        for (Index diagonal = -edits; diagonal <= edits; ++diagonal) {
            Index i = bestStep(edits, diagonal).position;
            while (i != unreached && i < std::ssize(left_) && i + diagonal < std::ssize(right_) &&
                   left_[unsign(i)] == right_[unsign(i + diagonal)]) {
                ++i;
            }
            reaches_.push_back(i);
        }
    }

    std::span<const Hash> left_;
    std::span<const Hash> right_;
    std::vector<Index> reaches_;
};

}  // namespace

std::vector<Both<std::size_t>> unchangedKeys(std::span<const Hash> left, std::span<const Hash> right) {
    std::vector<Both<std::size_t>> unchanged;
    std::size_t start = 0;
    Both<std::size_t> end{left.size(), right.size()};
    const auto remains = [&] { return start < std::min(end[leftSide], end[rightSide]); };
    for (; remains() && left[start] == right[start]; ++start) unchanged.push_back({start, start});
    while (remains() && left[end[leftSide] - 1] == right[end[rightSide] - 1])
        unchanged.push_back({--end[leftSide], --end[rightSide]});
    Search(left.first(end[leftSide]).subspan(start), right.first(end[rightSide]).subspan(start))
        .appendUnchanged(start, unchanged);
    return unchanged;
}

}  // namespace osgserial::comparison
