#pragma once

#include <osgserial/core/math.h>

#include <vector>

#include "byte_usage.h"
#include "external_files.h"
#include "image_facts.h"
#include "scene_counts.h"

namespace osgserial::inspect {

/// What a scene holds.
struct SceneSummary {
    SceneSummary(const ObjectIndex& index, const FileFinder& finder);

    SceneCounts counts;
    BoundingBoxd bounds;             ///< With what nodes state about other files, and about themselves.
    BoundingBoxd contentBounds;      ///< Of what this file draws.
    std::vector<ImageFacts> images;  ///< The largest first.
    std::vector<ExternalFile> externalFiles;
    ByteUsage bytes;
};

}  // namespace osgserial::inspect
