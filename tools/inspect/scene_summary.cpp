#include "scene_summary.h"

#include <osgserial/core/error.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>

namespace osgserial::inspect {
namespace {

std::optional<std::vector<ClipSummary>> playableClipsOf(const ObjectIndex& index, const NodeGraph& graph) {
    if (index.all<animation::Animation>().empty()) return std::vector<ClipSummary>();
    try {
        return Animator(graph).clips();
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

SceneSummary::SceneSummary(const ObjectIndex& index, const FileFinder& finder, const std::shared_ptr<Sources>& sources)
    : externalFiles(externalFilesOf(index, finder)), bytes(byteUsageOf(index)) {
    const NodeGraph graph(index.root());
    counts = countScene(graph);
    clips = playableClipsOf(index, graph);
    bounds = worldBounds(graph, BoundsOf::ContentAndClaims);
    contentBounds = worldBounds(graph, BoundsOf::Content);
    for (const Image* image : index.all<Image>()) images.push_back(factsOf(*image, index.registry(), &finder, sources));
    std::ranges::stable_sort(images, std::greater(), &ImageFacts::bytes);
}

}  // namespace osgserial::inspect
