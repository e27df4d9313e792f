#pragma once

#include <osgserial/core/image.h>
#include <osgserial/core/math.h>
#include <osgserial/scene/state_set.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// How a texture is stored and sampled. The sizes in its subclasses are in texels; 0 leaves the size to the image.
struct Texture : StateAttribute {
    /// Where the format on the graphics card comes from: the image, `internalFormat`, or a way of compressing.
    enum class InternalFormatMode {
        ImageData = 0,
        UserDefined = 1,
        ArbCompression = 2,
        S3tcDxt1 = 3,
        S3tcDxt3 = 4,
        S3tcDxt5 = 5,
        Pvrtc2bpp = 6,
        Pvrtc4bpp = 7,
        Etc = 8,
        Rgtc1 = 10,
        Rgtc2 = 11,
        S3tcDxt1c = 12,
        S3tcDxt1a = 13,
    };

    /// The channels that receive a depth texture's value.
    enum class ShadowTextureMode { None = 0, Alpha = 0x1906, Luminance = 0x1909, Intensity = 0x8049 };

    /// What BindImageTexture holds, as files up to version 153 have it.
    struct ImageAttachment {
        std::uint32_t imageUnit = 0;
        std::int32_t level = 0;
        std::uint8_t isLayered = 0;
        std::int32_t layer = 0;
        GlEnum access = GlEnum::Zero;
        GlEnum format = GlEnum::Zero;
        bool operator==(const ImageAttachment&) const = default;
    };

    GlEnum wrapS = GlEnum::Clamp;
    GlEnum wrapT = GlEnum::Clamp;
    GlEnum wrapR = GlEnum::Clamp;
    GlEnum minFilter = GlEnum::LinearMipmapLinear;
    GlEnum magFilter = GlEnum::Linear;
    float maxAnisotropy = 1;
    bool useHardwareMipmapGeneration = true;
    bool releaseImageAfterUpload = false;
    bool clientStorageHint = false;  ///< The driver may use the application's pixels instead of a copy.
    bool resizeNonPowerOfTwoHint = true;
    Vec4d borderColor;
    std::int32_t borderWidth = 0;
    InternalFormatMode internalFormatMode = InternalFormatMode::ImageData;
    GlEnum internalFormat = GlEnum::Zero;  ///< Counts only with InternalFormatMode::UserDefined.
    GlEnum sourceFormat = GlEnum::Zero;    ///< The pixel format of a texture without an image.
    GlEnum sourceType = GlEnum::Zero;      ///< The data type of a texture without an image.
    bool shadowComparison = false;         ///< Sampling compares with the stored depth instead of returning it.
    CompareFunction shadowCompareFunction = CompareFunction::LessOrEqual;
    ShadowTextureMode shadowTextureMode = ShadowTextureMode::Luminance;
    float shadowAmbient = 0;  ///< What a failed comparison gives.
    std::optional<ImageAttachment> imageAttachment;
    std::string swizzle = "RGBA";  ///< The sources of red, green, blue and alpha, each one of R, G, B, A, 0 and 1.
    float minLod = 0;
    float maxLod = -1;  ///< Below `minLod`, it lifts both limits on the mipmap level.
    float lodBias = 0;
};

struct Texture1D : Texture {
    Ref<Image> image;
    std::int32_t width = 0;
};

struct Texture2D : Texture {
    Ref<Image> image;
    std::int32_t width = 0;
    std::int32_t height = 0;
};

struct Texture3D : Texture {
    Ref<Image> image;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t depth = 0;
};

/// A 2D texture without mipmaps, whose coordinates are in texels instead of 0..1.
struct TextureRectangle : Texture {
    TextureRectangle() { minFilter = GlEnum::Linear; }

    Ref<Image> image;
    std::int32_t width = 0;
    std::int32_t height = 0;
};

/// Layers of one size, chosen by the third coordinate.
struct Texture2DArray : Texture {
    std::vector<Ref<Image>> images;  ///< By layer. A file can hold null entries only at the end.
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t depth = 0;  ///< The number of layers.
};

/// A render target with several samples to a texel.
struct Texture2DMultisample : Texture {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t sampleCount = 1;
    std::uint8_t fixedSampleLocations = 0;  ///< Not 0: every texel has the same pattern of samples.
};

/// The six sides of a cube, sampled by direction.
struct TextureCubeMap : Texture {
    TextureCubeMap() { useHardwareMipmapGeneration = false; }

    std::array<Ref<Image>, 6> faces;  ///< +X, -X, +Y, -Y, +Z, -Z. An entry may be null.
    std::int32_t width = 0;
    std::int32_t height = 0;
};

/// Lets a shader fetch the elements of an array or image by index.
struct TextureBuffer : Texture {
    std::int32_t width = 0;
    Ref<BufferData> bufferData;
};

/// Lets shaders load and store the texels of one mipmap level.
struct BindImageTexture : StateAttribute {
    enum class Access { NotUsed = 0, ReadOnly = 0x88B8, WriteOnly = 0x88B9, ReadWrite = 0x88BA };

    Ref<Texture> texture;
    std::uint32_t imageUnit = 0;
    std::int32_t level = 0;
    std::uint8_t isLayered = 0;  ///< Not 0: all layers are bound, instead of `layer` alone.
    std::int32_t layer = 0;
    Access access = Access::ReadOnly;
    GlEnum format = GlEnum{0x8058};  ///< GL_RGBA8
};

}  // namespace osgserial
#pragma GCC visibility pop
