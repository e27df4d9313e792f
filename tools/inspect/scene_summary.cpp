#include "scene_summary.h"

#include <osgserial/spatial/bounds.h>

#include <algorithm>

namespace osgserial::inspect {

SceneSummary::SceneSummary(const ObjectIndex& index, const FileFinder& finder)
    : externalFiles(externalFilesOf(index, finder)), bytes(byteUsageOf(index)) {
    const NodeGraph graph(index.root());
    counts = countScene(graph);
    bounds = worldBounds(graph, BoundsOf::ContentAndClaims);
    contentBounds = worldBounds(graph, BoundsOf::Content);
    for (const Image* image : index.all<Image>()) images.push_back(factsOf(*image, index.registry(), &finder));
    std::ranges::stable_sort(images, std::greater(), &ImageFacts::bytes);
}

}  // namespace osgserial::inspect
