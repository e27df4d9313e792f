#include <osgserial/core/compare.h>

#include "equality.h"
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

Comparison compareDocuments(const Registry& registry, const Document& left, const Document& right,
                            const CompareOptions& options) {
    ComparedFields fields(registry, left, right, options.allowTargetLoss);
    const Both<ObjectUse> roots{OutlineRecorder::referenceTo(left.root), OutlineRecorder::referenceTo(right.root)};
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

std::vector<Difference> compareDocuments(const Registry& registry, const Document& left, const Document& right,
                                         std::size_t most) {
    return compareDocuments(registry, left, right, CompareOptions{.most = most}).differences;
}

}  // namespace osgserial
