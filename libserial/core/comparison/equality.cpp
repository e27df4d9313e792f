#include "equality.h"

#include <osgserial/core/remnant.h>

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "values.h"

namespace osgserial::comparison {

bool areEqual(ComparedFields& fields, const Both<ObjectUse>& roots, double tolerance) {
    std::deque<Both<ObjectUse>> pairs;  // All stay, so that no address is used twice.
    std::unordered_map<std::uintptr_t, std::uintptr_t> partnerOfLeft;
    std::unordered_set<std::uintptr_t> pairedRights;
    const auto canPair = [&](const ObjectUse& left, const ObjectUse& right) {
        if (!left.object || !right.object) return left.object == right.object;
        const auto [partner, isNew] = partnerOfLeft.try_emplace(left.identity(), right.identity());
        if (!isNew) return partner->second == right.identity();
        pairs.push_back({left, right});
        return pairedRights.insert(right.identity()).second;
    };

    if (!canPair(roots[leftSide], roots[rightSide])) return false;
    Both<Outline> outlines;
    for (std::size_t next = 0; next < pairs.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
        const Both<ObjectUse>& pair = pairs[next];
        if (!fields.haveSameClass(pair) || remnantsDifferInDialect(pair)) return false;
        for (const ComparedField& field : fields.of(pair)) {
            if (!fields.outline(field, pair, outlines)) continue;
            if (!haveEqualValues(outlines, tolerance)) return false;
            for (std::size_t i = 0; i < outlines[leftSide].references.size(); ++i) {
                if (!canPair(outlines[leftSide].references[i], outlines[rightSide].references[i])) return false;
            }
        }
    }
    return true;
}

bool remnantsDifferInDialect(const Both<ObjectUse>& pair) {
    const Remnant* left = pair[leftSide].object->provenance.remnant.get();
    const Remnant* right = pair[rightSide].object->provenance.remnant.get();
    return left != nullptr && right != nullptr && left->dialect != right->dialect;
}

}  // namespace osgserial::comparison
