// Textures, their images, and the rest of a texture unit's state.

#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/transfer_function.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

constexpr auto wrapModes = sequence(GlEnum::Clamp, "CLAMP", "REPEAT") + sequence(GlEnum::ClampToEdge, "CLAMP_TO_EDGE") +
                           sequence(GlEnum::ClampToBorder, "CLAMP_TO_BORDER") +
                           sequence(GlEnum::MirroredRepeat, "MIRROR");

constexpr auto formatModes = sequence(
    Texture::InternalFormatMode::ImageData, "USE_IMAGE_DATA_FORMAT", "USE_USER_DEFINED_FORMAT", "USE_ARB_COMPRESSION",
    "USE_S3TC_DXT1_COMPRESSION", "USE_S3TC_DXT3_COMPRESSION", "USE_S3TC_DXT5_COMPRESSION", "USE_PVRTC_2BPP_COMPRESSION",
    "USE_PVRTC_4BPP_COMPRESSION", "USE_ETC_COMPRESSION", "USE_ETC2_COMPRESSION", "USE_RGTC1_COMPRESSION",
    "USE_RGTC2_COMPRESSION", "USE_S3TC_DXT1c_COMPRESSION", "USE_S3TC_DXT1a_COMPRESSION");

constexpr auto pixelFormats =
    sequence(GlEnum::Alpha, "GL_ALPHA", "GL_RGB", "GL_RGBA", "GL_LUMINANCE", "GL_LUMINANCE_ALPHA") +
    sequence(GlEnum::Intensity, "GL_INTENSITY") +
    sequence(GlEnum::CompressedAlpha, "GL_COMPRESSED_ALPHA_ARB", "GL_COMPRESSED_LUMINANCE_ARB",
             "GL_COMPRESSED_LUMINANCE_ALPHA_ARB", "GL_COMPRESSED_INTENSITY_ARB", "GL_COMPRESSED_RGB_ARB",
             "GL_COMPRESSED_RGBA_ARB") +
    sequence(GlEnum::CompressedRgbS3tcDxt1, "GL_COMPRESSED_RGB_S3TC_DXT1_EXT", "GL_COMPRESSED_RGBA_S3TC_DXT1_EXT",
             "GL_COMPRESSED_RGBA_S3TC_DXT3_EXT", "GL_COMPRESSED_RGBA_S3TC_DXT5_EXT");

constexpr auto shadowComparisons = sequence(CompareFunction::Never, "GL_NEVER", "GL_LESS", "GL_EQUAL", "GL_LEQUAL",
                                            "GL_GREATER", "GL_NOTEQUAL", "GL_GEQUAL", "GL_ALWAYS");

constexpr auto shadowChannels =
    names<Texture::ShadowTextureMode>({{"GL_NONE", Texture::ShadowTextureMode::None},
                                       {"GL_ALPHA", Texture::ShadowTextureMode::Alpha},
                                       {"GL_LUMINANCE", Texture::ShadowTextureMode::Luminance},
                                       {"GL_INTENSITY", Texture::ShadowTextureMode::Intensity}});

void samplingFields(Fields& io, Texture& texture) {
    constexpr auto userDefined = Texture::InternalFormatMode::UserDefined;
    io.field("wrap_s", named(texture.wrapS, wrapModes));
    io.field("wrap_t", named(texture.wrapT, wrapModes));
    io.field("wrap_r", named(texture.wrapR, wrapModes));
    io.field("min_filter", named(texture.minFilter, filterModes));
    io.field("mag_filter", named(texture.magFilter, filterModes));
    io.field("maxAnisotropy", texture.maxAnisotropy);
    io.field("borderColor", single(texture.borderColor));
    io.field("borderWidth", texture.borderWidth);
    io.field("useHardwareMipMapGeneration", texture.useHardwareMipmapGeneration);
    io.field("unRefImageDataAfterApply", texture.releaseImageAfterUpload);
    io.field("internalFormatMode", named(texture.internalFormatMode, formatModes));
    if (io.fieldIf(texture.internalFormatMode == userDefined, "internalFormat",
                   namedOrNumber(texture.internalFormat, pixelFormats))) {
        io.set(texture.internalFormatMode, userDefined);
    }
    io.holds(texture.internalFormat);
    io.fieldIf(texture.sourceFormat != GlEnum::Zero, "sourceFormat", namedOrNumber(texture.sourceFormat, pixelFormats));
    // OpenSceneGraph writes the name of a type here, but knows only those of formats when it reads.
    io.fieldIf(texture.sourceType != GlEnum::Zero, "sourceType", namedOrNumber(texture.sourceType, pixelFormats));
    io.field("resizeNonPowerOfTwo", texture.resizeNonPowerOfTwoHint);
    io.field("shadowComparison", texture.shadowComparison);
    io.field("shadowCompareFunc", named(texture.shadowCompareFunction, shadowComparisons));
    io.field("shadowTextureMode", named(texture.shadowTextureMode, shadowChannels));
    if (texture.imageAttachment == Texture::ImageAttachment{}) io.holds(texture.imageAttachment);
    io.skip("subloadMode");
}

/// A file, or a block such as an ImageSequence.
bool textureImage(Fields& io, Ref<Image>& image) {
    return (io.wants(as<ImageSequence>(image) != nullptr) && io.object(image)) || io.imageFile("file", {}, image);
}

/// A texture takes its size from its image.
constexpr auto textureFields = [](Fields& io, auto& texture) {
    attributeFields(io, texture);
    if (textureImage(io, texture.image)) {
        io.holds(texture.width);
        if constexpr (requires { texture.height; }) io.holds(texture.height);
        if constexpr (requires { texture.depth; }) io.holds(texture.depth);
    }
    samplingFields(io, texture);
};

void textureArrayFields(Fields& io, Texture2DArray& texture) {
    attributeFields(io, texture);
    io.each(texture.images, [&](Ref<Image>& layer) { return textureImage(io, layer); });
    if (io.isEnding()) std::erase(texture.images, nullptr);
    io.set(texture.depth, static_cast<std::int32_t>(texture.images.size()));
    if (!texture.images.empty()) io.holds(texture.width, texture.height);
    samplingFields(io, texture);
}

void cubeMapFields(Fields& io, TextureCubeMap& cube) {
    constexpr std::string_view faces[] = {"POSITIVE_X", "NEGATIVE_X", "POSITIVE_Y",
                                          "NEGATIVE_Y", "POSITIVE_Z", "NEGATIVE_Z"};
    attributeFields(io, cube);
    for (std::size_t i = 0; i < cube.faces.size(); ++i) {
        if (io.imageFile("image", {literal(faces[i])}, cube.faces[i])) io.holds(cube.width, cube.height);
    }
    samplingFields(io, cube);
}

void imageSequenceFields(Fields& io, ImageSequence& film) {
    constexpr auto modes = sequence(ImageSequence::Mode::PreloadAll, "PRE_LOAD_ALL_IMAGES", "PAGE_AND_RETAIN_IMAGES",
                                    "PAGE_AND_DISCARD_USED_IMAGES", "LOAD_AND_RETAIN_IN_UPDATE_TRAVERSAL",
                                    "LOAD_AND_DISCARD_IN_UPDATE_TRAVERSAL");
    const auto fileNames = [&] {
        io.each(film.fileNames, [&](std::string& name) { return io.field({}, wordOrQuoted(name)); });
    };
    objectFields(io, film);
    io.field("TimeMultiplier", film.timeMultiplier);
    io.field("LoopingMode",
             named(film.loopingMode, sequence(ImageStream::LoopingMode::NoLooping, "NO_LOOPING", "LOOPING")));
    io.field("Mode", named(film.mode, modes));
    io.oldField("Duration", film.length);
    io.field("Length", film.length);
    io.block("FileNames", {}, fileNames);
    if (io.isReading()) io.block("Images", {}, fileNames);
}

void transferFunctionFields(Fields& io, TransferFunction1D& function) {
    objectFields(io, function);
    io.skip("NumberImageCells");
    io.block("Colours", {}, [&] {
        io.each(function.colorMap, [&](std::pair<float, Vec4f>& entry) {
            return io.line({}, {entry.first, entry.second});
        });
    });
}

void texEnvFields(Fields& io, TexEnv& environment) {
    using enum TexEnv::Mode;
    attributeFields(io, environment);
    io.field(
        "mode",
        named(environment.mode,
              names<TexEnv::Mode>(
                  {{"MODULATE", Modulate}, {"DECAL", Decal}, {"BLEND", Blend}, {"REPLACE", Replace}, {"ADD", Add}})));
    io.fieldIf(environment.color != Vec4f{}, "color", environment.color);
}

constexpr auto combinations = names<GlEnum>({{"REPLACE", GlEnum::Replace},
                                             {"MODULATE", GlEnum::Modulate},
                                             {"ADD", GlEnum::Add},
                                             {"SUBTRACT", GlEnum::Subtract}}) +
                              sequence(GlEnum::AddSigned, "ADD_SIGNED", "INTERPOLATE") +
                              sequence(GlEnum::Dot3Rgb, "DOT3_RGB", "DOT3_RGBA");
constexpr auto combinedSources = sequence(GlEnum::Constant, "CONSTANT", "PRIMARY_COLOR", "PREVIOUS") +
                                 sequence(GlEnum::Texture, "TEXTURE") +
                                 sequence(GlEnum::Texture0, "TEXTURE0", "TEXTURE1", "TEXTURE2", "TEXTURE3", "TEXTURE4",
                                          "TEXTURE5", "TEXTURE6", "TEXTURE7");
constexpr auto combinedOperands =
    sequence(GlEnum::SrcColor, "SRC_COLOR", "ONE_MINUS_SRC_COLOR", "SRC_ALPHA", "ONE_MINUS_SRC_ALPHA");

void combineFields(Fields& io, TexEnvCombine& combine) {
    attributeFields(io, combine);
    io.field("combine_RGB", named(combine.combineRgb, combinations));
    io.field("combine_Alpha", named(combine.combineAlpha, combinations));
    io.field("source0_RGB", named(combine.source0Rgb, combinedSources));
    io.field("source1_RGB", named(combine.source1Rgb, combinedSources));
    io.field("source2_RGB", named(combine.source2Rgb, combinedSources));
    io.field("source0_Alpha", named(combine.source0Alpha, combinedSources));
    io.field("source1_Alpha", named(combine.source1Alpha, combinedSources));
    io.field("source2_Alpha", named(combine.source2Alpha, combinedSources));
    io.field("operand0_RGB", named(combine.operand0Rgb, combinedOperands));
    io.field("operand1_RGB", named(combine.operand1Rgb, combinedOperands));
    io.field("operand2_RGB", named(combine.operand2Rgb, combinedOperands));
    io.field("operand0_Alpha", named(combine.operand0Alpha, combinedOperands));
    io.field("operand1_Alpha", named(combine.operand1Alpha, combinedOperands));
    io.field("operand2_Alpha", named(combine.operand2Alpha, combinedOperands));
    io.field("scale_RGB", combine.scaleRgb);
    io.field("scale_Alpha", combine.scaleAlpha);
    io.field("constantColor", combine.constantColor);
}

void texEnvFilterFields(Fields& io, TexEnvFilter& filter) {
    attributeFields(io, filter);
    io.field("lodBias", filter.lodBias);
}

void texGenFields(Fields& io, TexGen& generator) {
    const TexGen fresh;
    attributeFields(io, generator);
    io.field("mode",
             named(generator.mode, sequence(TexGen::Mode::EyeLinear, "EYE_LINEAR", "OBJECT_LINEAR", "SPHERE_MAP") +
                                       sequence(TexGen::Mode::NormalMap, "NORMAL_MAP", "REFLECTION_MAP")));
    io.fieldIf(generator.planeS != fresh.planeS, "plane_s", generator.planeS);
    io.fieldIf(generator.planeT != fresh.planeT, "plane_t", generator.planeT);
    io.fieldIf(generator.planeR != fresh.planeR, "plane_r", generator.planeR);
    io.fieldIf(generator.planeQ != fresh.planeQ, "plane_q", generator.planeQ);
}

void texMatFields(Fields& io, TexMat& transform) {
    auto& rows = transform.matrix.rows;
    attributeFields(io, transform);
    io.line({}, {rows[0], rows[1], rows[2], rows[3]});
    io.fieldIf(transform.scaleByTextureRectangleSize, "scaleByTextureRectangleSize",
               transform.scaleByTextureRectangleSize);
}

}  // namespace

Family textureClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Texture1D, textureFields>("Texture1D"),
        classOf<Texture2D, textureFields>("Texture2D"),
        classOf<Texture2D, textureFields>("Texture"),
        classOf<Texture3D, textureFields>("Texture3D"),
        classOf<TextureRectangle, textureFields>("TextureRectangle"),
        classOf<Texture2DArray, textureArrayFields>("Texture2DArray"),
        classOf<TextureCubeMap, cubeMapFields>("TextureCubeMap"),
        classOf<Image, objectFields>("Image"),
        classOf<ImageSequence, imageSequenceFields>("ImageSequence"),
        classOf<TransferFunction1D, transferFunctionFields>("TransferFunction1D"),
        classOf<TexEnv, texEnvFields>("TexEnv"),
        classOf<TexEnvCombine, combineFields>("TexEnvCombine"),
        classOf<TexEnvFilter, texEnvFilterFields>("TexEnvFilter"),
        classOf<TexGen, texGenFields>("TexGen"),
        classOf<TexMat, texMatFields>("TexMat"),
    };
    return classes;
}

}  // namespace osgserial::legacy
