#pragma once

// The colours of meshes, as far as they show from far above.

#include <osgserial/assets/raster.h>
#include <osgserial/core/reading.h>
#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/spatial/shown.h>

#include <map>
#include <optional>

namespace osgserial::overview {

/// Decodes each image of a scene once.
class Pictures {
public:
    Pictures(const Registry& registry, const Document& scene, const ReadOptions& options)
        : registry_(registry), scene_(scene), options_(options) {}

    /// Null, after a warning, if the image is missing or damaged.
    const Raster* of(const Image& image);

private:
    std::optional<Raster> decode(const Image& image) const;

    const Registry& registry_;
    const Document& scene_;
    const ReadOptions& options_;
    std::map<const Image*, std::optional<Raster>> known_;
};

/// A mesh's colours or material, times its first texture.
class Paint {
public:
    /// What is interpolated between corners.
    struct Sample {
        Vec4f color;
        Vec2f texCoord;
    };

    Paint(const Shown& mesh, Pictures& pictures);

    Sample at(const Corner& corner) const;
    /// Empty where the mesh is transparent. `facing` is the cosine of its slope, by which a lit mesh is shaded.
    std::optional<Vec3ub> colorOf(const Sample& sample, float facing) const;

private:
    const Shading shading_;
    const bool usesAlpha_;
    Vec4f color_;
    std::optional<VertexAttribute> colors_;
    std::optional<VertexAttribute> texCoords_;
    Matrix textureMatrix_;
    const Texture* texture_ = nullptr;
    const Raster* picture_ = nullptr;
};

}  // namespace osgserial::overview
