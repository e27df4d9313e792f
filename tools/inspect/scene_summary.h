#pragma once

#include <osgserial/core/math.h>
#include <osgserial/spatial/animator.h>

#include <vector>

#include "byte_usage.h"
#include "external_files.h"
#include "image_facts.h"
#include "scene_counts.h"

namespace osgserial::inspect {

/// What a scene holds.
struct SceneSummary {
    SceneSummary(const ObjectIndex& index, const FileFinder& finder, const std::shared_ptr<Sources>& sources);

    SceneCounts counts;
    BoundingBoxd bounds;             ///< With what nodes state about other files, and about themselves.
    BoundingBoxd contentBounds;      ///< Of what this file draws.
    std::vector<ImageFacts> images;  ///< The largest first.
    std::vector<ExternalFile> externalFiles;
    ByteUsage bytes;
    std::optional<std::vector<ClipSummary>> clips;  ///< Unknown if the scene is too much to animate.
};

}  // namespace osgserial::inspect
