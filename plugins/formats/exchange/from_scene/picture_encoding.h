#pragma once

// Which file a scene's image becomes in a model.

#include <exchange/material.h>
#include <osgserial/assets/image_files.h>
#include <osgserial/core/writing.h>

namespace osgserial::exchange {

/// From the one that bears most loss to the one that bears least.
enum class PictureUse { Color, Data, Normals };

/// For each of `count` pictures, its most demanding use.
std::vector<PictureUse> usesOfPictures(std::size_t count, const std::vector<ModelMaterial>& materials);

/// Whether the file is a PNG or JPEG that viewers of any model show as OpenSceneGraph does. Throws Error.
bool looksAlikeInModels(const Registry& registry, ByteView file, const Limits& limits);

/// The pixels, or else the file's, as OpenSceneGraph shows them. Throws Error.
Raster rasterOfPicture(const Registry& registry, ByteView file, const Image* pixels, const Limits& limits);

/// Makes `file`, or `pixels` if they are given, a file of the format that the options ask for. Where that format would
/// do harm, the result is a PNG, or the JPEG that it was. Throws Error.
void encodePictureFile(const Registry& registry, Bytes& file, const Image* pixels, PictureUse use,
                       const WriteOptions& options);

/// Empty for TextureFormat::Keep.
std::optional<ImageFormat> imageFormatFor(TextureFormat format);

}  // namespace osgserial::exchange
