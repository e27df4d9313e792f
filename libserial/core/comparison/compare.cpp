#include <osgserial/core/compare.h>

#include "equality.h"
#include "expanded_comparison.h"
#include "graph_comparison.h"
#include "values.h"

namespace osgserial {
namespace {

using namespace comparison;

Difference describeRests(const Document& left, const Document& right) {
    const auto sizeOf = [](const Document& document) {
        return document.rest ? std::to_string(document.rest->content.size()) + " bytes" : "nothing";
    };
    Difference change = changeBetween(sizeOf(left), sizeOf(right));
    change.path = "(after the root)";
    if (change.left == change.right) change.description = change.left + " of different content";
    return change;
}

}  // namespace

Comparison compareExpanded(const Registry& registry, const Document& left, const Document& right,
                           const CompareOptions& options, const ExpandedMeshes* expanded) {
    ComparedFields fields(registry, left, right, options.allowTargetLoss, expanded);
    const Both<ObjectUse> roots{OutlineRecorder::referenceTo(left.root, expanded),
                                OutlineRecorder::referenceTo(right.root, expanded)};
    Report report(fields, options.most);
    if (!areEqual(registry, fields, roots, options.tolerance)) {
        GraphComparison(registry, fields, roots, options.tolerance, report).run();
        // Lists are aligned only to make the report readable. Whether the documents differ must not depend on that.
        if (report.isEmpty())
            report.add([] { return Difference{"(the root)", "some entries are arranged differently"}; });
    }
    if (left.rest != right.rest) report.add([&] { return describeRests(left, right); });
    return report.take();
}

Comparison compareDocuments(const Registry& registry, const Document& left, const Document& right,
                            const CompareOptions& options) {
    Comparison asTheyAre = compareExpanded(registry, left, right, options, nullptr);
    // A comparison for a target passes over indices, so it cannot tell whether they matter.
    if (asTheyAre.total == 0 && !options.allowTargetLoss) return asTheyAre;

    // If only one side has meshes in the old style, the other may have been written from it.
    const ExpandedMeshes ofLeft = expandMeshes(registry, left.root, {});
    const ExpandedMeshes ofRight = expandMeshes(registry, right.root, {});
    if (ofLeft.replacements.empty() == ofRight.replacements.empty()) return asTheyAre;
    return compareExpanded(registry, left, right, options, ofLeft.replacements.empty() ? &ofRight : &ofLeft);
}

std::vector<Difference> compareDocuments(const Registry& registry, const Document& left, const Document& right,
                                         std::size_t most) {
    return compareDocuments(registry, left, right, CompareOptions{.most = most}).differences;
}

}  // namespace osgserial
