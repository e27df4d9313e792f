#include <osgserial/core/image_codec.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/transforms.h>

#include "studio.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

template <class TextureType = Texture2D>
TextureType& crispTexture(Node& node, GlEnum target = GlEnum::Texture2D, std::size_t unit = 0) {
    auto& texture = attachToUnit<TextureType>(node, unit, {target});
    texture.minFilter = texture.magFilter = GlEnum::Nearest;
    return texture;
}

Bytes pngOf(const Image& image) {
    return findImageCodec(standardRegistry(), asBytes("\x89PNG\r\n\x1A\n"))->encode(image);
}

Ref<Image> imageNamed(const std::string& name) {
    auto image = make<Image>();
    image->storage = Image::Storage::External;
    image->fileName = name;
    return image;
}

}  // namespace

TEST_CASE("every texture target shows its image") {
    const auto subject = square(white);
    const auto halves = stripes({red, green});
    const auto sampleWith = [&](const std::string& sampler, const std::string& lookUp) {
        const auto shader = make<Shader>();
        shader->type = Shader::Type::Fragment;
        setSource(*shader, "#version 150 compatibility\nuniform " + sampler +
                               " map; void main() { int side = int(gl_TexCoord[0].x * 2); gl_FragColor = " + lookUp +
                               "; }");
        attach<Program>(*subject).shaders = {shader};
    };
    SECTION("1D") { crispTexture<Texture1D>(*subject, GlEnum::Texture1D).image = halves; }
    SECTION("2D") { crispTexture(*subject).image = halves; }
    SECTION("3D") { crispTexture<Texture3D>(*subject, GlEnum::Texture3D).image = halves; }
    SECTION("rectangle") {
        crispTexture<TextureRectangle>(*subject, GlEnum::TextureRectangle).image = halves;
        attachToUnit<TexMat>(*subject, 0).scaleByTextureRectangleSize = true;
    }
    SECTION("cube") {
        auto& faces = crispTexture<TextureCubeMap>(*subject, GlEnum::TextureCubeMap).faces;
        faces.fill(stripes({red}));
        faces[0] = GENERATE(false, true) ? stripes({green, green, green}) : stripes({green});
        attachToUnit<TexMat>(*subject, 0).matrix = Matrix::translation({-0.5, -0.5, 0});
    }
    SECTION("array") {
        attachToUnit<Texture2DArray>(*subject, 0).images = {stripes({red}), stripes({green})};
        sampleWith("sampler2DArray", "texelFetch(map, ivec3(0, 0, side), 0)");
    }
    SECTION("buffer") {
        auto& buffer = attachToUnit<TextureBuffer>(*subject, 0);
        buffer.bufferData = make<Vec4Array>(std::vector{red, green});
        buffer.internalFormat = GlEnum{0x8814};  // GL_RGBA32F
        sampleWith("samplerBuffer", "texelFetch(map, side)");
    }
    const Shot shot = shoot(subject);
    CHECK(shot.warnings.empty());
    CHECK(shot.at(-0.25, 0) == red);
    CHECK(shot.at(0.25, 0) == green);
}

TEST_CASE("a texture's image may be embedded or compressed or in a file") {
    const TemporaryFolder folder;
    const auto subject = square(white);
    Ref<Image>& image = attachToUnit<Texture2D>(*subject, 0, {GlEnum::Texture2D}).image;
    image = stripes(std::vector(4, green));
    SECTION("embedded") {
        image->data = pngOf(*image);
        image->storage = Image::Storage::EmbeddedFile;
    }
    SECTION("compressed") {
        image->pixelFormat = GlEnum::CompressedRgbS3tcDxt1;
        image->height = 4;
        image->data = {0xE0, 0x07, 0, 0, 0, 0, 0, 0};
    }
    SECTION("named as on another system") {
        folder.write("maps/moss.png", asText(pngOf(*image)));
        image = imageNamed("C:\\work\\Maps\\MOSS.png");
    }
    as<Texture>(stateOf(*subject).textureAttributes[0][0].attribute)->wrapT = GlEnum::Repeat;
    Studio studio;
    studio.folder = folder.path();
    CHECK(studio.shoot(subject).at(0, 0) == green);
    studio.settings.textures = false;
    CHECK(studio.shoot(subject).at(0, 0) == white);
}

TEST_CASE("texture units are combined by their environments") {
    const auto subject = square({1, 1, 0.5F, 1});
    crispTexture(*subject).image = stripes({{0.5F, 0.25F, 1, 1}});
    CHECK(shoot(subject).at(0, 0) == Vec4f{0.5F, 0.25F, 0.5F, 1});

    crispTexture(*subject, GlEnum::Texture2D, 1).image = stripes({{0.25F, 0.25F, 0, 1}});
    const auto parent = holding({subject});
    attachToUnit<TexEnv>(*parent, 1).mode = TexEnv::Mode::Add;
    CHECK(shoot(parent).at(0, 0) == Vec4f{0.75F, 0.5F, 0.5F, 1});

    TexEnvCombine& combiner = attachToUnit<TexEnvCombine>(*subject, 1);
    combiner.combineRgb = GlEnum::Subtract;
    std::swap(combiner.source0Rgb, combiner.source1Rgb);
    combiner.scaleRgb = 2;
    CHECK(shoot(parent).at(0, 0) == Vec4f{0.5F, 0, 1, 1});
}

TEST_CASE("texture coordinates are generated from the object or from a TexGenNode's place") {
    const auto subject = square(white);
    crispTexture(*subject).image = stripes({red, green});
    stateOf(*subject).textureModes[0].push_back({GlEnum::TextureGenS});
    const auto scene = holding({subject});
    SECTION("object") { attachToUnit<TexGen>(*subject, 0).planeS = {0, 1, 0, 0.5}; }
    SECTION("node") {
        const auto projector = make<TexGenNode>();
        projector->texGen = make<TexGen>();
        projector->texGen->mode = TexGen::Mode::EyeLinear;
        scene->children.push_back(movedBy(rotationMatrix({0, 0, 1, 1}) * Matrix::translation({0, -0.5, 0}), projector));
    }
    CHECK(shoot(scene).at(0.25, -0.25) == red);
    CHECK(shoot(scene).at(-0.25, 0.25) == green);
}

TEST_CASE("an image of an odd size is resized to a power of two unless its texture says not to") {
    const auto subject = square(white);
    Texture2D& texture = crispTexture(*subject);
    texture.image = stripes({red, green, blue});
    CHECK(shoot(subject).at(-0.1, 0) == Vec4f{0.375F, 0.625F, 0, 1});
    texture.resizeNonPowerOfTwoHint = false;
    CHECK(shoot(subject).at(-0.1, 0) == green);
}

TEST_CASE("a texture that cannot be had is reported once and its geometry is still drawn") {
    const TemporaryFolder folder;
    Ref<Image> image = stripes({blue, blue});
    std::string cause;
    SECTION("missing") {
        image = imageNamed("gone.png");
        cause = "the image \"gone.png\" is left out: it is not in the scene's folder";
    }
    SECTION("outside the folder") {
        image = imageNamed(folder.write("private.png", asText(pngOf(*image))).string());
        cause = "--allow-outside";
    }
    SECTION("short of pixels") {
        image->height = 4000;
        cause = "fewer pixels";
    }
    SECTION("of a format that OpenGL refuses") {
        image->internalTextureFormat = GlEnum{12345};
        cause = "OpenGL does not take";
    }
    const auto scene = holding({square(red, {-1, 0, 0}), square(green, {1, 0, 0})});
    for (const Ref<Node>& child : scene->children) crispTexture(*child).image = make<Image>(*image);
    Studio studio;
    studio.folder = folder / "scenes";
    const Shot shot = studio.shoot(scene);
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == green);
    REQUIRE(shot.warnings.size() == 1);
    CHECK(contains(shot.warnings[0], cause));
}

}  // namespace osgserial::test
