#pragma once

#include <osgserial/scene/texture.h>

#include "gl/drawing/buffers.h"
#include "gl/scene_files.h"

namespace osgserial::gl {

class Textures {
public:
    struct Entry {
        GLenum target = GL_TEXTURE_2D;
        GLuint name = 0;  ///< 0 if it has no usable image, which leaves its unit without effect.
        Vec2i size;
    };

    Textures(SceneFiles& files, Buffers& buffers, Problems& problems)
        : files_(files), buffers_(buffers), problems_(problems) {}
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;
    ~Textures();

    /// The first time, this binds the texture to the active unit.
    const Entry& entryFor(const Texture& texture);
    void forget(const Texture& texture);

private:
    bool upload(const Texture& texture, const std::vector<Ref<Image>>& images, Entry& entry);
    bool attachBuffer(const TextureBuffer& texture);

    SceneFiles& files_;
    Buffers& buffers_;
    Problems& problems_;
    std::unordered_map<const Texture*, Entry> entries_;
};

}  // namespace osgserial::gl
