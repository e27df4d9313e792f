// Textures, and the other attributes of a texture unit.

#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

constexpr auto textureFields = [](Reader& in, Texture& texture) {
    using Mode = Texture::InternalFormatMode;
    std::uint32_t mode = 0;
    in(texture.wrapS, texture.wrapT, texture.wrapR, texture.minFilter, texture.magFilter, texture.maxAnisotropy,
       single(texture.borderColor), mode, since(8, texture.internalFormat),
       since(9, texture.borderWidth, texture.useHardwareMipmapGeneration, texture.releaseImageAfterUpload,
             texture.clientStorageHint, texture.resizeNonPowerOfTwoHint),
       since(14, texture.sourceFormat, texture.sourceType),
       since(43, texture.shadowComparison, texture.shadowCompareFunction, texture.shadowTextureMode));
    if (in.version() < 45 && 9 <= mode && mode <= 12) ++mode;  // A later release put ETC2 before RGTC1.
    texture.internalFormatMode = static_cast<Mode>(mode);
    if (texture.internalFormatMode != Mode::UserDefined) texture.internalFormat = GlEnum::Zero;  // It was derived.
};

constexpr auto imageField = [](Reader& in, auto& texture) { readImageOrSequence(in, {texture.image, texture}); };

constexpr auto mipmapLevels = skipped<std::int32_t>;

constexpr auto cubeMapFields = [](Reader& in, TextureCubeMap& cube) {
    constexpr std::string_view statements[] = {"image POSITIVE_X", "image NEGATIVE_X", "image POSITIVE_Y",
                                               "image NEGATIVE_Y", "image POSITIVE_Z", "image NEGATIVE_Z"};
    in(cube.width, cube.height, mipmapLevels);
    const bool sharesMode = in.version() < 29;
    const ImageMode mode = sharesMode ? readImageMode(in) : ImageMode::Pixels;
    for (std::size_t i = 0; i < cube.faces.size(); ++i) {
        const ImagePlace place{cube.faces[i], cube, statements[i]};
        sharesMode ? readImage(in, place, mode) : readImageOrSequence(in, place);
    }
};

constexpr auto arrayTextureFields = [](Reader& in, Texture2DArray& texture) {
    in(texture.width, texture.height, texture.depth);
    in.requireRoomFor(static_cast<std::uint32_t>(texture.depth), 1);
    in(mipmapLevels);
    while (std::ssize(texture.images) < texture.depth)
        readImageOrSequence(in, {texture.images.emplace_back(), texture, ""});
    while (!texture.images.empty() && !texture.images.back()) texture.images.pop_back();
};

constexpr auto texGenFields = [](Reader& in, TexGen& generator) {
    in(generator.mode);
    for (Plane* plane : {&generator.planeS, &generator.planeT, &generator.planeR, &generator.planeQ})
        in(since(5, before(19, single(*plane)), since(19, *plane)));
};

constexpr auto combinerFields = [](Reader& in, TexEnvCombine& mix) {
    in(mix.combineRgb, mix.combineAlpha, mix.source0Rgb, mix.source1Rgb, mix.source2Rgb, mix.source0Alpha,
       mix.source1Alpha, mix.source2Alpha, mix.operand0Rgb, mix.operand1Rgb, mix.operand2Rgb, mix.operand0Alpha,
       mix.operand1Alpha, mix.operand2Alpha, mix.scaleRgb, mix.scaleAlpha, mix.constantColor);
};

}  // namespace

Family textureRecords() {
    static constexpr Record records[] = {
        baseRecord<Texture>(0x120, "osg::Texture").with(textureFields),
        record<Texture1D, Texture>(0x121, "osg::Texture1D").with(imageField),
        record<Texture2D, Texture>(0x122, "osg::Texture2D").with(imageField),
        record<Texture3D, Texture>(0x123, "osg::Texture3D").with(imageField),
        record<TextureCubeMap, Texture>(0x124, "osg::TextureCubeMap").with(cubeMapFields),
        record<TextureRectangle, Texture>(0x1130, "osg::TextureRectangle").with(imageField),
        record<Texture2DArray, Texture>(0x1136, "osg::Texture2DArray").with(arrayTextureFields),
        record<TexEnv>(0x125, "osg::TexEnv").with([](Reader& in, TexEnv& mix) { in(mix.mode, mix.color); }),
        record<TexEnvCombine>(0x126, "osg::TexEnvCombine").with(combinerFields),
        record<TexGen>(0x127, "osg::TexGen").with(texGenFields),
        record<TexMat>(0x12C, "osg::TexMat").with([](Reader& in, TexMat& transform) {
            in(single(transform.matrix), since(17, transform.scaleByTextureRectangleSize));
        }),
        record<PointSprite>(0x1131, "osg::PointSprite").with([](Reader& in, PointSprite& sprite) {
            in(sprite.coordinateOrigin);
        }),
    };
    return records;
}

}  // namespace osgserial::ive
