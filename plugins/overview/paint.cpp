#include "paint.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/math/matrices.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

namespace osgserial::overview {
namespace {

int pixelOf(float coordinate, GlEnum wrap, int size) {
    if (wrap == GlEnum::Repeat) coordinate -= std::floor(coordinate);
    if (wrap == GlEnum::MirroredRepeat) coordinate = std::abs(std::remainder(coordinate, 2.0F));
    return coordinate > 0 ? static_cast<int>(std::min(coordinate, 1.0F) * static_cast<float>(size)) : 0;
}

}  // namespace

const Raster* Pictures::of(const Image& image) {
    const auto [known, isNew] = known_.try_emplace(&image);
    try {
        if (isNew) known->second = decode(image);
    } catch (const Error& error) {
        if (isAboutSecret(error) || error.code() == ErrorCode::NotAllowed) throw;
        options_.onWarning({"the coarser levels lack the texture " + FileFinder::of(scene_).quoted(image.fileName) +
                            ": " + error.diagnostic().message});
    }
    return known->second ? &*known->second : nullptr;
}

std::optional<Raster> Pictures::decode(const Image& image) const {
    const std::uint64_t limit = options_.limits.maxImageBytes;
    if (image.storage == Image::Storage::Pixels) {
        if (std::optional<Raster> pixels = Raster::of(image, limit)) return pixels;
        throw Error(ErrorCode::Unsupported, "its pixels cannot be read");
    }
    if (image.storage == Image::Storage::EmbeddedFile) return decode(*decodeImage(registry_, image.data, limit));
    const FileFinder finder = FileFinder::of(scene_);
    const Bytes file = finder.sources().read(finder.require(image.fileName, options_.allowOutside));
    return decode(*decodeImage(registry_, file, limit));
}

Paint::Paint(const Shown& mesh, Pictures& pictures)
    : shading_(shadingOf(mesh.geometry, mesh.state)),
      usesAlpha_(mesh.state.isOn(GlEnum::Blend) || mesh.state.isOn(GlEnum::AlphaTest)),
      color_(shading_ == Shading::Photograph ? mesh.state.photographColor() : mesh.state.currentColor()) {
    const VertexAttribute colors(mesh.geometry, Geometry::Attribute::Color);
    const bool ignoresColors =
        mesh.state.isOn(GlEnum::Lighting) && mesh.state.material().colorMode == Material::ColorMode::Off;
    if (colors.isUsed() && !ignoresColors) colors_ = colors;

    for (const auto& [unit, texture] : mesh.state.textures()) {
        const auto* flat = dynamic_cast<const Texture2D*>(texture);
        const VertexAttribute texCoords(mesh.geometry, Geometry::Attribute::TexCoord, unit);
        if (flat == nullptr || !flat->image || !texCoords.isUsed()) continue;
        if (const auto* matrix = mesh.state.attribute<TexMat>(unit)) textureMatrix_ = matrix->matrix;
        texCoords_ = texCoords;
        texture_ = texture;
        picture_ = pictures.of(*flat->image);
        break;
    }
}

Paint::Sample Paint::at(const Corner& corner) const {
    Sample sample{colors_ ? colors_->value(colors_->elementFor(corner)) : color_, {}};
    if (!texCoords_) return sample;
    const Vec4f given = texCoords_->value(texCoords_->elementFor(corner));
    const Vec3f moved = inFloats(transformPoint({given.x, given.y, given.z}, textureMatrix_));
    sample.texCoord = {moved.x, moved.y};
    return sample;
}

std::optional<Vec3ub> Paint::colorOf(const Sample& sample, float facing) const {
    constexpr float ambient = 0.2F;
    const Vec4ub texel = picture_ == nullptr
                             ? Vec4ub{255, 255, 255, 255}
                             : picture_->at(pixelOf(sample.texCoord.x, texture_->wrapS, picture_->width),
                                            pixelOf(sample.texCoord.y, texture_->wrapT, picture_->height));
    const auto times = [](float factor, std::uint8_t value) {
        return static_cast<std::uint8_t>(factor > 0 ? std::lround(std::min(factor, 1.0F) * value) : 0);
    };
    if (usesAlpha_ && times(sample.color.w, texel.w) < 128) return std::nullopt;
    const Vec4f color = sample.color * (shading_ == Shading::Lit ? ambient + (1 - ambient) * facing : 1);
    return Vec3ub{times(color.x, texel.x), times(color.y, texel.y), times(color.z, texel.z)};
}

}  // namespace osgserial::overview
