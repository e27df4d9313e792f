#include <osgserial/core/error.h>
#include <osgserial/land/layout.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

namespace osgserial::land {
namespace {

int doublingsIn(int side) { return std::countr_zero(static_cast<unsigned>(side - 1)); }

void requireSide(std::string_view subject, int side, int smallest, int largest) {
    const auto cells = static_cast<unsigned>(std::clamp(side, smallest, largest) - 1);
    const auto below = static_cast<int>(std::bit_floor(cells) + 1), above = static_cast<int>(std::bit_ceil(cells) + 1);
    if (side == below) return;
    throw Error(ErrorCode::Malformed,
                std::string(subject) + " cannot be " + std::to_string(side) + ": it is a power of two plus one, from " +
                    std::to_string(smallest) + " to " + std::to_string(largest) + "; the nearest " +
                    (below == above ? "is " : "are " + std::to_string(below) + " and ") + std::to_string(above));
}

}  // namespace

int Layout::levelCount() const { return doublingsIn(size) - doublingsIn(minBatch) + 1; }

int Layout::treeDepth() const { return doublingsIn(size) - doublingsIn(maxBatch) + 1; }

void requireValid(const Layout& layout) {
    constexpr int smallest = 3, largestTile = 4097, largestBatch = 129, mostLeavesAcross = 256;
    constexpr double leastSpacing = 1e-6, greatestSpacing = 1e9;
    requireSide("a tile's size", layout.size, smallest, largestTile);
    requireSide("the greatest batch size", layout.maxBatch, std::max(layout.cells() / mostLeavesAcross + 1, smallest),
                std::min(layout.size, largestBatch));
    requireSide("the least batch size", layout.minBatch, smallest, layout.maxBatch);
    if (!(layout.spacing >= leastSpacing && layout.spacing <= greatestSpacing))
        throw Error(ErrorCode::Malformed, "the spacing of samples must be from 1e-6 to 1e9");
}

}  // namespace osgserial::land
