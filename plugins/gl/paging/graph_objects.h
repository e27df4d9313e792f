#pragma once

#include <osgserial/scene/texture.h>

#include "collecting/draw_graph.h"

namespace osgserial::gl {

struct Resources;

/// What a DrawGraph consists of. Making this decodes all its images, so that drawing it needs no file.
class GraphObjects {
public:
    /// The graph must outlive this.
    GraphObjects(const Registry& registry, const DrawGraph& graph, SceneFiles& files);

    /// Each once.
    const std::vector<const Object*>& objects() const { return objects_; }
    /// The most bytes that drawing adds to those of the objects themselves.
    std::uint64_t drawingMemory() const { return drawingMemory_; }

    /// Moves the pixels into OpenGL, the first time. Those that only handlers use stay with the files of `resources`.
    void uploadTextures(Resources& resources, SceneFiles& painterFiles);
    void withdrawPixels(SceneFiles& painterFiles) const;

private:
    void decodeImagesOf(const Registry& registry, const Texture& texture, SceneFiles& files);

    std::vector<const Object*> objects_;
    std::vector<const Texture*> textures_;
    SceneFiles::Pixels pixels_;
    std::unordered_set<const Image*> imagesOfTextures_;
    std::vector<const Image*> imagesOfHandlers_;
    std::uint64_t drawingMemory_ = 0;
};

}  // namespace osgserial::gl
