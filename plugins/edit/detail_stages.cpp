#include "detail_stages.h"

#include <algorithm>
#include <limits>

namespace osgserial::edit {

DetailStages::DetailStages(const LOD& lod) {
    const bool inPixels = lod.rangeMode == LOD::RangeMode::PixelSizeOnScreen;
    // Writers spell "no limit" as 1e10, 1e30 or the largest float, and mix them.
    constexpr double unlimited = 1e9;
    for (std::size_t i = 0; i < lod.ranges.size(); ++i) {
        const double low = std::max<double>(lod.ranges[i].minimum, 0);
        const double high = std::min<double>(lod.ranges[i].maximum, std::max(unlimited, 2 * low));
        if (!(low < high)) continue;
        spans_.push_back(inPixels ? Span{i, low, high} : Span{i, -high, -low});
        starts_.push_back(spans_.back().start);
    }
    std::ranges::sort(starts_);
    starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
}

std::vector<DetailStages::Member> DetailStages::membersOf(std::size_t stage) const {
    const double start = starts_[stage];
    double end = stage + 1 < count() ? starts_[stage + 1] : std::numeric_limits<double>::max();
    for (const Span& span : spans_) end = span.start == start ? std::min(end, span.end) : end;
    // In the middle of a stage, the range before it has gone even if the two overlap a little.
    const double middle = (start + end) / 2;

    std::vector<Member> members;
    for (const Span& span : spans_) {
        if (span.start > start || span.end <= middle) continue;
        members.push_back(
            {span.range, static_cast<std::size_t>(std::ranges::lower_bound(starts_, span.start) - starts_.begin())});
    }
    return members;
}

}  // namespace osgserial::edit
