#include <osgserial/core/text.h>

#include <unordered_map>

#include <osgserial/inspect/outline.h>
#include "common/object_details.h"
#include "common/table.h"
#include "common/terminal.h"
#include "json.h"
#include "report_request.h"

namespace osgserial::cli {
namespace {

using Visit = OutlineRow::Visit;

struct TreeRequest : ReportRequest {
    OutlineOptions outline;
};

/// Numbers objects from 1, in the order in which they are first asked for.
class Numbering {
public:
    std::size_t of(const Object& object) { return numbers_.try_emplace(&object, numbers_.size() + 1).first->second; }

private:
    std::unordered_map<const Object*, std::size_t> numbers_;
};

// The rows are a flat list, because JSON readers refuse deep nesting.
Json asJson(const TreeRequest& request, const ObjectIndex& index) {
    Json rows = Json::array();
    Numbering ids;
    std::vector<std::size_t> pathIds;
    forEachOutlineRow(index, request.outline, [&](const OutlineRow& row) {
        const Object& object = *row.reference.object;
        pathIds.resize(row.depth);
        pathIds.push_back(ids.of(object));
        rows.push(Json::object({{"id", pathIds.back()},
                                {"parent", row.depth > 0 ? Json(pathIds[row.depth - 1]) : Json()},
                                {"depth", row.depth},
                                {"field", row.reference.field.empty() ? Json() : Json(row.reference.field)},
                                {"class", index.classOf(object)},
                                {"name", index.nameOf(object)},
                                {"children", row.childCount},
                                {"uses", index.usesOf(object)},
                                {"repeat", row.visit != Visit::First},
                                {"cycle", row.visit == Visit::Cycle}}));
        return true;
    });
    Json report = Json::object({{"file", request.input}});
    report.add("rows", std::move(rows));
    return report;
}

class TreeText {
public:
    TreeText(const TreeRequest& request, const ObjectIndex& index) : request_(request), index_(index) {
        OutlineOptions options = request.outline;
        options.maxSiblings = request.rowLimit(100);
        std::size_t rowsLeft = request.rowLimit(1000);
        forEachOutlineRow(index, options, [&](const OutlineRow& row) {
            if (rowsLeft-- > 0) {
                add(row);
                return true;
            }
            levels_.clear();
            text += "...\n";
            isShortened = true;
            return false;
        });
        closeLevelsFrom(0);
    }

    std::string text;
    bool isShortened = false;

private:
    struct Level {
        bool isLastSibling = true;
        std::size_t omittedSiblings = 0;
    };

    void add(const OutlineRow& row) {
        closeLevelsFrom(row.depth);
        levels_.push_back({row.isLastSibling, row.omittedSiblings});
        addLine(describe(row));
    }

    void closeLevelsFrom(std::size_t depth) {
        for (; levels_.size() > depth; levels_.pop_back()) {
            if (levels_.back().omittedSiblings == 0) continue;
            levels_.back().isLastSibling = true;
            addLine("... and " + grouped(levels_.back().omittedSiblings) + " more");
            isShortened = true;
        }
    }

    void addLine(const std::string& line) {
        constexpr std::size_t deepestIndent = 32;
        const std::size_t depth = levels_.size() - 1;
        for (std::size_t level = 1; level < std::min(depth, deepestIndent); ++level) {
            text += levels_[level].isLastSibling ? "   " : "│  ";
        }
        if (depth > 0) text += levels_.back().isLastSibling ? "└─ " : "├─ ";
        if (depth > deepestIndent) text += "[depth " + std::to_string(depth) + "] ";
        text += printable(line) + "\n";
    }

    std::string describe(const OutlineRow& row) {
        const Object& object = *row.reference.object;
        const std::string_view field = row.reference.field;
        const bool needsNoField = field.empty() || field == "Children" || field == "Drawables";
        std::string line = (needsNoField ? "" : std::string(field) + ": ") + index_.labelOf(object);
        const std::size_t uses = index_.usesOf(object);
        if (uses > 1) line += " #" + std::to_string(sharedNumbers_.of(object));
        if (row.visit != Visit::First) return line + (row.visit == Visit::Cycle ? "  (cycle)" : "  (see above)");

        std::vector<std::string> details = detailsOf(object, index_);
        if (uses > 1) details.push_back(counted(uses, "use"));
        if (row.depth == request_.outline.maxDepth && row.childCount > 0) {
            details.push_back(counted(row.childCount, "child", "children"));
        }
        return details.empty() ? line : line + "  (" + join(details, ", ") + ")";
    }

    const TreeRequest& request_;
    const ObjectIndex& index_;
    std::vector<Level> levels_;
    Numbering sharedNumbers_;
};

int printTree(const Registry& registry, const TreeRequest& request) {
    bool isShortened = false;
    request.report(registry, [&](const Document& document) {
        const ObjectIndex index(registry, document);
        if (request.wantsJson) return asJson(request, index).toText();
        TreeText tree(request, index);
        isShortened = tree.isShortened;
        return std::move(tree.text);
    });
    if (isShortened) printWarning({"the tree is cut short; add --all to see all of it", inputName(request.input)});
    return exitSuccess;
}

}  // namespace

Command treeCommand() {
    const auto request = std::make_shared<TreeRequest>();
    const auto setDepth = [&depth = request->outline.maxDepth](const std::string& given) {
        const int levels = wholeNumber(given).value_or(-1);
        if (levels < 0) refuse("--depth cannot be " + inQuotes(given) + "; give a number of levels, such as 2");
        depth = static_cast<std::size_t>(levels);
    };
    return {"tree",
            "Show the graph of a scene, with what is shared marked.",
            {"osgserial tree pier.osgb --depth 2"},
            request->options({option("--depth", "N", setDepth, "Show this many levels below the root"),
                              flag("--objects", request->outline.showsAllObjects,
                                   "Show not only nodes, but also state, arrays, images and all else"),
                              request->allOption()}),
            [request](const ExtendedRegistry& host) { return printTree(host.registry(), *request); }};
}

}  // namespace osgserial::cli
