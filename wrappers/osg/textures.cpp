// Textures of every shape, and their binding to image units.

#include <osgserial/core/registry.h>
#include <osgserial/scene/texture.h>
#include <osgserial/wrappers/layouts.h>

#include <algorithm>

#include "osg/compare_functions.h"
#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto internalFormatModes = names<Texture::InternalFormatMode>({
    {"USE_IMAGE_DATA_FORMAT", Texture::InternalFormatMode::ImageData},
    {"USE_USER_DEFINED_FORMAT", Texture::InternalFormatMode::UserDefined},
    {"USE_ARB_COMPRESSION", Texture::InternalFormatMode::ArbCompression},
    {"USE_S3TC_DXT1_COMPRESSION", Texture::InternalFormatMode::S3tcDxt1},
    {"USE_S3TC_DXT3_COMPRESSION", Texture::InternalFormatMode::S3tcDxt3},
    {"USE_S3TC_DXT5_COMPRESSION", Texture::InternalFormatMode::S3tcDxt5},
    {"USE_PVRTC_2BPP_COMPRESSION", Texture::InternalFormatMode::Pvrtc2bpp},
    {"USE_PVRTC_4BPP_COMPRESSION", Texture::InternalFormatMode::Pvrtc4bpp},
    {"USE_ETC_COMPRESSION", Texture::InternalFormatMode::Etc},
    {"USE_RGTC1_COMPRESSION", Texture::InternalFormatMode::Rgtc1},
    {"USE_RGTC2_COMPRESSION", Texture::InternalFormatMode::Rgtc2},
    {"USE_S3TC_DXT1c_COMPRESSION", Texture::InternalFormatMode::S3tcDxt1c},
    {"USE_S3TC_DXT1a_COMPRESSION", Texture::InternalFormatMode::S3tcDxt1a},
});

constexpr auto shadowTextureModes = names<Texture::ShadowTextureMode>({
    {"NONE", Texture::ShadowTextureMode::None},
    {"ALPHA", Texture::ShadowTextureMode::Alpha},
    {"LUMINANCE", Texture::ShadowTextureMode::Luminance},
    {"INTENSITY", Texture::ShadowTextureMode::Intensity},
});

constexpr auto accessModes = names<BindImageTexture::Access>({
    {"NOT_USED", BindImageTexture::Access::NotUsed},
    {"READ_ONLY", BindImageTexture::Access::ReadOnly},
    {"WRITE_ONLY", BindImageTexture::Access::WriteOnly},
    {"READ_WRITE", BindImageTexture::Access::ReadWrite},
});

bool hasUserDefinedFormat(const Texture& texture) {
    return texture.internalFormatMode == Texture::InternalFormatMode::UserDefined;
}

constexpr auto attachmentLine = [](auto& io, auto& attachment) {
    io.line(attachment.imageUnit, attachment.level, attachment.isLayered, attachment.layer, number(attachment.access),
            number(attachment.format));
};

constexpr auto singleWord = [](auto& io, auto& text) { io.line(word(text)); };

// An empty layer is counted but has no record, so a file does not say where its gaps were.
void readLayers(InputStream& in, std::vector<Ref<Image>>& images) {
    const std::size_t count = in.readCount();
    images.clear();
    in.listBlock(count, [&] {
        while (images.size() < count && !in.iterator().atBlockEnd()) images.push_back(in.readImageRecord());
    });
    images.resize(count);
}

void writeLayers(OutputStream& out, const std::vector<Ref<Image>>& images) {
    const auto isFilled = [](const Ref<Image>& image) { return image != nullptr; };
    if (!std::ranges::is_partitioned(images, isFilled)) out.reportLoss("an empty layer before a filled one");
    std::vector<Ref<Image>> counted = images;
    if (!out.iterator().marksBlockEnds() && std::erase(counted, nullptr) > 0) out.reportLoss("an empty layer");
    out.list(counted, [&](const Ref<Image>& image) {
        if (image) out.line(imageRecord(image));
    });
}

constexpr layouts::TwoWay<readLayers, writeLayers> layerList{};

// On reading TextureDepth, which binary always has, OpenSceneGraph drops the layers beyond it.
bool hasLayers(const Texture2DArray& texture) { return !texture.images.empty(); }
void takeDepthFromLayers(Texture2DArray& texture) { texture.depth = static_cast<std::int32_t>(texture.images.size()); }

template <std::size_t face>
constexpr auto cubeFace = [](auto& io, auto& cubeMap) {
    auto& image = cubeMap.faces[face];
    if (io.flag(image != nullptr)) io.block([&] { io.line(imageRecord(image)); });
    io.line();
};

template <std::size_t face>
FieldState cubeFaceState(const TextureCubeMap& cubeMap) {
    return cubeMap.faces[face] ? FieldState::Changed : FieldState::Default;
}

OSGSERIAL_WRAPPER(textureWrapper, Texture, "osg::Texture", "osg::Object osg::StateAttribute osg::Texture",
    OSGSERIAL_USER(WRAP_S, wrapS, layouts::plain).always(),
    OSGSERIAL_USER(WRAP_T, wrapT, layouts::plain).always(),
    OSGSERIAL_USER(WRAP_R, wrapR, layouts::plain).always(),
    OSGSERIAL_USER(MIN_FILTER, minFilter, layouts::plain).always(),
    OSGSERIAL_USER(MAG_FILTER, magFilter, layouts::plain).always(),
    OSGSERIAL_FLOAT(MaxAnisotropy, maxAnisotropy),
    OSGSERIAL_BOOL(UseHardwareMipMapGeneration, useHardwareMipmapGeneration),
    OSGSERIAL_BOOL(UnRefImageDataAfterApply, releaseImageAfterUpload),
    OSGSERIAL_BOOL(ClientStorageHint, clientStorageHint),
    OSGSERIAL_BOOL(ResizeNonPowerOfTwoHint, resizeNonPowerOfTwoHint),
    OSGSERIAL_VEC4D(BorderColor, borderColor),
    OSGSERIAL_INT(BorderWidth, borderWidth),
    OSGSERIAL_ENUM(InternalFormatMode, internalFormatMode, internalFormatModes),
    OSGSERIAL_USER(InternalFormat, internalFormat, layouts::plain).writtenIf<hasUserDefinedFormat>(),
    OSGSERIAL_USER(SourceFormat, sourceFormat, layouts::plain),
    OSGSERIAL_USER(SourceType, sourceType, layouts::plain),
    OSGSERIAL_BOOL(ShadowComparison, shadowComparison),
    OSGSERIAL_ENUM(ShadowCompareFunc, shadowCompareFunction, compareFunctions),
    OSGSERIAL_ENUM(ShadowTextureMode, shadowTextureMode, shadowTextureModes),
    OSGSERIAL_FLOAT(ShadowAmbient, shadowAmbient),
    OSGSERIAL_USER(ImageAttachment, imageAttachment, attachmentLine).since(95).until(153),
    OSGSERIAL_USER(Swizzle, swizzle, singleWord).since(98).always(),
    OSGSERIAL_FLOAT(MinLOD, minLod).since(155),
    OSGSERIAL_FLOAT(MaxLOD, maxLod).since(155),
    OSGSERIAL_FLOAT(LODBias, lodBias).since(155));

OSGSERIAL_WRAPPER(texture1DWrapper, Texture1D, "osg::Texture1D",
    "osg::Object osg::StateAttribute osg::Texture osg::Texture1D",
    OSGSERIAL_IMAGE(Image, image),
    OSGSERIAL_INT(TextureWidth, width));

OSGSERIAL_WRAPPER(texture2DWrapper, Texture2D, "osg::Texture2D",
    "osg::Object osg::StateAttribute osg::Texture osg::Texture2D",
    OSGSERIAL_IMAGE(Image, image),
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height));

OSGSERIAL_WRAPPER(texture3DWrapper, Texture3D, "osg::Texture3D",
    "osg::Object osg::StateAttribute osg::Texture osg::Texture3D",
    OSGSERIAL_IMAGE(Image, image),
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height),
    OSGSERIAL_INT(TextureDepth, depth));

OSGSERIAL_WRAPPER(textureRectangleWrapper, TextureRectangle, "osg::TextureRectangle",
    "osg::Object osg::StateAttribute osg::Texture osg::TextureRectangle",
    OSGSERIAL_IMAGE(Image, image),
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height));

OSGSERIAL_WRAPPER(texture2DArrayWrapper, Texture2DArray, "osg::Texture2DArray",
    "osg::Object osg::StateAttribute osg::Texture osg::Texture2DArray",
    OSGSERIAL_USER(Images, images, layerList),
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height),
    OSGSERIAL_INT(TextureDepth, depth).writtenIf<hasLayers>().whenAbsent<takeDepthFromLayers>());

OSGSERIAL_WRAPPER(texture2DMultisampleWrapper, Texture2DMultisample, "osg::Texture2DMultisample",
    "osg::Object osg::StateAttribute osg::Texture osg::Texture2DMultisample",
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height),
    OSGSERIAL_INT(NumSamples, sampleCount),
    OSGSERIAL_UCHAR(FixedSampleLocations, fixedSampleLocations));

OSGSERIAL_WRAPPER(textureCubeMapWrapper, TextureCubeMap, "osg::TextureCubeMap",
    "osg::Object osg::StateAttribute osg::Texture osg::TextureCubeMap",
    OSGSERIAL_USER_OF_OBJECT(PosX, cubeFace<0>, cubeFaceState<0>).always(),
    OSGSERIAL_USER_OF_OBJECT(NegX, cubeFace<1>, cubeFaceState<1>).always(),
    OSGSERIAL_USER_OF_OBJECT(PosY, cubeFace<2>, cubeFaceState<2>).always(),
    OSGSERIAL_USER_OF_OBJECT(NegY, cubeFace<3>, cubeFaceState<3>).always(),
    OSGSERIAL_USER_OF_OBJECT(PosZ, cubeFace<4>, cubeFaceState<4>).always(),
    OSGSERIAL_USER_OF_OBJECT(NegZ, cubeFace<5>, cubeFaceState<5>).always(),
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_INT(TextureHeight, height));

OSGSERIAL_WRAPPER(textureBufferWrapper, TextureBuffer, "osg::TextureBuffer",
    "osg::Object osg::StateAttribute osg::Texture osg::TextureBuffer",
    OSGSERIAL_INT(TextureWidth, width),
    OSGSERIAL_OBJECT(BufferData, bufferData));

OSGSERIAL_WRAPPER(bindImageTextureWrapper, BindImageTexture, "osg::BindImageTexture",
    "osg::Object osg::StateAttribute osg::BindImageTexture",
    OSGSERIAL_OBJECT(Texture, texture),
    OSGSERIAL_UINT(ImageUnit, imageUnit),
    OSGSERIAL_INT(Level, level),
    OSGSERIAL_UCHAR(IsLayered, isLayered),
    OSGSERIAL_INT(Layer, layer),
    OSGSERIAL_ENUM(Access, access, accessModes),
    OSGSERIAL_GLENUM(Format, format));

}  // namespace

void addTextureWrappers(Registry& registry) {
    registry.add({textureWrapper, texture1DWrapper, texture2DWrapper, texture3DWrapper, textureRectangleWrapper,
                  texture2DArrayWrapper, texture2DMultisampleWrapper, textureCubeMapWrapper, textureBufferWrapper,
                  bindImageTextureWrapper});
}

}  // namespace osgserial
