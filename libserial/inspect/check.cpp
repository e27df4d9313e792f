#include <osgserial/core/error.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/remnant.h>
#include <osgserial/inspect/check.h>
#include <osgserial/inspect/external_files.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "child_checks.h"
#include "geometry_checks.h"

namespace osgserial {
namespace {

Finding findingAbout(const ObjectIndex& index, std::string_view kind, const Object& object, std::string message) {
    const Object& original = object.provenance.standsFor ? *object.provenance.standsFor : object;
    return {std::string(kind), std::move(message), index.classOf(object), original.name, index.pathOf(object)};
}

void checkFiles(CheckContext& context, const FileFinder& finder) {
    for (const ExternalFile& file : externalFilesOf(context.index, finder)) {
        const std::string what = "the " + file.kindName() + " " + inQuotes(file.name);
        if (file.isRemote()) context.addNote("remote-file", *file.owner, what + " is remote, so not checked");
        if (!file.isMissing()) continue;
        if (file.kind == FileReference::Kind::Font) {
            context.addNote("missing-font", *file.owner, what + " is not found; the system may have it");
        } else {
            context.addProblem("missing-" + file.kindName(), *file.owner, what + " is not found");
        }
    }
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

void checkTransforms(CheckContext& context) {
    const auto isFinite = [](const Vec4d& row) {
        return std::isfinite(row.x) && std::isfinite(row.y) && std::isfinite(row.z) && std::isfinite(row.w);
    };
    for (const Transform* transform : context.index.all<Transform>()) {
        if (std::ranges::all_of(localMatrixOf(*transform).rows, isFinite)) continue;
        context.addProblem("not-finite", *transform, "its matrix is not finite");
    }
}

void checkHeightFields(CheckContext& context) {
    for (const HeightField* field : context.index.all<HeightField>()) {
        const ArrayView heights = viewOf(field->heights.get()).value_or(ArrayView());
        const std::uint64_t needed = std::uint64_t{field->size.columns} * field->size.rows;
        if (heights.size < needed) {
            context.addProblem(
                "array-too-short", *field,
                "it has " + std::to_string(heights.size) + " heights, and its grid needs " + std::to_string(needed));
        }
        if (const std::optional<std::string> message = describeNonFinite(heights, "Heights")) {
            context.addProblem("not-finite", *field, *message);
        }
    }
}

void checkImages(CheckContext& context) {
    for (const Image* image : context.index.all<Image>()) {
        // An image without any data is filled at run time, as a camera's is.
        if (image->storage != Image::Storage::Pixels || image->data.empty()) continue;
        const std::uint64_t needed = mipmapLevelSize(*image, 0).value_or(0);
        if (image->data.size() >= needed) continue;
        context.addProblem("image-too-short", *image,
                           "it has " + std::to_string(image->data.size()) + " bytes of pixels, and its size needs " +
                               std::to_string(needed));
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

CheckReport checkScene(const ObjectIndex& index, const FileFinder& finder,
                       const std::shared_ptr<Sources>& /*sources*/) {
    CheckReport report;
    CheckContext context(index, report);
    checkCycles(context, NodeGraph(index.root()));
    checkChildren(context);
    checkGeometries(context);
    checkTransforms(context);
    checkHeightFields(context);
    checkImages(context);
    for (const SceneCheck* plugin : index.registry().services<SceneCheck>()) plugin->check(context);
    checkFiles(context, finder);
    noteUnknownClasses(context);
    return report;
}

CheckReport checkScene(const Registry& registry, const Document& document) {
    return checkScene({registry, document.root}, FileFinder::of(document), document.sources);
}

}  // namespace osgserial
