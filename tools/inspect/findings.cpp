#include "findings.h"

#include <osgserial/core/error.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/core/remnant.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/node_graph.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "external_files.h"
#include "geometry_checks.h"
#include "portal_checks.h"
#include "terrain_checks.h"

namespace osgserial::inspect {
namespace {

void checkFiles(const ObjectIndex& index, const FileFinder& finder, Findings& findings) {
    for (const ExternalFile& file : externalFilesOf(index, finder)) {
        const std::string what = "the " + file.kindName() + " " + inQuotes(file.name);
        if (file.isRemote()) findings.notes.push_back({"remote-file", file.owner, what + " is remote, so not checked"});
        if (!file.isMissing()) continue;
        if (file.kind == FileReference::Kind::Font) {
            findings.notes.push_back({"missing-font", file.owner, what + " is not found; the system may have it"});
        } else {
            const bool isImage = file.kind == FileReference::Kind::Image;
            findings.problems.push_back(
                {isImage ? "missing-image" : "missing-scene", file.owner, what + " is not found"});
        }
    }
}

void checkCycles(const ObjectIndex& index, Findings& findings) {
    for (const NodeGraph::Cycle& cycle : NodeGraph(index.root()).cycles) {
        // What an unknown class holds need not be its children.
        const Ref<Object>& original = cycle.parent->provenance.standsFor;
        const bool isCertain = !original && !cycle.child->provenance.standsFor;
        (isCertain ? findings.problems : findings.notes)
            .push_back(
                {"cycle", original ? original.get() : cycle.parent.get(),
                 "it lies below its own child, " + index.labelOf(*cycle.child) + " at " + index.pathOf(*cycle.child)});
    }
}

void checkTransforms(const ObjectIndex& index, Findings& findings) {
    const auto isFinite = [](const Vec4d& row) {
        return std::isfinite(row.x) && std::isfinite(row.y) && std::isfinite(row.z) && std::isfinite(row.w);
    };
    for (const Transform* transform : index.all<Transform>()) {
        if (std::ranges::all_of(localMatrixOf(*transform).rows, isFinite)) continue;
        findings.problems.push_back({"not-finite", transform, "its matrix is not finite"});
    }
}

void checkHeightFields(const ObjectIndex& index, Findings& findings) {
    for (const HeightField* field : index.all<HeightField>()) {
        const ArrayView heights = viewOf(field->heights.get()).value_or(ArrayView());
        const std::uint64_t needed = std::uint64_t{field->size.columns} * field->size.rows;
        if (heights.size < needed) {
            findings.problems.push_back(
                {"array-too-short", field,
                 "it has " + std::to_string(heights.size) + " heights, and its grid needs " + std::to_string(needed)});
        }
        if (const std::optional<std::string> message = describeNonFinite(heights, "Heights")) {
            findings.problems.push_back({"not-finite", field, *message});
        }
    }
}

void checkImages(const ObjectIndex& index, Findings& findings) {
    for (const Image* image : index.all<Image>()) {
        // An image without any data is filled at run time, as a camera's is.
        if (image->storage != Image::Storage::Pixels || image->data.empty()) continue;
        const std::uint64_t needed = mipmapLevelSize(*image, 0).value_or(0);
        if (image->data.size() >= needed) continue;
        findings.problems.push_back({"image-too-short", image,
                                     "it has " + std::to_string(image->data.size()) +
                                         " bytes of pixels, and its size needs " + std::to_string(needed)});
    }
}

void noteUnknownClasses(const ObjectIndex& index, Findings& findings) {
    std::set<std::string> seen;
    for (const UnknownObject* unknown : index.all<UnknownObject>()) {
        if (!seen.insert(unknown->className).second) continue;
        findings.notes.push_back(
            {"unknown-class", unknown, "this class has no wrapper, so its values are not checked"});
    }
}

}  // namespace

Findings checkScene(const ObjectIndex& index, const FileFinder& finder) {
    Findings findings;
    checkCycles(index, findings);
    checkGeometries(index, findings);
    checkTransforms(index, findings);
    checkHeightFields(index, findings);
    checkImages(index, findings);
    checkPortals(index, findings);
    checkTerrain(index, findings);
    checkFiles(index, finder, findings);
    noteUnknownClasses(index, findings);
    return findings;
}

}  // namespace osgserial::inspect
