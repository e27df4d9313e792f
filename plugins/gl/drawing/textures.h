#pragma once

#include <osgserial/scene/texture.h>

#include "drawing/buffers.h"
#include "scene_files.h"

namespace osgserial::gl {

class Textures {
public:
    struct Entry {
        GLenum target = GL_TEXTURE_2D;
        GLuint name = 0;  ///< 0 if it has no usable image, which leaves its unit without effect.
        Vec2i size;
        std::vector<const Image*> images;
    };

    /// As glTexImage takes it.
    struct Format {
        GLenum internal = GL_RGBA8;
        GLenum layout = GL_RGBA;
        GLenum type = GL_UNSIGNED_BYTE;
    };

    Textures(SceneFiles& files, Buffers& buffers, Problems& problems)
        : files_(files), buffers_(buffers), problems_(problems) {}
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;
    ~Textures();

    /// The first time, this binds the texture to the active unit.
    const Entry& entryFor(const Texture& texture);
    void forget(const Texture& texture);

    /// Gives a texture without a usable image room to be drawn into, if the driver can. The size's z counts layers.
    void allocate(const Texture& texture, const Vec3i& size, const Format& format);
    /// Makes every texture show these pixels in the image's place. Null brings back its own.
    void replace(const Image& image, Ref<const Image> pixels);
    /// Brings the smaller levels up to date, if the texture uses them.
    void refreshMipmaps(const Texture& texture);

private:
    bool upload(const Texture& texture, const std::vector<Ref<Image>>& images, Entry& entry);
    bool attachBuffer(const TextureBuffer& texture);

    SceneFiles& files_;
    Buffers& buffers_;
    Problems& problems_;
    std::unordered_map<const Texture*, Entry> entries_;
    std::unordered_map<const Image*, Ref<const Image>> replacements_;
};

}  // namespace osgserial::gl
