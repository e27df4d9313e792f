#include "unknown_links.h"

#include <osgserial/assets/unknown_references.h>

namespace osgserial {
namespace {

void requireNamesToStay(const TreePlan& plan, const std::string& scene, const UnknownObjects& nodes,
                        const FileFinder& finder, const WarningSink& onWarning) {
    const TreeLayout& layout = plan.layout();
    for (const UnknownReference& reference : unknownReferencesOf(nodes, finder)) {
        const std::optional<std::string> target = layout.nameOf(reference.file);
        if (!target || *target == scene || layout.outputNameOf(*target) == *target) continue;
        return reportCaveat({reference.className},
                            "load " + finder.quoted(reference.name) + ", and cannot be pointed to its new name " +
                                inQuotes(layout.outputNameOf(*target)),
                            onWarning, !plan.request().options.write.allowLoss);
    }
}

}  // namespace

void checkUnknownLinks(const TreePlan& plan, const std::string& name, const Conversion& scene) try {
    const TreeLayout& layout = plan.layout();
    if (!scene.hasUnknownObjects() || layout.isExport()) return;  // An export lists them among its losses.
    const ConvertOptions& options = plan.request().options;
    const UnknownObjects nodes = unknownObjectsAffecting(Aspect::Structure, NodeGraph(scene.document().root));
    const WarningSink warn = scene.readOptions(layout.input / name).onWarning;
    requireNamesToStay(plan, name, nodes, FileFinder::of(scene.document()), warn);

    const ClassNames classes = classNamesOf(nodes);
    // In place every file stays where it is, so none can be lost.
    const bool isStrict = (options.read.strict || options.write.strict) && !options.inPlace;
    if (!layout.rootScene.empty())
        reportCaveat(classes, "load files that --recursive does not find", warn, isStrict);
    else if (layout.withNewExtension(name) != name)
        reportCaveat(classes, "load other scenes by their old extension", warn, isStrict);
    else if (options.edits.placement)
        reportCaveat(classes, "load other scenes, which would then move twice", warn, isStrict);
} catch (const Error& error) {
    throw error.inFile((plan.layout().input / name).string());
}

void checkUnknownLinks(const Document& scene, const FileFinder& after, const ReadOptions& options) {
    const FileFinder before = FileFinder::of(scene);
    for (const UnknownReference& reference : unknownReferencesOf(scene)) {
        if (reachOf(reference.name, before, after) == Reach::Same) continue;
        return reportCaveat({reference.className},
                            "load " + before.quoted(reference.name) + ", which the output does not reach",
                            options.onWarning, options.strict);
    }
}

}  // namespace osgserial
