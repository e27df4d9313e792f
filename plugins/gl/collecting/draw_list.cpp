#include "collecting/draw_list.h"

#include <algorithm>

namespace osgserial::gl {

Bin& DrawList::binFor(const RenderBin& named, Bin& outer) {
    constexpr int deepestNesting = 100;
    if (outer.nesting >= deepestNesting) return outer;
    Bin*& bin = outer.inner[named.number];
    if (bin == nullptr) bin = &bins.emplace_back(Bin{.order = named.order, .nesting = outer.nesting + 1});
    return *bin;
}

void DrawList::sort() {
    std::vector<std::pair<double, std::uint32_t>> keyed;
    for (Bin& bin : bins) {
        // States are ranked by their first use, since their addresses differ from run to run.
        std::unordered_map<const State*, double> firstUses;
        for (const Shade& shade : bin.shades) firstUses.try_emplace(shade.state, firstUses.size());
        std::ranges::stable_sort(bin.shades, {}, [&](const Shade& shade) { return firstUses.at(shade.state); });
        if (bin.order == Bin::Order::AsCollected) continue;
        firstUses.clear();
        keyed.clear();
        for (const std::uint32_t position : bin.items) {
            const DrawItem& item = items[position];
            const double key = bin.order == Bin::Order::ByState
                                   ? firstUses.try_emplace(item.state, position).first->second
                               : bin.order == Bin::Order::BackToFront ? -item.depth
                                                                      : item.depth;
            keyed.emplace_back(key, position);
        }
        std::ranges::sort(keyed);
        std::ranges::transform(keyed, bin.items.begin(), [](const auto& each) { return each.second; });
    }
}

}  // namespace osgserial::gl
