#include <osgserial/assets/georeference.h>
#include <osgserial/core/remnant.h>
#include <osgserial/spatial/bounds.h>

#include <set>

#include "checks.h"
#include "map_figures.h"

namespace osgserial {
namespace {

Finding findingAbout(const ObjectIndex& index, std::string_view kind, const Object& object, std::string message) {
    return {std::string(kind), std::move(message), index.classOf(object), index.nameOf(object), index.pathOf(object)};
}

void checkCycles(CheckContext& context, const NodeGraph& graph) {
    for (const auto& [parent, child] : graph.cycles) {
        const std::string message =
            "it lies below its own child, " + context.index.labelOf(*child) + " at " + context.index.pathOf(*child);
        // What an unknown class holds need not be its children.
        if (parent->provenance.standsFor || child->provenance.standsFor) {
            context.addNote("cycle", *parent, message);
        } else {
            context.addProblem("cycle", *parent, message);
        }
    }
}

void checkGeoreference(CheckContext& context, const Document& document, const NodeGraph& graph, CheckReport& report) {
    try {
        if (const std::optional<Georeference> place = statedGeoreferenceOf(document)) {
            checkPlace(*place, worldBounds(graph, BoundsOf::ContentAndClaims),
                       findingAbout(context.index, "", *document.root, ""), report);
        }
    } catch (const Error& error) {
        context.addProblem("bad-georeference", *document.root, error.diagnostic().message);
    }
}

void noteUnknownClasses(CheckContext& context) {
    std::set<std::string> seen;
    for (const UnknownObject* unknown : context.index.all<UnknownObject>()) {
        if (!seen.insert(unknown->className).second) continue;
        context.addNote("unknown-class", *unknown, "this class has no wrapper, so its values are not checked");
    }
}

}  // namespace

void CheckContext::addProblem(std::string_view kind, const Object& object, std::string message) {
    report_.problems.push_back(findingAbout(index, kind, object, std::move(message)));
}

void CheckContext::addNote(std::string_view kind, const Object& object, std::string message) {
    report_.notes.push_back(findingAbout(index, kind, object, std::move(message)));
}

CheckReport checkScene(const Registry& registry, const Document& document) {
    const ObjectIndex index(registry, document);
    CheckReport report;
    CheckContext context(index, report);
    const NodeGraph graph(index.root());
    checkCycles(context, graph);
    checkChildren(context);
    checkGeometries(context);
    checkPlacement(context);
    checkAnimation(context, graph);
    for (const SceneCheck* plugin : registry.services<SceneCheck>()) plugin->check(context);
    checkAssets(context, FileFinder::of(document));
    checkGeoreference(context, document, graph, report);
    noteUnknownClasses(context);
    return report;
}

}  // namespace osgserial
