#pragma once

#include <osgserial/rendering/canvas.h>

#include <optional>

#include "command.h"
#include "scene_input.h"

namespace osgserial::cli {

/// How `render` and `view` show a scene: from where, at what time, and by what means.
struct Showing {
    CameraOptions camera;
    std::string pathFile;
    std::optional<double> time;
    std::vector<std::string> clips;
    Lighting lighting = Lighting::Auto;
    std::string manager;
    std::uint64_t memory = PagerOptions::usualMemoryBudget;
    NameEncoding names;  ///< Of the scene's clips.

    std::vector<Option> options();
    /// Reads --path into `camera`. Throws Error for what suits no scene.
    void prepare(const Registry& registry, const NameEncoding& encoding);
    /// Without --clip, the first of each manager. Throws Error for one that the scene lacks.
    ClipChoices clipsAmong(const std::vector<ClipSummary>& offered) const;

    bool placesCamera() const { return camera.eye || camera.center || camera.up; }
};

Option memoryOption(std::uint64_t& memory);
Option lightingOption(Lighting& lighting);

/// For drawing a document that was read from `path`. The renderer's warnings name that.
SceneSource sceneSourceOf(const Registry& registry, const SceneInput& reader, const std::string& path,
                          const Document& document, const WarningSink& onWarning);

}  // namespace osgserial::cli
