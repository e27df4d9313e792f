#include <osgserial/core/error.h>
#include <osgserial/core/format.h>
#include <osgserial/core/sources.h>
#include <osgserial/inspect/info.h>
#include <osgserial/math/boxes.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/spatial/bounds.h>

#include <algorithm>
#include <array>

#include "footprint.h"
#include "image_info.h"
#include "map_figures.h"

namespace osgserial {
namespace {

std::optional<std::vector<ClipSummary>> playableClipsOf(const ObjectIndex& index, const NodeGraph& graph) {
    if (index.all<animation::Animation>().empty()) return std::vector<ClipSummary>();
    try {
        return Animator(graph).clips();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Text remembers the compressor of the binary that it was made from, but does not use it.
std::string compressorInUse(const Registry& registry, const Document& document) {
    if (!document.packaging.compressor.empty()) return document.packaging.compressor;
    const Format* format = registry.findFormat(document.format);
    return format != nullptr && format->isBinary() ? document.header.binary.compressor : "";
}

void addPlace(SceneInfo& info, const Document& document) try {
    info.georeference = georeferenceOf(document);
    if (!info.georeference) return;
    const auto coveredArea = [&](const Matrix& upright) -> std::optional<double> {
        // The counts hold a billion instances without visiting them, which this cannot.
        const Counts& shown = info.counts.shown;
        if (isEmpty(info.contentBounds) || shown.nodes > 10'000'000 || shown.triangles > 500'000'000) return {};
        Footprint footprint(std::array{transformBox(info.contentBounds, upright)});
        footprint.add(document.root, upright);
        return footprint.area();
    };
    // An index draws nothing itself.
    const bool isIndex = isEmpty(info.contentBounds) && !isEmpty(info.bounds);
    info.map = mapInfo(*info.georeference, isIndex ? info.bounds : info.contentBounds, coveredArea);
    info.map->isEstimate = isIndex;
} catch (const Error& error) {
    if (document.sources && document.sources->place() != PlaceOverride()) throw;
    info.map = MapInfo{.problem = error};
}

}  // namespace

SceneInfo sceneInfo(const Registry& registry, const Document& document) {
    const ObjectIndex index(registry, document);
    const NodeGraph graph(index.root());
    const FileFinder finder = FileFinder::of(document);
    SceneInfo info{.rootClass = index.root() ? index.classOf(*index.root()) : "",
                   .rootName = index.root() ? index.nameOf(*index.root()) : "",
                   .compressor = compressorInUse(registry, document),
                   .counts = countScene(graph),
                   .contentBounds = worldBounds(graph, BoundsOf::Content),
                   .bounds = worldBounds(graph, BoundsOf::ContentAndClaims),
                   .images = {},
                   .externalFiles = externalFilesOf(index, finder),
                   .bytes = byteUsageOf(index),
                   .clips = playableClipsOf(index, graph),
                   .dependsOnUnknown = classNamesOf(unknownObjectsAffecting(Aspect::Geometry, graph))};
    for (const Image* image : index.all<Image>()) {
        ImageInfo& each = info.images.emplace_back(imageInfo(registry, *image));
        const auto file = each.storage == "external" ? finder.find(image->fileName) : std::nullopt;
        if (file && finder.isInside(*file)) addFileInfo(registry, *file, document.sources, each);
    }
    for (ImageInfo& image : info.images) image.name = index.shown(image.name);
    for (ExternalFile& file : info.externalFiles) file.name = index.shown(file.name);
    if (info.clips) {
        for (ClipSummary& clip : *info.clips) clip.name = index.shown(clip.name);
    }
    if (as<Node>(document.root)) addPlace(info, document);
    std::ranges::stable_sort(info.images, std::greater(), &ImageInfo::bytes);
    return info;
}

}  // namespace osgserial
