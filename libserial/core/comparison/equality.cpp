#include "equality.h"

#include <osgserial/core/remnant.h>

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "graph/remnant_origins.h"
#include "values.h"

namespace osgserial::comparison {

bool areEqual(const Registry& registry, ComparedFields& fields, const Both<ObjectUse>& roots, double tolerance) {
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
        if (!fields.haveSameClass(pair) || differenceInOrigins(registry, pair)) return false;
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

std::optional<Difference> differenceInOrigins(const Registry& registry, const Both<ObjectUse>& pair) {
    const Remnant* left = pair[leftSide].object->provenance.remnant.get();
    const Remnant* right = pair[rightSide].object->provenance.remnant.get();
    if (left == nullptr || right == nullptr || (left->pieces.empty() && right->pieces.empty())) return std::nullopt;

    if (left->origin && right->origin) {
        const FileHeader& before = left->origin->header;
        const FileHeader& after = right->origin->header;
        const auto change = [](const std::string& label, int from, int to) {
            return changeBetween(label + std::to_string(from), label + std::to_string(to));
        };
        if (before.version != after.version) return change("file version ", before.version, after.version);
        const std::string_view className = classOfRemnant(registry, *pair[leftSide].object);
        const std::optional<std::string> domain = changedDomain(registry, className, before, after);
        if (domain && changedDomain(registry, className, after, before))
            return change(*domain + ":", before.domainVersion(*domain), after.domainVersion(*domain));
    }
    if (left->dialect == right->dialect) return std::nullopt;
    return Difference{{}, "cannot be compared without a wrapper, since the two come from different encodings"};
}

}  // namespace osgserial::comparison
